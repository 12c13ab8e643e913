"""Load the rows of a large dict into the processor's cache before a search expands them.

A networkx cost lies eight pointers away from its node, and each may be a wait for memory. Taking
one step for many nodes at a time lets those waits overlap. Nothing that is read here is kept.
"""

cimport cython
from cpython.dict cimport PyDict_GetItemWithError, PyDict_Next
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int32_t

from graphsearch.kernels.support.intrinsics cimport prefetch

from graphsearch.core.arc_sources import AttributeDicts, KeyDicts

cdef enum:
    STRIDE = 16  # expansions between two batches
    WINDOW = 48  # nodes at the front of the queue or heap that a batch looks at
    MOST_ARCS = 256  # of one batch


cdef extern from "Python.h":
    ctypedef struct PyDictObject:
        char* ma_keys


cdef inline void prefetch_items(PyObject* mapping) noexcept:
    cdef const char* items
    if mapping != NULL and type(<object>mapping) is dict:
        items = <const char*>(<PyDictObject*>mapping).ma_keys
        prefetch(items)
        prefetch(items + 64)
        prefetch(items + 128)


@cython.final
cdef class RowPrefetcher:
    def __init__(self, source, Py_ssize_t expanded):
        self.rows, self.expanded = source.rows, expanded
        self.reads_values = type(source) is not KeyDicts
        self.reads_attributes = type(source) is AttributeDicts

    cdef int look_ahead(self, NodeTable table, Workspace space) except -1:
        """Count an expansion, and now and then prefetch the nodes whose turn is near."""
        cdef Py_ssize_t place, waiting, count = 0
        cdef int32_t number
        cdef int32_t numbers[WINDOW]
        self.expanded += 1
        if self.expanded % STRIDE:
            return 0
        waiting = space.heap.size or space.reached.size - self.expanded
        for place in range(min(waiting, WINDOW)):
            if space.heap.size:
                number = <int32_t>space.heap.entries[place + 1].tie
            else:
                number = space.reached.items[self.expanded + place]
            if self.recent[number % 1024] != number:
                self.recent[number % 1024] = number
                numbers[count] = number
                prefetch(PySequence_Fast_ITEMS(table.labels)[number])
                count += 1
        batch = [table.labels[numbers[place]] for place in range(count)]
        return self.prefetch_rows(table, batch)

    cdef int prefetch_rows(self, NodeTable table, list batch) except -1:
        cdef PyObject* keys[MOST_ARCS]
        cdef PyObject* values[MOST_ARCS]
        cdef PyObject* value
        cdef PyObject* key
        cdef Py_ssize_t place, arc, count = 0
        cdef list rows = []
        for node in batch:
            if type(node) is int or type(node) is str:  # whose hash runs none of the user's code
                if (value := PyDict_GetItemWithError(self.rows, node)) != NULL:
                    rows.append(<object>value)
        # From here on no Python code can run, so the rows keep their keys and values alive.
        for row in rows:
            prefetch_items(<PyObject*>row)
        for row in rows:
            place = 0
            while type(row) is dict and count < MOST_ARCS \
                    and PyDict_Next(row, &place, &keys[count], &values[count]):
                prefetch(keys[count])
                if self.reads_values:
                    prefetch(values[count])
                count += 1
        for arc in range(count):
            table.prefetch_slot(<object>keys[arc])
            if self.reads_attributes:
                prefetch_items(values[arc])
        for arc in range(count if self.reads_attributes else 0):
            place = 0
            while type(<object>values[arc]) is dict and place < 4 \
                    and PyDict_Next(<object>values[arc], &place, &key, &value):
                prefetch(value)
        return 0
