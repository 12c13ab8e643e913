from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.arcs.reader cimport Reader


cdef class FunctionReader(Reader):
    cdef object function, as_pairs
    cdef bint weighted, labelled, is_trusted


cdef class FilterReader(Reader):
    cdef KernelGraph graph
    cdef object avoids
    cdef bint nodes_only
