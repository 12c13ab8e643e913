from libc.stdint cimport int64_t, uint8_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph


cdef class Regions:
    cdef const uint8_t* labels  # NULL until they are worked out
    cdef object array
    cdef bint is_eager  # whether to work them out before a long search, and not after it fails
    cdef int64_t wasted  # expansions by searches that failed

    cdef int label(self, KernelGraph graph) except -1


cdef Regions regions_of(object lattice)
