"""Dijkstra's search in buckets, on arrays: to every node, or to a list of goals."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, work_in
from graphsearch.kernels.arcs.improving cimport Candidates, improving_from, next_improving
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.look_ahead cimport look_ahead_in_bucket
from graphsearch.kernels.arcs.opened_graph cimport OpenedGraph
from graphsearch.kernels.arcs.sources cimport Cursor, LatticeArcs
from graphsearch.kernels.searches.head_starts cimport HeadStarts
from graphsearch.kernels.support cimport results
from graphsearch.kernels.support.buckets cimport EMPTY, Buckets, put, reset, take
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport (
    IntList, address, as_array, release_list, reverse_list,
)
from graphsearch.kernels.support.workspace cimport (
    Record, Workspace, cost_at, improve, reach, tidy_bucket,
)


cdef bint settle(
    const ArrayArcs* arcs, Workspace space, const IntList* goals, double max_cost, int64_t max_work
) except -1 nogil:
    """Expand nodes until each goal's cost is final; with `goals` NULL, until none is left.

    Return false if that would take more work, in the units of `poll_interrupts`.
    """
    cdef Py_ssize_t count = 0 if goals == NULL else goals.size
    cdef int64_t work_before = space.work
    cdef Record* records = space.records
    cdef Buckets* queue = &space.buckets
    cdef Cursor arc
    cdef Candidates left
    cdef int32_t node
    cdef double so_far, total
    while True:
        node = take(queue, False)
        if node == EMPTY:
            return True
        if ArrayArcs is LatticeArcs:
            tidy_bucket(space)
        look_ahead_in_bucket(arcs, queue, records)
        if records[node].stamp == space.closed:
            continue
        if goals != NULL:
            while count and cost_at(space, goals.items[count - 1]) <= queue.floor:
                count -= 1
            if not count:
                return True
        so_far, records[node].stamp = records[node].cost, space.closed
        space.expanded += 1
        improving_from(arcs, node, &arc, &left)
        poll_interrupts(&space.work, work_in(arcs, &arc))
        if space.work - work_before > max_work:
            return False
        while next_improving(arcs, &arc, &left, records, space.opened, so_far):
            total = so_far + arc.cost
            if total <= max_cost and improve(space, arc.head, node, total):
                put(queue, total, arc.head)


cdef bint sweep(
    KernelGraph graph, Workspace space, const IntList* goals, double max_cost, int64_t max_work
) except -1 nogil:
    """Search from the nodes that the workspace has reached."""
    cdef Py_ssize_t place
    cdef int32_t node
    reset(&space.buckets, graph.bucket_width)
    for place in range(space.reached.size):
        node = space.reached.items[place]
        put(&space.buckets, space.records[node].cost, node)
    if graph.is_flat:
        return settle(&graph.grid, space, goals, max_cost, max_work)
    if graph.axes:
        return settle(&graph.lattice, space, goals, max_cost, max_work)
    return settle(&graph.sparse, space, goals, max_cost, max_work)


@cython.final
cdef class Sweep(OpenedGraph):
    """The lowest cost from the starts to every node within `max_cost`.

    It is not `finished`, and holds nothing, if it would take more than `max_work`.
    """

    cdef readonly bint finished

    def __init__(self, arrays, starts, start_costs, double max_cost, int64_t max_work=INT64_MAX):
        cdef HeadStarts head_starts = HeadStarts(starts, start_costs, len(starts))
        self.open_arrays(arrays, None)
        try:
            for place in range(len(starts)):
                reach(self.space, self.arrays.number(starts[place]), -1, head_starts.costs[place])
            with nogil:
                self.finished = sweep(self.arrays, self.space, NULL, max_cost, max_work)
        finally:
            if not self.finished:
                self.release()

    def in_dicts(self):
        import numpy

        cdef Workspace space = <Workspace?>self.space
        cdef Py_ssize_t place, count = space.reached.size
        costs = numpy.empty(count)
        cdef double* cost = <double*>address(costs, "float64", count)
        for place in range(count):
            cost[place] = space.records[space.reached.items[place]].cost
        # A stable sort is quick here, as the order of discovery is nearly right.
        nodes = as_array(&space.reached)[costs.argsort(kind="stable")]
        return self.costs_in_dicts(<const int32_t*>address(nodes, "int32", count), count, False)


def sweep_matrix(arrays, starts, goals):
    """Return the cost from each start to each goal."""
    import numpy

    cdef KernelGraph graph = bind(arrays)
    cdef IntList rows = IntList(NULL, 0, 0), columns = IntList(NULL, 0, 0)
    cdef Workspace space = graph.borrow()
    cdef Py_ssize_t row, column
    cdef double* cost
    try:
        graph.number_each(starts, &rows)
        graph.number_each(goals, &columns)
        costs = numpy.empty((rows.size, columns.size))
        cost = <double*>address(costs, "float64", rows.size * columns.size)
        with nogil:
            for row in range(rows.size if columns.size else 0):
                space.begin()
                reach(space, rows.items[row], -1, 0)
                sweep(graph, space, &columns, INFINITY, INT64_MAX)
                for column in range(columns.size):
                    cost[row * columns.size + column] = cost_at(space, columns.items[column])
        return costs
    finally:
        release_list(&rows)
        release_list(&columns)
        graph.give_back(space)


def sweep_routes(arrays, root, ends, bint backward, int64_t max_work=INT64_MAX):
    """Return a `Result` for the path from the root to each end, or `backward` from each end to it.

    None of the nodes is a wall. Return None if the search would take more than `max_work`.
    """
    cdef KernelGraph graph = bind(arrays), searched = bind(arrays.reverse()) if backward else graph
    cdef IntList numbers = IntList(NULL, 0, 0)
    cdef Workspace space = searched.borrow()
    cdef int32_t end
    cdef double cost
    cdef list outcomes = []
    cdef bint is_finished
    try:
        searched.number_each(ends, &numbers)
        reach(space, searched.number(root), -1, 0)
        with nogil:
            is_finished = sweep(searched, space, &numbers, INFINITY, max_work)
        if not is_finished:
            return None
        for end in numbers.items[:numbers.size]:
            if (cost := cost_at(space, end)) == INFINITY:
                outcomes.append(results.not_found(max(space.expanded, 1), False, None))
                continue
            space.trace(end)
            poll_interrupts(&space.work, space.path.size)
            if backward:  # a cost is added up from the start of its path
                reverse_list(&space.path)
                cost = graph.cost_of(&space.path)
            outcomes.append(graph.found(&space.path, cost, max(space.expanded, 1)))
        return outcomes
    finally:
        release_list(&numbers)
        searched.give_back(space)
