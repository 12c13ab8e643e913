from graphsearch.kernels.arcs.reader cimport Reader
from graphsearch.kernels.arcs.row_prefetcher cimport RowPrefetcher


cdef class DictReader(Reader):
    cdef object rows
    cdef object source
    cdef Py_ssize_t rows_read
    cdef RowPrefetcher prefetcher

    cdef bint read_row(self, object node, object row) except -1


cdef class NeighbourReader(DictReader):
    cdef bint hops


cdef class KeyReader(DictReader):
    pass


cdef class AttributeReader(DictReader):
    cdef object name, default, unusual
    cdef bint parallel, hops
