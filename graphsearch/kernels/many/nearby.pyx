"""The goals near each of many starts, nearest first, by Dijkstra's search of arrays."""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.many.goal_columns cimport first_column, next_column, note_columns
from graphsearch.kernels.support.heap cimport least_node, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport (
    IntList, address, append, as_array, release_list, resized,
)
from graphsearch.kernels.support.workspace cimport Record, Workspace, is_reached


cdef struct Answer:
    IntList counts  # for each start
    IntList columns
    double* costs  # with as much room as `columns`


cdef inline int add(Answer* answer, int32_t column, double cost) except -1 nogil:
    cdef Py_ssize_t room = answer.columns.capacity
    append(&answer.columns, column)
    if answer.columns.capacity != room:
        answer.costs = <double*>resized(answer.costs, answer.columns.capacity * sizeof(double))
    answer.costs[answer.columns.size - 1] = cost
    return 0


cdef inline void prefetch_neighbours(
    const SparseArcs* arcs, const Record* records, int32_t node
) noexcept nogil:
    cdef int32_t first = arcs.first[node], end = arcs.first[node + 1]
    if first < end:
        prefetch(&records[arcs.heads[first]])
        prefetch(&records[arcs.heads[end - 1]])


cdef int search(
    const ArrayArcs* arcs, Workspace space, Workspace index, int32_t start, double max_cost,
    int64_t wanted, Answer* answer,
) except -1 nogil:
    """Add so many of the start's goals to the answer. With no `index`, every node is a goal."""
    cdef Record* records = space.records
    cdef Cursor arc
    cdef int32_t node, column
    cdef double so_far, total
    records[start] = Record(0, -1, space.opened)
    push(&space.heap, 0, 0, start)
    while wanted and space.heap.size:
        node = pop(&space.heap)
        if records[node].stamp == space.closed:
            continue
        if ArrayArcs is SparseArcs:
            if space.heap.size:
                prefetch_neighbours(arcs, records, least_node(&space.heap))
        so_far, records[node].stamp = records[node].cost, space.closed
        column = node if index is None else first_column(index, node)
        while wanted and column >= 0:
            add(answer, column, so_far)
            column, wanted = -1 if index is None else next_column(index, column), wanted - 1
        arcs_from(arcs, node, &arc)
        poll_interrupts(&space.work, 2 * work_in(arcs, &arc))
        while wanted and advance(arcs, &arc):
            total = so_far + arc.cost
            if total <= max_cost:
                if not is_reached(space, arc.head) or total < records[arc.head].cost:
                    records[arc.head] = Record(total, node, space.opened)
                    push(&space.heap, total, 0, arc.head)
                    if ArrayArcs is SparseArcs:
                        prefetch(&arcs.heads[arcs.first[arc.head]])
                        prefetch(&arcs.costs[arcs.first[arc.head]])
    return 0


def nearby(arrays, starts, goals, double max_cost, int64_t k):
    """Return how many goals each start has, and then the column and the cost of each in turn.

    With `goals` None, a column is a node's number.
    """
    import numpy

    cdef KernelGraph graph = bind(arrays)
    cdef IntList roots = IntList(NULL, 0, 0), ends = roots
    cdef Answer answer = Answer(roots, roots, NULL)
    cdef Workspace space = graph.borrow(), index = None if goals is None else graph.borrow()
    cdef Py_ssize_t before
    cdef int32_t start
    try:
        graph.number_each(starts, &roots)
        if index is not None:
            graph.number_each(goals, &ends)
            note_columns(index, &ends)
            k = min(k, ends.size)
        with nogil:
            for start in roots.items[:roots.size]:
                before = answer.columns.size
                space.begin()
                if graph.is_flat:
                    search(&graph.grid, space, index, start, max_cost, k, &answer)
                elif graph.axes:
                    search(&graph.lattice, space, index, start, max_cost, k, &answer)
                else:
                    search(&graph.sparse, space, index, start, max_cost, k, &answer)
                append(&answer.counts, answer.columns.size - before)
        costs = numpy.empty(answer.columns.size)
        if answer.columns.size:
            memcpy(address(costs, "float64", costs.size), answer.costs, costs.nbytes)
        return as_array(&answer.counts), as_array(&answer.columns), costs
    finally:
        free(answer.costs)
        release_list(&answer.counts)
        release_list(&answer.columns)
        release_list(&roots)
        release_list(&ends)
        graph.give_back(space)
        if index is not None:
            graph.give_back(index)
