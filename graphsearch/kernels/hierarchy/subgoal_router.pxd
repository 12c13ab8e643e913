from libc.stdint cimport int32_t

from graphsearch.kernels.hierarchy.queries cimport HierarchyRouter
from graphsearch.kernels.hierarchy.subgoals cimport Subgoals
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Workspace


cdef class SubgoalRouter(HierarchyRouter):
    cdef Subgoals subgoals
    cdef double cell_cost

    cdef double cross(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
        except -1 nogil
    cdef double unroll(self, int32_t cell, const IntList* turns, IntList* path) except -1 nogil
