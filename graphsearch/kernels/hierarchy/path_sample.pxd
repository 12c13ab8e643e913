from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.support.heap cimport Heap
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Record


cdef struct Stop:  # one node in one tree; -1 stands for no stop
    int32_t node, parent, child, sibling
    int32_t same_node  # the node's stop in an earlier tree
    int32_t paths  # how many from the root still pass through it or end at it
    bint counts


cdef class PathSample:
    cdef IntList stops, stack
    cdef int32_t size
    cdef int32_t* last_stop  # of each node
    cdef int64_t* scores
    cdef int64_t paths_left, paths_at_first
    cdef Heap queue

    cdef void clear(self) noexcept nogil
    cdef Py_ssize_t count(self) noexcept nogil
    cdef int add_tree(self, const IntList* nodes, const Record* records) except -1 nogil
    cdef int rank_nodes(self) except -1 nogil
    cdef int32_t take_busiest(self) except -2 nogil
    cdef int cut_off(self, int32_t place) except -1 nogil
