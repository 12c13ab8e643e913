from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.grids.regions cimport Regions
from graphsearch.kernels.support.workspace cimport Workspace


cdef class Router:
    cdef KernelGraph graph
    cdef Regions regions  # may be None
    cdef bint from_both_ends

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
        except -1 nogil
