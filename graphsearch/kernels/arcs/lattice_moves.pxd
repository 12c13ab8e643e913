# The arcs out of a cell of any lattice: the twin of adapters/grid/steps.py.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.sources cimport LINK, OWN_LIST, Cursor, LatticeArcs, Move


cdef inline void first_move(const LatticeArcs* arcs, int32_t cell, Cursor* arc) noexcept nogil:
    cdef int32_t low = 0, high = arcs.own_count, middle
    if arcs.kinds[cell] != OWN_LIST:
        low = arcs.own_count + arcs.kinds[cell]
    else:
        while high - low > 1:
            middle = (low + high) >> 1
            if arcs.own_cells[middle] <= cell:
                low = middle
            else:
                high = middle
    arc.rest, arc.end = arcs.first[low], arcs.first[low + (arcs.enterable[cell] != 0)]


cdef inline bint next_move(const LatticeArcs* arcs, Cursor* arc) noexcept nogil:
    cdef const Move* move
    cdef int32_t twin
    while arc.rest != arc.end:
        move = &arcs.moves[arc.rest]
        arc.rest += 1
        arc.head = arc.tail + move.jump
        if move.is_plain:
            arc.cost = move_cost(arcs, arc.tail, move) if arcs.enterable[arc.head] else INFINITY
        else:
            arc.rest += move.twins
            arc.cost = INFINITY
            for twin in range((move.twins + 1) * (arcs.enterable[arc.head] != 0)):
                arc.cost = min(arc.cost, move_or_link_cost(arcs, arc.tail, move + twin))
        if arc.cost < INFINITY:
            return True
    return False


cdef inline double move_or_link_cost(const LatticeArcs* arcs, int32_t cell, const Move* move) \
        noexcept nogil:
    if move.column == LINK:
        return 1 if arcs.hops else move.length
    return move_cost(arcs, cell, move)


cdef inline double move_cost(const LatticeArcs* arcs, int32_t cell, const Move* move) \
        noexcept nogil:
    """Return infinity if the corner rule or the move costs forbid the move."""
    cdef int32_t side, walls = 0, other = cell + move.jump
    cdef double length = move.length
    if move.side_count:
        for side in range(move.first_side, move.first_side + move.side_count):
            walls += arcs.open[cell + arcs.sides[side]] == 0
        if walls > arcs.walls_allowed:
            return INFINITY
    if arcs.move_costs != NULL:
        length = arcs.move_costs[(other if arcs.backward else cell) * arcs.move_count + move.column]
        if length == INFINITY:
            return INFINITY
    if arcs.costs == NULL:
        return 1 if arcs.hops else length
    if arcs.mean:
        return length * (0.5 * arcs.costs[cell] + 0.5 * arcs.costs[other])
    return length * arcs.costs[cell if arcs.backward else other]
