# The components of a whole flat grid, in two passes over its rows. Every move there leads back too.

from libc.stdint cimport int32_t, int64_t, uint8_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph
from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.structure.components cimport root_of
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport lowest_bit
from graphsearch.kernels.support.memory cimport IntList, append, release_list, reserve

cdef enum:  # bits of a cell's legal moves
    EAST = 1
    WEST = 4
    NORTH = 8
    NORTH_WEST = 64
    NORTH_EAST = 128


cdef inline int32_t label_grid(KernelGraph graph, int32_t* labels, int64_t* work) except -1 nogil:
    """Number the components from 1 in the order of their first cells, and walls 0. Count them."""
    cdef IntList runs = IntList(NULL, 0, 0)  # a run is a stretch of a row; this holds its parent
    cdef int32_t row, run, count = 0
    cdef Py_ssize_t cell
    try:
        append(&runs, 0)
        for row in range(graph.grid.height):
            poll_interrupts(work, graph.grid.width)
            number_runs(graph, row, labels, &runs)
            join_to_row_above(&graph.grid, row, labels, runs.items)
        for run in range(1, runs.size):  # a parent has a lower number, and so has its label by now
            count += runs.items[run] == run
            runs.items[run] = count if runs.items[run] == run else runs.items[runs.items[run]]
        for cell in range(graph.size):
            labels[cell] = runs.items[labels[cell]]
        return count
    finally:
        release_list(&runs)


cdef inline int number_runs(KernelGraph graph, int32_t row, int32_t* labels, IntList* runs) \
        except -1 nogil:
    """Give each cell of the row its run, with no branch that scattered walls would mispredict."""
    cdef const uint8_t* moves = graph.grid.moves
    cdef const uint8_t* is_open = graph.open
    cdef const uint8_t* hidden = graph.hidden
    cdef int32_t cell, is_node, width = graph.grid.width, run = runs.size - 1
    if runs.size + width > runs.capacity:
        reserve(runs, 2 * runs.size + width)
    for cell in range(row * width, (row + 1) * width):
        is_node = (is_open[cell] != 0) & (hidden == NULL or hidden[cell] == 0)
        run += is_node & (moves[cell] & WEST == 0)
        labels[cell] = run * is_node
    for cell in range(runs.size, run + 1):
        runs.items[cell] = cell
    runs.size = run + 1
    return 0


cdef inline void join_to_row_above(
    const GridArcs* grid, int32_t row, const int32_t* labels, int32_t* parents
) noexcept nogil:
    cdef const uint8_t* moves = grid.moves
    cdef int32_t cell, one, other, upward, width = grid.width
    if not row:
        return
    for cell in range(row * width, (row + 1) * width):
        upward = moves[cell] & (NORTH | NORTH_WEST | NORTH_EAST)
        # Leave out the moves that can only join the same two runs as another does.
        if upward & NORTH:
            upward &= ~((moves[cell - width] & WEST) << 4 | (moves[cell - width] & EAST) << 7)
            upward &= ~((moves[cell] & moves[cell - width] & WEST) << 1 & moves[cell - 1])
        while upward:
            one = root_of(parents, labels[cell])
            other = root_of(parents, labels[cell + grid.offset[lowest_bit(upward)]])
            parents[max(one, other)] = min(one, other)
            upward &= upward - 1
