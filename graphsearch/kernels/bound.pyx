# cython: cdivision=True
"""A view bound for the kernels: its checked pointers, its labels and its idle workspaces."""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.math cimport floor, log2, sqrt
from libc.stdint cimport int64_t, uint8_t, uint32_t

from graphsearch.kernels.arcs cimport arc_between, cost_along
from graphsearch.kernels.arrays cimport address
from graphsearch.kernels.intrinsics cimport prefetch

import numpy as np

from graphsearch.core.views import MOVES, GridView


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* instance)


cpdef Bound bind(object view):
    """Return the view's handle, which is made once."""
    if view.bound is None:
        view.bound = Bound(view)
    return <Bound?>view.bound


@cython.final
cdef class Bound:
    def __cinit__(self, view):
        self.idle = []
        self.is_grid = isinstance(view, GridView)
        if self.is_grid:
            bind_grid(self, view)
        else:
            bind_sparse(self, view)

    cdef int32_t node(self, object index) except -1:
        if not 0 <= index < self.size:
            raise IndexError(f"there is no node number {index}")
        return index

    cdef const int32_t* nodes(self, object indices) except NULL:
        if len(indices) and not (indices.min() >= 0 and indices.max() < self.size):
            raise IndexError("a node number lies outside the graph")
        return <const int32_t*>address(indices, "int32", len(indices))

    cdef Workspace borrow(self):
        """Take a workspace that no other thread, and no search further up the stack, holds."""
        cdef Workspace space = self.idle.pop() if self.idle else Workspace(self.size)
        if space.size != self.size:
            raise ValueError("the workspace belongs to another graph")
        space.begin()
        return space

    cdef give_back(self, Workspace space):
        space.trim()
        self.idle.append(space)

    cdef list labelled(self, const IntList* nodes):
        """Return the nodes as the user knows them. In a short query this is much of the time."""
        cdef list labels = PyList_New(nodes.size)
        cdef Py_ssize_t place
        cdef uint32_t node, width = self.grid.width
        cdef int64_t offset = self.labels if type(self.labels) is int else 0
        for place in range(nodes.size):
            node = nodes.items[place]
            if self.is_grid:
                label = ((<tuple>self.labels)[node // width], (<tuple>self.labels)[node % width])
                PyObject_GC_UnTrack(<void*>label)  # two ints can be in no cycle
            elif type(self.labels) is int:
                label = offset + node
            else:
                label = self.labels[node]
            Py_INCREF(label)
            PyList_SET_ITEM(labels, place, label)
        return labels

    cdef list keys(self, const IntList* path):
        """Return the key of each step's arc, or None if arcs have no keys."""
        cdef Py_ssize_t step
        if self.arc_keys is None:
            return None
        cdef const int32_t* nodes = path.items
        return [
            self.arc_keys[arc_between(&self.sparse, nodes[step - 1], nodes[step]).rest - 1]
            for step in range(1, path.size)
        ]

    cdef double cost_of(self, const IntList* path) noexcept nogil:
        if self.is_grid:
            return cost_along(&self.grid, path.items, path.size)
        return cost_along(&self.sparse, path.items, path.size)


def by_label(view, nodes, list values):
    """Return `{label: value}` for an array of node numbers, whose labels lie all over memory."""
    cdef Bound graph = bind(view)
    cdef const int32_t* node = graph.nodes(nodes)
    cdef tuple labels = tuple(view.numbering.labels)
    cdef Py_ssize_t place, count = len(nodes)
    cdef dict found = {}
    for place in range(count):
        if place + 16 < count:
            prefetch(PySequence_Fast_ITEMS(labels) + node[place + 16])
            prefetch(PySequence_Fast_ITEMS(labels)[node[place + 8]])
        found[labels[node[place]]] = values[place]
    return found


cdef bind_grid(Bound bound, view):
    moves, costs = bound.arrays = view.moves, view.costs
    height, width = moves.shape
    bound.size = <int32_t>moves.size
    bound.grid.height, bound.grid.width = height, width
    bound.grid.moves = <const uint8_t*>address(moves, "uint8", bound.size)
    if costs is not None:
        bound.grid.costs = <const double*>address(costs, "float64", bound.size)
    for move, (down, right) in enumerate(MOVES):
        bound.grid.down[move], bound.grid.right[move] = down, right
        bound.grid.offset[move] = down * width + right
        bound.grid.length[move] = sqrt(2.0) if down and right else 1.0
        edge_row, edge_column = moves[-1 if down > 0 else 0], moves[:, -1 if right > 0 else 0]
        if (down and (edge_row >> move & 1).any()) or (right and (edge_column >> move & 1).any()):
            raise ValueError("a move leads out of the grid")
    bound.labels = tuple(range(max(height, width)))  # shared by every path's cells
    bound.bucket_width = 1 if costs is None else bucket_width(costs.ravel(), 0.25)


cdef bind_sparse(Bound bound, view):
    # The view checked its rows when it was made, and they cannot be written to.
    bound.arrays = view.first, view.heads, view.costs, view.coordinates
    first, heads, costs, points = bound.arrays
    bound.size = len(view.numbering)
    bound.sparse.first = <const int32_t*>address(first, "int32", bound.size + 1)
    bound.sparse.heads = <const int32_t*>address(heads, "int32", first[bound.size])
    bound.sparse.costs = <const double*>address(costs, "float64", first[bound.size])
    if points is not None:
        bound.sparse.coordinates = <const double*>address(points, "float64", 2 * bound.size)
    labels = view.numbering.labels
    countable = isinstance(labels, range) and abs(labels.start) < 1 << 62
    bound.labels = labels.start if countable else labels
    bound.arc_keys = view.keys
    bound.bucket_width = bucket_width(costs, 4)


cdef double bucket_width(costs, double share) except -1:
    """Return a power of two near this share of the typical cost, or 0 to ask for a heap."""
    sample = costs[:: len(costs) // 1000 | 1]
    sample = np.sort(sample[sample > 0])
    if not len(sample):
        return 1
    low, typical, high = sample[[len(sample) // 10, len(sample) // 2, len(sample) * 9 // 10]]
    if high / 10_000 > low or not 1e-300 < typical < 1e290:
        return 0
    return 2 ** floor(log2(typical * share))
