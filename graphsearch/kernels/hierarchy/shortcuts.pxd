from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.sources cimport SparseArcs
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Workspace


cdef struct Shortcut:
    int32_t passed  # how many nodes lie inside it, counted only as far as a trail may be long
    int32_t place  # where they stand in `trail`, if they are so few
    int32_t middle, first_half, second_half


cdef class Shortcuts:
    cdef SparseArcs up, down  # to search
    cdef const int32_t* order
    cdef const int32_t* ranks
    cdef int32_t size, core
    cdef bint has_free_arcs
    cdef Shortcut* shortcuts
    cdef IntList trail
    cdef tuple arrays

    cdef int lay_trail(self, int32_t arc) except -1 nogil
    cdef int32_t arc_between(self, int32_t tail, int32_t head) noexcept nogil
    cdef int unpack(self, Workspace space, IntList* pending) except -1 nogil


cdef Shortcuts shortcuts_of(object hierarchy, Py_ssize_t size)
