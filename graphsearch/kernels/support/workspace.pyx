"""The state of one search, which the next reuses without a pass over the graph."""

cimport cython
from libc.stdint cimport UINT32_MAX
from libc.stdlib cimport free
from libc.string cimport memset

from graphsearch.kernels.support.memory cimport release_list, resized, reverse_list, zeroed
from graphsearch.kernels.support.buckets cimport release_buckets
from graphsearch.kernels.support.heap cimport release_heap

cdef Py_ssize_t KEPT_ENTRIES = 1 << 12


@cython.final
cdef class Workspace:
    def __cinit__(self, Py_ssize_t size, uint32_t first_stamp=0):
        self.size = size
        self.opened = first_stamp
        self.records = <Record*>zeroed(size * sizeof(Record))

    def __dealloc__(self):
        free(self.records)
        free(self.steps)
        release_list(&self.reached)
        release_list(&self.path)
        release_list(&self.spare)
        release_heap(&self.heap)
        release_buckets(&self.buckets, 0)

    cdef void begin(self) noexcept nogil:
        if self.opened >= UINT32_MAX - 8:
            memset(self.records, 0, self.size * sizeof(Record))
            self.opened = 0
        self.opened += 4
        self.closed = self.opened + 1
        self.reached.size = self.path.size = self.heap.size = self.expanded = 0

    cdef int grow(self, Py_ssize_t size) except -1:
        """Make room for more nodes. Their records are not cleared, so they take no memory yet."""
        if self.steps != NULL:
            self.steps = <Step*>resized(self.steps, size * sizeof(Step))
        self.records = <Record*>resized(self.records, size * sizeof(Record))
        self.size = size
        return 0

    cdef int keep_steps(self, bint is_needed) except -1:
        """Before a search of Python objects, make or drop the room for its steps."""
        if is_needed:
            self.steps = <Step*>resized(self.steps, self.size * sizeof(Step))
        else:
            free(self.steps)
            self.steps = NULL
        return 0

    cdef void trim(self) noexcept nogil:
        """Give back what a large search needed, so that an idle workspace is its records."""
        if self.reached.capacity > max(KEPT_ENTRIES, self.size):
            release_list(&self.reached)
        if self.path.capacity > KEPT_ENTRIES:
            release_list(&self.path)
        if self.spare.capacity > KEPT_ENTRIES:
            release_list(&self.spare)
        if self.heap.capacity > KEPT_ENTRIES:
            release_heap(&self.heap)
        if self.expanded > KEPT_ENTRIES:
            release_buckets(&self.buckets, KEPT_ENTRIES // 16)

    cdef int trace(self, int32_t node) except -1 nogil:
        """Fill `path` with the nodes from a start to this one."""
        self.path.size = 0
        while node >= 0:
            append(&self.path, node)
            node = self.records[node].parent
        reverse_list(&self.path)
        return 0

    cdef void drop_loops(self) noexcept nogil:
        """Cut out of `path` any round trip, which free arcs allow. This forgets the search."""
        cdef int32_t* path = self.path.items
        cdef Py_ssize_t place, kept = 0
        for place in range(self.path.size):
            self.records[path[place]].parent = place  # in the end, where the node stands last
        place = 0
        while place < self.path.size:
            path[kept] = path[place]
            place = self.records[path[place]].parent + 1
            kept += 1
        self.path.size = kept
