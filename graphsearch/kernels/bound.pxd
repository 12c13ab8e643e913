from libc.stdint cimport int32_t

from graphsearch.kernels.arcs cimport GridArcs, SparseArcs
from graphsearch.kernels.arrays cimport IntList
from graphsearch.kernels.workspace cimport Workspace


cdef class Bound:
    cdef bint is_grid
    cdef GridArcs grid
    cdef SparseArcs sparse
    cdef Py_ssize_t size
    cdef tuple arrays  # keeps alive what the pointers above point into
    cdef object labels, arc_keys
    cdef double bucket_width
    cdef readonly list idle

    cdef int32_t node(self, object index) except -1
    cdef const int32_t* nodes(self, object indices) except NULL
    cdef Workspace borrow(self)
    cdef give_back(self, Workspace space)
    cdef list labelled(self, const IntList* nodes)
    cdef list keys(self, const IntList* path)
    cdef double cost_of(self, const IntList* path) noexcept nogil


cpdef Bound bind(object view)
