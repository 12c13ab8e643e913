from libc.stdint cimport int32_t

from graphsearch.kernels.hierarchy.shortcuts cimport Shortcuts
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.support.workspace cimport Workspace


cdef class HierarchyRouter(Router):
    cdef Shortcuts shortcuts
    cdef bint turned  # whether the graph is the reverse of the one that was contracted
    cdef double bucket_width

    cdef int set_out(self, Workspace space, int32_t node) except -1 nogil
    cdef int climb_fully(self, Workspace space, int32_t node, bint is_goal) except -1 nogil
    cdef double climb_both(self, Workspace space, Workspace back) except -1 nogil
