from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.opened_graph cimport OpenedGraph
from graphsearch.kernels.support.memory cimport IntList


cdef class Callbacks(OpenedGraph):
    cdef object predicate, estimate, measure
    cdef list closest

    cdef bint is_goal(self, int32_t node) except -1 with gil
    cdef int measure_node(self, int32_t node, double* distance) except -1 with gil
    cdef int keep_as_closest(self, const IntList* path, int32_t last) except -1 with gil
