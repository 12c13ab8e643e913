# The kernels' graph interface: step through a node's arcs with a cursor. A search that is
# written for the fused type `Arcs` is compiled once for grids and once for compressed rows.

from libc.stdint cimport int32_t, uint8_t

from graphsearch.kernels.intrinsics cimport lowest_bit


cdef struct GridArcs:
    const uint8_t* moves
    const double* costs  # NULL when every cell costs 1
    int32_t height, width
    int32_t offset[8]
    double length[8]
    bint backward  # then a move pays for the cell that it leaves


cdef struct SparseArcs:
    const int32_t* first
    const int32_t* heads
    const double* costs
    const double* coordinates  # may be NULL


ctypedef fused Arcs:
    GridArcs
    SparseArcs


cdef struct Cursor:
    int32_t tail
    int32_t rest  # on a grid the moves not yet tried, as bits; in rows the next arc
    int32_t end
    int32_t head  # this and `cost` describe the arc that `advance` stepped to
    double cost


cdef inline Cursor arcs_from(const Arcs* arcs, int32_t node) noexcept nogil:
    if Arcs is GridArcs:
        return Cursor(node, arcs.moves[node], 0, -1, 0)
    else:
        return Cursor(node, arcs.first[node], arcs.first[node + 1], -1, 0)


cdef inline int32_t degree(const Arcs* arcs, int32_t node) noexcept nogil:
    """Bound the number of the node's arcs."""
    if Arcs is GridArcs:
        return 8
    else:
        return arcs.first[node + 1] - arcs.first[node]


cdef inline bint advance(const Arcs* arcs, Cursor* arc) noexcept nogil:
    cdef int move
    if arc.rest == arc.end:
        return False
    if Arcs is GridArcs:
        move = lowest_bit(arc.rest)
        arc.rest &= arc.rest - 1
        arc.head = arc.tail + arcs.offset[move]
        arc.cost = arcs.length[move]
        if arcs.costs != NULL:
            arc.cost *= arcs.costs[arc.tail if arcs.backward else arc.head]
    else:
        arc.head = arcs.heads[arc.rest]
        arc.cost = arcs.costs[arc.rest]
        arc.rest += 1
    return True


cdef inline double cost_along(
    const Arcs* arcs, const int32_t* path, Py_ssize_t length
) noexcept nogil:
    """Add up a path from left to right, by the first and so cheapest arc of each step."""
    cdef double total = 0
    cdef Cursor arc
    cdef Py_ssize_t step
    for step in range(1, length):
        arc = arcs_from(arcs, path[step - 1])
        while advance(arcs, &arc) and arc.head != path[step]:
            pass
        total += arc.cost
    return total
