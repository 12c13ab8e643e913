"""A sample of cheapest paths, as trees, from which to pick the node that lies on the most.

This follows Delling, Goldberg, Pajor and Werneck (2014).
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from graphsearch.kernels.support.heap cimport least_node, least_tie, pop, push_signed, release_heap
from graphsearch.kernels.support.memory cimport append, extend, release_list, zeroed


@cython.final
cdef class PathSample:
    def __cinit__(self, uint32_t size):
        self.size = size
        self.last_stop = <int32_t*>zeroed(size * sizeof(int32_t))
        self.scores = <int64_t*>zeroed(size * sizeof(int64_t))

    def __dealloc__(self):
        release_list(&self.stops)
        release_list(&self.stack)
        release_heap(&self.queue)
        free(self.last_stop)
        free(self.scores)

    cdef void clear(self) noexcept nogil:
        cdef int32_t node
        self.stops.size = self.queue.size = 0
        for node in range(self.size):
            self.last_stop[node], self.scores[node] = -1, 0

    cdef Py_ssize_t count(self) noexcept nogil:
        return self.stops.size * 4 // sizeof(Stop)

    cdef int add_tree(self, const IntList* nodes, const Record* records) except -1 nogil:
        """Add the nodes, each of which comes after its parent."""
        cdef int32_t node, place, parent, first = self.count()
        cdef Stop new
        cdef Stop* stop
        for node in nodes.items[:nodes.size]:
            parent = -1 if records[node].parent < 0 else self.last_stop[records[node].parent]
            new = Stop(node, parent, -1, -1, self.last_stop[node], 1, True)
            self.last_stop[node] = self.count()
            extend(&self.stops, <const int32_t*>&new, sizeof(Stop) // 4)
        cdef Stop* stops = <Stop*>self.stops.items
        for place in reversed(range(first, first + nodes.size)):
            stop = &stops[place]
            if stop.parent >= 0:
                stop.sibling, stops[stop.parent].child = stops[stop.parent].child, place
                stops[stop.parent].paths += stop.paths
            # A node near the root lies on most of its paths only because that root was drawn.
            stop.counts = 2 * stop.paths <= nodes.size + 1
            self.scores[stop.node] += stop.counts * stop.paths
        return 0

    cdef int rank_nodes(self) except -1 nogil:
        cdef int32_t node
        self.paths_left = self.paths_at_first = self.count()
        for node in range(self.size):
            if self.scores[node]:
                push_signed(&self.queue, -self.scores[node], self.scores[node], node)
        return 0

    cdef int32_t take_busiest(self) except -2 nogil:
        """Return the node on the most paths, and drop those. -1 once too few are left to tell."""
        cdef const Stop* stops = <const Stop*>self.stops.items
        cdef int32_t node, place
        cdef bint is_current
        while self.queue.size and 2 * self.paths_left >= self.paths_at_first:
            node = least_node(&self.queue)
            is_current = least_tie(&self.queue) == <uint32_t>self.scores[node]
            pop(&self.queue)
            if is_current:
                place = self.last_stop[node]
                while place >= 0:
                    self.cut_off(place)
                    place = stops[place].same_node
                return node
            if self.scores[node]:
                push_signed(&self.queue, -self.scores[node], self.scores[node], node)
        return -1

    cdef int cut_off(self, int32_t place) except -1 nogil:
        """Drop the paths through a stop."""
        cdef Stop* stops = <Stop*>self.stops.items
        cdef Stop* stop
        cdef int32_t above = stops[place].parent, paths = stops[place].paths
        self.paths_left -= paths
        while paths and above >= 0:
            stops[above].paths -= paths
            self.scores[stops[above].node] -= stops[above].counts * paths
            above = stops[above].parent
        append(&self.stack, place)
        while self.stack.size:
            self.stack.size -= 1
            stop = &stops[self.stack.items[self.stack.size]]
            self.scores[stop.node] -= stop.counts * stop.paths
            place, stop.paths = stop.child if stop.paths else -1, 0
            while place >= 0:
                append(&self.stack, place)
                place = stops[place].sibling
        return 0
