from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from graphsearch.kernels.support.workspace cimport Workspace

# A node's hash, shifted left. The lowest bit is set for an int that is its own hash: two of those
# are equal if their codes are.
ctypedef uint64_t Code


cdef class NodeTable:
    # A slot's bits under `mask` hold a node's number plus one, so that 0 marks an empty slot. Its
    # other bits are a tag, taken from the code.
    cdef uint32_t* slots
    cdef uint32_t mask
    cdef Code* codes  # by number
    cdef Py_ssize_t count, capacity
    cdef list labels
    cdef Workspace space, back  # which grow with the table
    cdef int64_t work

    cdef Workspace workspace(self, bint backward, bint keeps_steps)
    cdef int clear(self) except -1
    cdef int encode(self, object node, Code* code) except -1
    cdef int32_t find(self, object node) except -2
    cdef int32_t number(self, object node) except -1
    cdef int32_t number_by_code(self, object node, Code code) except -1
    cdef void prefetch_slot(self, object node) noexcept
    cdef void prefetch_nodes(self, const Code* codes, Py_ssize_t count) noexcept
    cdef int grow(self) except -1
    cdef int forget_since(self, Py_ssize_t count) except -1
