from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.node_table cimport NodeTable
from graphsearch.kernels.support.workspace cimport Workspace


cdef class RowPrefetcher:
    cdef object rows
    cdef bint reads_values, reads_attributes
    cdef Py_ssize_t expanded
    cdef int32_t recent[1024]  # nodes that were prefetched, each at its number modulo the size

    cdef int look_ahead(self, NodeTable table, Workspace space) except -1
    cdef int prefetch_rows(self, NodeTable table, list batch) except -1
