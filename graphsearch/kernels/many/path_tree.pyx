"""The twin of arrays/path_tree.py: sums along the tree of cheapest paths in compressed rows."""

cimport cython
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.memory cimport address


cdef struct Branch:
    int32_t node, parent, edge


@cython.final
cdef class PathTree:
    """Holds a `Branch` for each node that has a parent, with children before their parents."""

    cdef object memory
    cdef Branch* branches
    cdef Py_ssize_t count, size, edge_count

    def __cinit__(self, rows, parent_array, bint backward):
        import numpy

        cdef KernelGraph graph = bind(rows)
        cdef Py_ssize_t size = graph.size
        self.size, self.edge_count = size, rows.layout.count
        self.memory, child_counts = numpy.empty((size, 3), "int32"), numpy.zeros(size, "int32")
        self.branches = <Branch*>address(self.memory, "int32", 3 * size)
        cdef int32_t* children = <int32_t*>address(child_counts, "int32", size)
        cdef const int32_t* parents = <int32_t*>address(parent_array, "int32", size)
        cdef const int32_t* edges = <int32_t*>address(rows.edges, "int32", len(rows.heads))
        cdef int32_t leaf, node, parent, edge
        cdef Cursor arc
        with nogil:
            for node in range(size):
                if parents[node] >= size:
                    raise ValueError("a parent lies outside the graph")
                if parents[node] >= 0:
                    children[parents[node]] += 1
            for leaf in range(size):
                node = leaf  # climb from it for as long as each node was its parent's last child
                while node <= leaf and not children[node] and (parent := parents[node]) >= 0:
                    arcs_from(&graph.sparse, node if backward else parent, &arc)
                    edge = -1
                    while edge < 0 and advance(&graph.sparse, &arc):
                        if arc.head == (parent if backward else node):
                            edge = edges[arc.rest - 1]
                    if not 0 <= edge < self.edge_count:
                        raise ValueError("the tree belongs to another graph")
                    self.branches[self.count] = Branch(node, parent, edge)
                    self.count += 1
                    children[parent] -= 1
                    node = parent

    def add_down(self, values, totals):
        """Give each node its parent's total, plus the value of the edge between them."""
        cdef const double* value = <double*>address(values, "float64", self.edge_count)
        cdef double* total = <double*>address(totals, "float64", self.size)
        cdef Py_ssize_t place
        cdef Branch branch
        with nogil:
            for place in range(self.count - 1, -1, -1):
                branch = self.branches[place]
                total[branch.node] = total[branch.parent] + value[branch.edge]

    def add_up(self, demands, loads):
        """Add each node's demand to its parent's, and to the load of the edge between them."""
        cdef double* demand = <double*>address(demands, "float64", self.size)
        cdef double* load = <double*>address(loads, "float64", self.edge_count)
        cdef Branch branch
        with nogil:
            for branch in self.branches[:self.count]:
                demand[branch.parent] += demand[branch.node]
                load[branch.edge] += demand[branch.node]
