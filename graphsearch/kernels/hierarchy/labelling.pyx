"""Build the hub labels of an undirected graph (Akiba, Iwata and Yoshida, 2013).

Each node in turn becomes a hub. A search from it adds it to the label of every node that the
earlier hubs do not yet join to it as cheaply. Any two labels then share a hub on a cheapest path.
The labels are short if the first hubs lie on many paths, which `PathSample` sees to.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport SparseArcs
from graphsearch.kernels.hierarchy.path_sample cimport PathSample
from graphsearch.kernels.support.heap cimport least_key, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport (
    IntList, append, as_array, extend, release_list, zeroed,
)
from graphsearch.kernels.support.workspace cimport Record, Workspace, reach

cdef enum:
    # Each sample has at least so many trees, and so many nodes in them for each of the graph's.
    MIN_TREES = 16
    SAMPLE_SIZE = 3

ENTRY = [("cost", "f8"), ("hub", "i4"), ("onward", "i4")]


cdef struct Entry:
    double cost
    int32_t hub  # its place in the order
    int32_t onward  # the next node on the way to it


@cython.final
@cython.no_gc_clear
cdef class Labelling:
    """Call `advance` until it returns 0, and then `finish`."""

    cdef KernelGraph graph
    cdef Workspace space
    cdef PathSample sample
    cdef IntList* labels  # of `Entry`s
    cdef IntList waiting  # the nodes that are no hubs yet, and some that have just become one
    cdef double* to_root  # for each hub, the cost in the label of the search's root
    cdef int32_t hub_count
    cdef int64_t max_work, entries_left
    cdef uint64_t random

    def __cinit__(self, rows, int64_t max_work, int64_t max_entries):
        self.graph, self.max_work, self.entries_left = bind(rows), max_work, max_entries
        if self.graph.axes:
            raise ValueError("expected compressed rows")
        self.space, self.sample = Workspace(self.graph.size), PathSample(self.graph.size)
        self.labels = <IntList*>zeroed(self.graph.size * sizeof(IntList))
        self.to_root = <double*>zeroed(self.graph.size * sizeof(double))
        cdef int32_t node
        for node in range(self.graph.size):
            self.to_root[node] = INFINITY
            append(&self.waiting, node)

    def __dealloc__(self):
        cdef Py_ssize_t node
        for node in range(self.graph.size if self.labels != NULL else 0):
            release_list(&self.labels[node])
        free(self.labels)
        free(self.to_root)
        release_list(&self.waiting)

    def advance(self, int32_t count):
        """Make up to so many more hubs, and return how many."""
        cdef int32_t node, before = self.hub_count
        with nogil:
            while self.hub_count < min(before + count, self.graph.size) and self.may_go_on():
                node = self.sample.take_busiest()
                if node >= 0:
                    self.make_hub(node)
                else:
                    self.draw_sample()
        return self.hub_count - before

    cdef bint may_go_on(self) noexcept nogil:
        return self.space.work <= self.max_work and self.entries_left >= 0

    cdef bint is_hub(self, int32_t node) noexcept nogil:
        cdef IntList* label = &self.labels[node]
        return label.size and (<Entry*>(label.items + label.size))[-1].onward < 0

    cdef int draw_sample(self) except -1 nogil:
        """Grow trees of the paths that no hub lies on yet, from random nodes."""
        cdef Py_ssize_t place, trees = 0, kept = 0
        cdef int32_t* waiting = self.waiting.items
        for place in range(self.waiting.size):
            waiting[kept] = waiting[place]
            kept += not self.is_hub(waiting[place])
        self.waiting.size = kept
        self.sample.clear()
        while trees < kept and self.may_go_on() and (
            trees < MIN_TREES or self.sample.count() < SAMPLE_SIZE * kept
        ):
            self.random = self.random * <uint64_t>6364136223846793005 + 1
            place = trees + (self.random >> 33) % (kept - trees)
            waiting[trees], waiting[place] = waiting[place], waiting[trees]
            self.search(waiting[trees])
            self.sample.add_tree(&self.space.path, self.space.records)
            trees += 1
        return self.sample.rank_nodes()

    cdef int make_hub(self, int32_t hub) except -1 nogil:
        cdef const Record* records = self.space.records
        cdef IntList* found = &self.space.path
        cdef Entry entry
        cdef int32_t node
        self.search(hub)
        for node in found.items[:found.size]:
            entry = Entry(records[node].cost, self.hub_count, records[node].parent)
            extend(&self.labels[node], <const int32_t*>&entry, sizeof(Entry) // 4)
        self.hub_count += 1
        self.entries_left -= found.size
        return 0

    cdef int search(self, int32_t root) except -1 nogil:
        """List in `space.path`, nearest first, the nodes that no hub joins to the root as well."""
        cdef const SparseArcs* arcs = &self.graph.sparse
        cdef Record* records = self.space.records
        cdef const Entry* own = <const Entry*>self.labels[root].items
        cdef int32_t node, arc, head, own_count = self.labels[root].size // 4
        cdef double so_far, total
        for arc in range(own_count):
            self.to_root[own[arc].hub] = own[arc].cost
        self.space.begin()
        reach(self.space, root, -1, 0)
        push(&self.space.heap, 0, 0, root)
        while self.space.heap.size:
            so_far = least_key(&self.space.heap)
            node = pop(&self.space.heap)
            if so_far > records[node].cost:
                continue
            poll_interrupts(&self.space.work, 8 + self.labels[node].size // 16)
            if node != root and self.is_covered(node, so_far):
                continue
            append(&self.space.path, node)
            poll_interrupts(&self.space.work, arcs.first[node + 1] - arcs.first[node])
            for arc in range(arcs.first[node], arcs.first[node + 1]):
                head, total = arcs.heads[arc], so_far + arcs.costs[arc]
                if records[head].stamp < self.space.opened or total < records[head].cost:
                    records[head] = Record(total, node, self.space.opened)
                    push(&self.space.heap, total, 0, head)
        for arc in range(own_count):
            self.to_root[own[arc].hub] = INFINITY
        return 0

    cdef inline bint is_covered(self, int32_t node, double cost) noexcept nogil:
        cdef const Entry* entries = <const Entry*>self.labels[node].items
        cdef Py_ssize_t place
        for place in reversed(range(self.labels[node].size // 4)):
            if entries[place].cost + self.to_root[entries[place].hub] <= cost:
                return True
        return False

    def finish(self):
        """Return the arguments of `HubLabels`, or None if the work or the room ran out."""
        cdef IntList first = IntList(NULL, 0, 0), entries = IntList(NULL, 0, 0)
        cdef Py_ssize_t node
        if self.hub_count < self.graph.size:
            return None
        try:
            append(&first, 0)
            for node in range(self.graph.size):
                extend(&entries, self.labels[node].items, self.labels[node].size)
                release_list(&self.labels[node])
                append(&first, entries.size // 4)
            table = as_array(&entries).view(ENTRY)
            return as_array(&first), table["hub"], table["cost"], table["onward"]
        finally:
            release_list(&first)
            release_list(&entries)
