"""Any graph, opened for one search: its arcs, its workspaces, and its nodes' numbers."""

from libc.math cimport INFINITY

from graphsearch.kernels.arcs.dict_readers cimport AttributeReader, KeyReader, NeighbourReader
from graphsearch.kernels.arcs.function_readers cimport FilterReader, FunctionReader
from graphsearch.kernels.arcs.kernel_graph cimport bind, lazy_nodes
from graphsearch.kernels.arcs.reader cimport UNTIL_THE_NEXT
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport address, append, release_list
from graphsearch.kernels.support.numbers cimport as_python
from graphsearch.kernels.support.workspace cimport Record

from functools import partial

from graphsearch.core import arc_sources

# For each kind of source, the class that reads it, and any readers of that class that are idle.
cdef dict READERS = {
    type(None): (Reader, []),
    arc_sources.NeighbourDicts: (NeighbourReader, []),
    arc_sources.KeyDicts: (KeyReader, []),
    arc_sources.AttributeDicts: (AttributeReader, []),
    arc_sources.NeighbourFunction: (FunctionReader, []),
    arc_sources.FilteredArrays: (FilterReader, []),
}
cdef dict IDLE_READERS = dict(READERS.values())
cdef list IDLE_TABLES = []

cdef enum:
    MAX_IDLE = 4  # tables, or readers of one class
    MAX_IDLE_CAPACITY = 400  # nodes or arcs; a larger search hardly notices its allocations
    # Below one in so many of the graph's nodes, listing those reached beats filling whole arrays.
    SPARSE_SHARE = 64


cdef inline int recycle_reader(Reader reader) except -1:
    cdef list idle = <list>IDLE_READERS[type(reader)]
    if reader.capacity <= MAX_IDLE_CAPACITY and len(idle) < MAX_IDLE:
        reader.clear()
        idle.append(reader)
    return 0


cdef class OpenedGraph:
    cdef open_arrays(self, object source, object back_source):
        self.arrays = bind(source)
        self.space = self.arrays.borrow()
        if back_source is not None:
            self.back_arrays = bind(back_source)
            if (self.back_arrays.size, self.back_arrays.axes, self.back_arrays.is_flat) != (
                self.arrays.size, self.arrays.axes, self.arrays.is_flat
            ):
                raise ValueError("the reverse belongs to another graph")
            self.back = self.arrays.borrow()

    cdef open_objects(self, object source, Keeping keeping, bint backward, object listing=None):
        """Read a graph of Python objects: its source of arcs, or else `listing` or its methods."""
        self.table = IDLE_TABLES.pop() if IDLE_TABLES else NodeTable()
        self.reader = self.reader_for(source, backward, listing)
        self.space = self.reader.space = self.table.workspace(False, not self.reader.has_unit_costs)
        self.reader.labels, self.reader.keeping = self.table.labels, keeping

    cdef open_backwards(self, object source):
        """Add a reader of the arcs into each node, to a graph of Python objects."""
        self.back_reader = self.reader_for(source, True, None)
        self.back = self.table.workspace(True, not self.back_reader.has_unit_costs)
        self.back_reader.space = self.back
        self.back_reader.labels, self.back_reader.keeping = [], UNTIL_THE_NEXT
        if self.reader.arcs.keeps_labels and self.graph._is_fetched:
            self.reader.crossing_labels = {}

    cdef Reader reader_for(self, object source, bint backward, object listing):
        kind, idle = <tuple>READERS[type(source)]
        cdef Reader reader = (<list>idle).pop() if <list>idle else kind()
        reader.graph, reader.listing, reader.backward = self.graph, listing, backward
        reader.table, reader.deadline = self.table, self.deadline
        reader.ordered_by, reader.refuses_negative = self.ordered_by, self.ordered_by is not None
        reader.needs_exact_costs, reader.arcs.lazy = True, False
        reader.open(source)
        return reader

    cdef release(self):
        """Give back the workspaces. After this only the labels may be used."""
        if self.arrays is not None:
            if self.back is not None:
                self.arrays.give_back(self.back)
            if self.space is not None:
                self.arrays.give_back(self.space)
        self.space = self.back = None

    cdef recycle(self):
        """Release the graph, and leave a small table and its readers to the next search.

        After this not even the labels may be used.
        """
        self.release()
        if self.table is not None and self.table.capacity <= MAX_IDLE_CAPACITY:
            recycle_reader(self.reader)
            if self.back_reader is not None:
                recycle_reader(self.back_reader)
            if len(IDLE_TABLES) < MAX_IDLE:
                self.table.clear()
                IDLE_TABLES.append(self.table)
        self.table = self.reader = self.back_reader = None

    cdef int number_each(self, object nodes, IntList* numbers) except -1:
        if self.arrays is not None:
            return self.arrays.number_each(nodes, numbers)
        for node in nodes:
            poll_interrupts(&self.table.work, 4)
            append(numbers, self.table.number(node))
        return 0

    cdef object label(self, int32_t node):
        return self.table.labels[node] if self.arrays is None else self.arrays.label(node)

    cdef list labelled(self, const int32_t* nodes, Py_ssize_t count):
        cdef Py_ssize_t place
        if self.arrays is not None:
            return self.arrays.labelled(nodes, count)
        return [self.table.labels[nodes[place]] for place in range(count)]

    cdef tuple costs_in_dicts(self, const int32_t* nodes, Py_ssize_t count, bint are_depths):
        """Return `{node: cost}` in this order, and a function that builds `{node: parent}`."""
        cdef Workspace space = self.space
        cdef IntList children = IntList(NULL, 0, 0), parents = IntList(NULL, 0, 0)
        cdef list labels = self.labelled(nodes, count)
        cdef dict costs = {}
        cdef Record record
        cdef Py_ssize_t place
        cdef bint is_float = self.arrays is not None and not self.arrays.integral
        source = self.table.labels if self.arrays is None else self.arrays
        try:
            for place in range(count):
                poll_interrupts(&space.work, 8)
                record = space.records[nodes[place]]
                if space.steps != NULL:
                    is_float = space.steps[nodes[place]].total_is_float
                if record.parent < 0:
                    costs[labels[place]] = 0
                else:
                    costs[labels[place]] = as_python(record.cost, is_float and not are_depths)
                    append(&children, nodes[place])
                    append(&parents, record.parent)
            return costs, partial(
                paired,
                lazy_nodes(source, children.items, children.size),
                lazy_nodes(source, parents.items, parents.size),
            )
        finally:
            release_list(&children)
            release_list(&parents)
            self.release()

    def is_worth_arrays(self):
        """Tell whether so much of a graph in arrays was reached that `in_arrays` is quicker."""
        return self.space.reached.size >= self.space.size // SPARSE_SHARE

    def in_arrays(self):
        """Return an array of costs and one of parents, with an entry for every node."""
        import numpy

        cdef Workspace space = <Workspace?>self.space
        costs, parents = numpy.empty(space.size), numpy.empty(space.size, "int32")
        cdef double* cost = <double*>address(costs, "float64", space.size)
        cdef int32_t* parent = <int32_t*>address(parents, "int32", space.size)
        cdef Record record
        cdef Py_ssize_t node
        with nogil:
            for node in range(space.size):
                record = space.records[node]
                cost[node] = record.cost if record.stamp >= space.opened else INFINITY
                parent[node] = record.parent
        self.release()
        return costs, parents


def paired(keys, values):
    return dict(zip(keys(), values(), strict=True))
