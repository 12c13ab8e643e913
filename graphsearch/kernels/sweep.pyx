# cython: cdivision=True
"""Costs from the starts to every node within reach."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs cimport Arcs, Cursor, GridArcs, advance, arcs_from, degree
from graphsearch.kernels.arrays cimport address
from graphsearch.kernels.bound cimport Bound, bind
from graphsearch.kernels.heap cimport pop, push
from graphsearch.kernels.interrupts cimport spend
from graphsearch.kernels.workspace cimport Record, Workspace, reach

import numpy as np

# Below this share of the graph, listing the nodes reached beats filling whole arrays.
cdef Py_ssize_t SPARSE_SHARE = 64


cdef int settle(const Arcs* arcs, Workspace space, double max_cost) except -1 nogil:
    cdef Record* records = space.records
    cdef Cursor arc
    cdef int32_t node
    cdef double total
    while space.heap.size:
        node = pop(&space.heap)
        if records[node].stamp == space.closed:
            continue
        records[node].stamp = space.closed
        spend(&space.work, 4 + degree(arcs, node))
        arc = arcs_from(arcs, node)
        while advance(arcs, &arc):
            total = records[node].cost + arc.cost
            if records[arc.head].stamp < space.opened or total < records[arc.head].cost:
                if total <= max_cost:
                    reach(space, arc.head, node, total)
                    push(&space.heap, total, 0, arc.head)
    return 0


def distances(view, list starts, double max_cost, bint backward):
    """Return `(nodes, costs, parents)` as arrays. If `nodes` is None they cover every node."""
    cdef Bound graph = bind(view.reverse() if backward and not bind(view).is_grid else view)
    cdef GridArcs grid = graph.grid
    cdef Workspace space = graph.borrow()
    cdef int32_t node
    grid.backward = backward
    try:
        for start in starts:
            node = graph.node(start)
            reach(space, node, -1, 0)
            push(&space.heap, 0, 0, node)
        with nogil:
            if graph.is_grid:
                settle(&grid, space, max_cost)
            else:
                settle(&graph.sparse, space, max_cost)
        return collect(space)
    finally:
        graph.give_back(space)


cdef tuple collect(Workspace space):
    cdef bint few = space.reached.size < space.size // SPARSE_SHARE
    cdef Py_ssize_t place, count = space.reached.size if few else space.size
    costs, parents = np.empty(count), np.empty(count, np.int32)
    cdef double* cost = <double*>address(costs, "float64", count)
    cdef int32_t* parent = <int32_t*>address(parents, "int32", count)
    cdef Record record
    with nogil:
        for place in range(count):
            record = space.records[space.reached.items[place] if few else place]
            cost[place] = record.cost if record.stamp >= space.opened else INFINITY
            parent[place] = record.parent
    if not few:
        return None, costs, parents
    return np.array([space.reached.items[place] for place in range(count)], int), costs, parents
