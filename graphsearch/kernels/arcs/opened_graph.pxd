from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.arcs.node_table cimport NodeTable
from graphsearch.kernels.arcs.reader cimport Keeping, Reader
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Workspace


cdef class OpenedGraph:
    cdef object graph  # the adapter
    cdef object ordered_by  # the name of the search, if it refuses negative costs
    cdef double deadline
    cdef KernelGraph arrays, back_arrays  # None for a graph of Python objects
    cdef NodeTable table  # None for a graph in arrays
    cdef Reader reader, back_reader
    cdef Workspace space, back

    cdef open_arrays(self, object source, object back_source)
    cdef open_objects(self, object source, Keeping keeping, bint backward, object listing=*)
    cdef open_backwards(self, object source)
    cdef Reader reader_for(self, object source, bint backward, object listing)
    cdef release(self)
    cdef recycle(self)
    cdef int number_each(self, object nodes, IntList* numbers) except -1
    cdef object label(self, int32_t node)
    cdef list labelled(self, const int32_t* nodes, Py_ssize_t count)
    cdef tuple costs_in_dicts(self, const int32_t* nodes, Py_ssize_t count, bint are_depths)
