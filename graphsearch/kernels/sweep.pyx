# cython: cdivision=True
"""Dijkstra's search in buckets: to every node, to a list of targets, or guided across a grid."""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs cimport (
    Arcs, Cursor, GridArcs, advance, arcs_from, degree, look_ahead,
)
from graphsearch.kernels.arrays cimport address, as_array
from graphsearch.kernels.bound cimport Bound, bind
from graphsearch.kernels.buckets cimport EMPTY, Buckets, put, reset, take
from graphsearch.kernels.guide cimport Point, octile, point_of
from graphsearch.kernels.interrupts cimport spend
from graphsearch.kernels.router cimport Router
from graphsearch.kernels.workspace cimport Record, Workspace, cost_at, improve, reach

import numpy as np

# Below this share of the graph, listing the nodes reached beats filling whole arrays.
cdef Py_ssize_t SPARSE_SHARE = 64


cdef int settle(
    const Arcs* arcs, Workspace space, double max_cost, const int32_t* targets, Py_ssize_t count
) except -1 nogil:
    """Expand nodes until each target's cost is final; with `targets` NULL, until none is left."""
    cdef Record* records = space.records
    cdef Buckets* queue = &space.buckets
    cdef Cursor arc
    cdef int32_t node
    cdef double so_far, total
    while True:
        node = take(queue, False)
        if node == EMPTY:
            return 0
        look_ahead(arcs, queue, records)
        if records[node].stamp == space.closed:
            continue
        if targets != NULL:
            while count and cost_at(space, targets[count - 1]) <= queue.floor:
                count -= 1
            if not count:
                return 0
        so_far, records[node].stamp = records[node].cost, space.closed
        space.expanded += 1
        spend(&space.work, 4 + degree(arcs, node))
        arc = arcs_from(arcs, node)
        while advance(arcs, &arc):
            total = so_far + arc.cost
            if total <= max_cost and improve(space, arc.head, node, total):
                put(queue, total, arc.head)


cdef int sweep(
    Bound graph, Workspace space, bint backward, double max_cost, const int32_t* targets,
    Py_ssize_t count,
) except -1 nogil:
    """Search from the nodes that the workspace has reached."""
    cdef GridArcs grid = graph.grid
    cdef Py_ssize_t place
    grid.backward = backward
    reset(&space.buckets, graph.bucket_width)
    for place in range(space.reached.size):
        put(&space.buckets, 0, space.reached.items[place])
    if graph.is_grid:
        return settle(&grid, space, max_cost, targets, count)
    return settle(&graph.sparse, space, max_cost, targets, count)


cdef Bound facing(view, bint backward):
    return bind(view.reverse() if backward and not bind(view).is_grid else view)


def distances(view, list starts, double max_cost, bint backward, bint listed=False):
    """Return `(nodes, costs, parents)` as arrays, with `nodes` in order of discovery.

    Unless they are to be `listed`, `nodes` may be None: the others then cover every node.
    """
    cdef Bound graph = facing(view, backward)
    cdef Workspace space = graph.borrow()
    try:
        for start in starts:
            reach(space, graph.node(start), -1, 0)
        with nogil:
            sweep(graph, space, backward, max_cost, NULL, 0)
        return collect(space, listed or space.reached.size < space.size // SPARSE_SHARE)
    finally:
        graph.give_back(space)


cdef tuple collect(Workspace space, bint few):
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
    return as_array(&space.reached), costs, parents


def matrix(view, starts, targets, bint backward):
    """Return the cost from each start to each target, both arrays of node numbers."""
    cdef Bound graph = facing(view, backward)
    cdef const int32_t* start = graph.nodes(starts)
    cdef const int32_t* target = graph.nodes(targets)
    cdef Py_ssize_t row, column, rows = len(starts), columns = len(targets)
    costs = np.empty((rows, columns))
    cdef double* cost = <double*>address(costs, "float64", rows * columns)
    cdef Workspace space = graph.borrow()
    try:
        with nogil:
            for row in range(rows):
                space.begin()
                reach(space, start[row], -1, 0)
                sweep(graph, space, backward, INFINITY, target, columns)
                for column in range(columns):
                    cost[row * columns + column] = cost_at(space, target[column])
        return costs
    finally:
        graph.give_back(space)


@cython.final
cdef class GuidedSweep(Router):
    """A* in buckets, for any grid."""

    cdef double least
    cdef bint diagonals, uniform

    def __cinit__(self, view):
        if not self.graph.is_grid:
            raise ValueError("expected a grid")
        self.least, self.diagonals = view.least, view.diagonals
        self.uniform = view.least == view.greatest

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const GridArcs* arcs = &self.graph.grid
        cdef Record* records = space.records
        cdef Buckets* queue = &space.buckets
        cdef Point end = point_of(arcs, goal), here
        cdef Cursor arc
        cdef int32_t node
        cdef double so_far, total, down, across, steps
        reset(queue, self.graph.bucket_width)
        reach(space, start, -1, 0)
        put(queue, 0, start)
        while space.expanded <= space.max_expansions:
            # On uniform ground many nodes tie, and the newest runs straight to the goal.
            node = take(queue, self.uniform)
            if not self.uniform:
                look_ahead(arcs, queue, records)
            if cost_at(space, goal) <= queue.floor:
                break
            if records[node].stamp == space.closed:
                continue
            so_far, records[node].stamp = records[node].cost, space.closed
            space.expanded += 1
            spend(&space.work, 12)
            here = point_of(arcs, node)
            arc = arcs_from(arcs, node)
            while advance(arcs, &arc):
                total = so_far + arc.cost
                if improve(space, arc.head, node, total):
                    down = fabs(here.x + arcs.down[arc.move] - end.x)
                    across = fabs(here.y + arcs.right[arc.move] - end.y)
                    steps = octile(down, across) if self.diagonals else down + across
                    put(queue, total + self.least * steps, arc.head)
        if cost_at(space, goal) == INFINITY:
            return INFINITY
        space.trace(goal)
        return self.graph.cost_of(&space.path)
