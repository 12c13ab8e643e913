from graphsearch.kernels.arcs.node_table cimport NodeTable
from graphsearch.kernels.support.workspace cimport Workspace


cdef class Findings:
    cdef NodeTable table
    cdef Workspace space
    cdef bint gives_parents, are_depths

    cdef object value_of(self, int number)


cdef Findings findings(NodeTable table, bint gives_parents, bint are_depths)
