from libc.stdint cimport int32_t, int64_t, uint8_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.arcs.node_table cimport NodeTable

cdef enum:
    COST = 0
    RESOURCE = 1


cdef struct TwoCostArc:
    double amounts[2]  # by `COST` and `RESOURCE`
    int32_t head
    int32_t origin  # its place among the arcs of the arrays, or in `heads` and `labels`
    uint8_t is_float[2]


cdef struct Row:
    int32_t first, end  # in `arcs`, whose place 0 stays empty; so `first` is 0 until it is read


cdef class ResourceRows:
    cdef TwoCostArc* arcs
    cdef Row* rows  # two for each node: the arcs out of it, and those into it
    cdef Py_ssize_t size, capacity  # of `arcs`
    cdef Py_ssize_t node_room  # every node's number is below this
    cdef double totals[2]  # of all the ints that were read, and of all the floats
    cdef int64_t work
    cdef double deadline
    cdef object edges, source  # those of the `Resources`

    # Of a graph in arrays
    cdef KernelGraph arrays, back_arrays
    cdef const int32_t* edge_of_arc[2]
    cdef const double* resources
    cdef Py_ssize_t edge_count
    cdef bint has_float_resources

    # Of any other
    cdef NodeTable table
    cdef list heads, labels
    cdef object outgoing, incoming, cost_name, default_cost, resource_name  # of a networkx graph
    cdef bint has_keys, counts_hops

    cdef int32_t number(self, object node) except -1
    cdef object node(self, int32_t number)
    cdef tuple head_and_label(self, int32_t arc)
    cdef int read(self, int32_t node, bint backward, Row* row) except -1 nogil
