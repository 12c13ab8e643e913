"""The twin of `ParetoSearch` in algorithms/pareto.py."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.resource_rows cimport COST, RESOURCE, ResourceRows, Row, TwoCostArc
from graphsearch.kernels.support cimport heap, pair_heap
from graphsearch.kernels.support.interrupts cimport check_deadline, poll_interrupts
from graphsearch.kernels.support.memory cimport (
    IntList, append, extended, release_list, resized, zeroed,
)
from graphsearch.kernels.support.numbers cimport as_python

from graphsearch.core.costs.limit import float_at_most


cdef struct Way:  # a path from a start, held as its last step
    double sums[2]  # by `COST` and `RESOURCE`
    int32_t node
    int32_t before  # the way that this one extends; -1 at a start
    int32_t arc  # at a start, its place among the starts


cdef struct Place:  # what is known of a node; at first all zeros
    double to_go[2]
    double least_resource  # of a way that was extended from here
    uint8_t is_reached[2]  # by each of the backward searches
    uint8_t has_bound[2]
    uint8_t was_expanded, is_start, is_goal


@cython.final
cdef class ParetoSearch:
    cdef readonly int64_t expanded
    cdef ResourceRows rows
    cdef object predicate
    cdef tuple starts
    cdef IntList goals
    cdef Place* places
    cdef Way* ways
    cdef Py_ssize_t place_room, way_count, way_room
    cdef heap.Heap backward_frontier
    cdef pair_heap.PairHeap frontier
    cdef double radius[2]  # the bound of a node that a backward search did not expand
    cdef double max_resource, least_at_goal

    def __cinit__(self, resources, problem, max_resource, double max_backward):
        cdef Py_ssize_t known, place
        cdef int32_t node
        cdef Way way
        self.rows, self.predicate = ResourceRows(resources, problem.deadline), problem.predicate
        self.max_resource, self.least_at_goal = float_at_most(max_resource), INFINITY
        self.place_room, self.starts = self.rows.node_room, tuple(problem.starts)
        self.places = <Place*>zeroed(self.place_room * sizeof(Place))
        for goal in problem.open_goals:
            node = self.number(goal)
            self.places[node].is_goal = True
            append(&self.goals, node)
        for start in self.starts:
            node = self.number(start)
            self.places[node].is_start = True
        known = self.bound(COST, INFINITY, max_backward)
        if max_backward < INFINITY:
            max_backward = min(max_backward, 4 * known)
        self.bound(RESOURCE, self.max_resource, max_backward)
        heap.release_heap(&self.backward_frontier)
        way.sums[COST], way.sums[RESOURCE], way.before = 0, 0, -1
        for place in range(len(self.starts)):
            way.node, way.arc = self.number(self.starts[place]), place
            self.push(&way)

    def __dealloc__(self):
        free(self.places)
        free(self.ways)
        free(self.frontier.entries)
        heap.release_heap(&self.backward_frontier)
        release_list(&self.goals)

    cdef int32_t number(self, object node) except -1:
        cdef int32_t number = self.rows.number(node)
        self.make_room()
        return number

    cdef inline int make_room(self) except -1 nogil:
        """Give each node that has a number a place."""
        cdef Py_ssize_t room = self.rows.node_room
        if self.place_room < room:
            self.places = <Place*>extended(self.places, sizeof(Place), self.place_room, room)
            self.place_room = room
        return 0

    cdef Py_ssize_t bound(self, int part, double limit, double max_nodes) except -1:
        if self.rows.arrays is None:
            return self.search_backwards(part, limit, max_nodes)
        with nogil:
            return self.search_backwards(part, limit, max_nodes)

    cdef Py_ssize_t search_backwards(self, int part, double limit, double max_nodes) \
            except -1 nogil:
        """Find the bounds for the cost or the resource, and return how many nodes have one."""
        cdef heap.Heap* frontier = &self.backward_frontier
        cdef Py_ssize_t known = 0
        cdef uint32_t arrivals = 0
        cdef int32_t node, arc
        cdef double so_far, total
        cdef Place* place
        cdef Row row
        self.radius[part], frontier.size = INFINITY if max_nodes else 0, 0
        for node in self.goals.items[:self.goals.size]:
            arrivals += 1
            heap.push(frontier, 0, arrivals, node)
        while frontier.size:
            so_far = heap.least_key(frontier)
            node = heap.pop(frontier)
            place = &self.places[node]
            if place.has_bound[part]:
                continue
            if place.is_start or so_far > limit or known >= max_nodes:
                self.radius[part] = so_far
                break
            place.to_go[part], place.has_bound[part], place.is_reached[part] = so_far, True, True
            known += 1
            self.rows.read(node, True, &row)
            self.make_room()
            for arc in range(row.first, row.end):
                place = &self.places[self.rows.arcs[arc].head]
                total = so_far + self.rows.arcs[arc].amounts[part]
                if not place.is_reached[part] or total < place.to_go[part]:
                    place.to_go[part], place.is_reached[part] = total, True
                    arrivals += 1
                    heap.push(frontier, total, arrivals, self.rows.arcs[arc].head)
        return known

    def next_path(self, max_cost):
        cdef double limit = float_at_most(max_cost)
        cdef int32_t last
        if self.rows.arrays is None or self.predicate is not None:
            last = self.search(limit)
        else:
            with nogil:
                last = self.search(limit)
        return None if last < 0 else self.traced(last)

    cdef int32_t search(self, double max_cost) except -2 nogil:
        """Return the next way that ends at a goal, or -1."""
        cdef pair_heap.Pair least
        cdef Way way, onward
        cdef const TwoCostArc* step
        cdef Row row
        cdef int32_t arc
        while self.frontier.size and self.frontier.entries[1].first <= max_cost:
            poll_interrupts(&self.rows.work, 8)
            least = pair_heap.pop(&self.frontier)
            way = self.ways[least.item]
            if self.is_beaten(&way, least.second):
                continue
            if self.predicate is not None and not self.places[way.node].was_expanded:
                self.test_goal(way.node)
            self.places[way.node].least_resource = way.sums[RESOURCE]
            self.places[way.node].was_expanded = True
            self.expanded += 1
            if self.places[way.node].is_goal:
                self.least_at_goal = way.sums[RESOURCE]
                return least.item
            self.rows.read(way.node, False, &row)
            self.make_room()
            for arc in range(row.first, row.end):
                step = &self.rows.arcs[arc]
                onward.sums[COST] = way.sums[COST] + step.amounts[COST]
                onward.sums[RESOURCE] = way.sums[RESOURCE] + step.amounts[RESOURCE]
                onward.node, onward.before, onward.arc = step.head, least.item, arc
                self.push(&onward)
        return -1

    cdef int test_goal(self, int32_t node) except -1 with gil:
        check_deadline(self.rows.deadline)
        self.places[node].is_goal = bool(self.predicate(self.rows.node(node)))
        return 0

    cdef inline int push(self, const Way* way) except -1 nogil:
        cdef double cost = self.estimate(way, COST), resource = self.estimate(way, RESOURCE)
        if cost == INFINITY or resource > self.max_resource or self.is_beaten(way, resource):
            return 0
        if self.way_count == self.way_room:
            if self.way_count > INT32_MAX // 2 - 64:
                with gil:
                    raise MemoryError("the search holds more paths than it can number")
            self.ways = <Way*>resized(self.ways, (2 * self.way_count + 64) * sizeof(Way))
            self.way_room = 2 * self.way_count + 64
        self.ways[self.way_count] = way[0]
        self.way_count += 1
        return pair_heap.push(&self.frontier, pair_heap.Pair(cost, resource, self.way_count - 1))

    cdef inline double estimate(self, const Way* way, int part) noexcept nogil:
        cdef const Place* place = &self.places[way.node]
        return way.sums[part] + (place.to_go[part] if place.has_bound[part] else self.radius[part])

    cdef inline bint is_beaten(self, const Way* way, double resource_in_all) noexcept nogil:
        cdef const Place* place = &self.places[way.node]
        return resource_in_all >= self.least_at_goal or (
            place.was_expanded and way.sums[RESOURCE] >= place.least_resource
        )

    cdef tuple traced(self, int32_t last):
        """Return the fields of a `TradeOff`."""
        cdef Way way = self.ways[last]
        cdef list path = [], labels = []
        cdef bint has_float_cost = False, has_float_resource = False
        while way.before >= 0:
            head, label = self.rows.head_and_label(way.arc)
            path.append(head)
            labels.append(label)
            has_float_cost |= self.rows.arcs[way.arc].is_float[COST]
            has_float_resource |= self.rows.arcs[way.arc].is_float[RESOURCE]
            way = self.ways[way.before]
        path.append(self.starts[way.arc])
        cost = as_python(self.ways[last].sums[COST], has_float_cost)
        resource = as_python(self.ways[last].sums[RESOURCE], has_float_resource)
        return cost, resource, path[::-1], labels[::-1]
