from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.support.workspace cimport Workspace


cdef struct Slot:
    Py_hash_t hash
    int32_t number  # one more than the node's, so that 0 marks an empty slot
    bint is_own_hash  # true of most ints, which can then be compared without a look at them


cdef class NodeTable:
    cdef Slot* slots
    cdef Slot* keys  # the same, by number
    cdef size_t mask
    cdef Py_ssize_t count, capacity
    cdef list labels
    cdef Workspace space, back  # which grow with the table
    cdef int64_t work

    cdef Workspace workspace(self, bint backward)
    cdef int clear(self) except -1
    cdef Slot* slot_of(self, object node, Slot* key) except NULL
    cdef int32_t find(self, object node) except -2
    cdef int32_t number(self, object node) except -1
    cdef void prefetch_slot(self, object node) noexcept
    cdef int grow(self) except -1
    cdef int forget_since(self, Py_ssize_t count) except -1
