from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.arcs.reader cimport Reader


cdef class FunctionReader(Reader):
    cdef object function, as_edges
    cdef bint weighted, is_trusted

    cdef object plain_items(self, object answer)


cdef class FilterReader(Reader):
    cdef KernelGraph arrays
    cdef object avoids
    cdef bint nodes_only
