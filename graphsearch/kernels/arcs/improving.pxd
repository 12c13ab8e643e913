# For the searches in buckets: follow each arc out of a node that lowers the cost of its head.
#
# On a lattice few of a cell's many moves do. Finding those in one pass with no branch, and holding
# only them to the corner rule, is twice as fast as stepping through them all.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from
from graphsearch.kernels.arcs.lattice_moves cimport next_move
from graphsearch.kernels.arcs.sources cimport Cursor, LatticeArcs, Move
from graphsearch.kernels.support.intrinsics cimport lowest_bit
from graphsearch.kernels.support.workspace cimport Record


cdef struct Candidates:
    uint64_t moves  # as bits, counted from `first`
    int32_t first, unseen, end
    double own, share  # for its length, a move pays `own` plus this share of the next cell's cost
    const double* costs
    bint is_exact  # whether that is all there is to a plain move: no wall is near, for one


cdef inline int improving_from(const ArrayArcs* arcs, int32_t node, Cursor* arc, Candidates* left) \
        except -1 nogil:
    arcs_from(arcs, node, arc)
    if ArrayArcs is LatticeArcs:
        left[0] = Candidates(0, arc.rest, arc.rest, arc.end, 1, 0, arcs.costs, True)
        if arcs.hops or arcs.move_costs != NULL:
            left.own, left.costs, left.is_exact = 0, NULL, False
        elif arcs.costs != NULL:
            left.share = 0.5 if arcs.mean else 0 if arcs.backward else 1
            left.own = (1 - left.share) * arcs.costs[node]
    return 0


cdef inline bint next_improving(
    const ArrayArcs* arcs, Cursor* arc, Candidates* left, const Record* records, uint32_t opened,
    double so_far,
) except -1 nogil:
    """Step to the next arc that may improve on its head's record."""
    cdef const Move* move
    if ArrayArcs is not LatticeArcs:
        return advance(arcs, arc)
    else:
        while left.moves or left.unseen < left.end:
            if not left.moves:
                sift(arcs, arc.tail, left, records, opened, so_far)
                continue
            arc.rest = left.first + lowest_bit(left.moves)
            left.moves &= left.moves - 1
            move = &arcs.moves[arc.rest]
            if left.is_exact and move.is_plain:
                arc.head = arc.tail + move.jump
                arc.cost = least_cost(left, move, arc.head)
                return True
            arc.end = arc.rest + 1 + move.twins
            if next_move(arcs, arc):
                return True
        return False


cdef inline double least_cost(const Candidates* left, const Move* move, Py_ssize_t head) \
        noexcept nogil:
    if left.costs == NULL:
        return move.least_length * left.own
    return move.least_length * (left.own + left.share * left.costs[head])


cdef inline void sift(
    const LatticeArcs* arcs, int32_t cell, Candidates* left, const Record* records,
    uint32_t opened, double so_far,
) noexcept nogil:
    """Of the next 64 moves, mark each that at its least cost would be the best way yet."""
    left.first, left.unseen = left.unseen, min(left.unseen + 64, left.end)
    cdef const Move* move = arcs.moves + left.unseen
    cdef const Move* first = arcs.moves + left.first
    cdef uint64_t moves = 0
    cdef uint8_t is_better, is_clear = True
    cdef Py_ssize_t head
    while move != first:
        move -= 1
        head = <Py_ssize_t>cell + move.jump
        is_better = so_far + least_cost(left, move, head) < records[head].cost
        moves = 2 * moves + ((is_better | (records[head].stamp < opened)) & arcs.enterable[head])
        is_clear &= arcs.enterable[head]
    # The cells at a move's corners are the ends of moves before it.
    left.moves, left.is_exact = moves, left.is_exact & (is_clear | (not arcs.has_sides))
