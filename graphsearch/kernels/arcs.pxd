# The kernels' graph interface: step through a node's arcs with a cursor. A search that is
# written for the fused type `Arcs` is compiled once for grids and once for compressed rows.

from libc.stdint cimport int32_t, uint8_t

from graphsearch.kernels.buckets cimport Buckets
from graphsearch.kernels.intrinsics cimport lowest_bit, prefetch
from graphsearch.kernels.workspace cimport Record


cdef struct GridArcs:
    const uint8_t* moves
    const double* costs  # NULL when every cell costs 1
    int32_t height, width
    int32_t down[8]
    int32_t right[8]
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
    int32_t head  # from here on, the arc that `advance` stepped to
    int32_t move  # on a grid
    double cost


cdef inline Cursor arcs_from(const Arcs* arcs, int32_t node) noexcept nogil:
    if Arcs is GridArcs:
        return Cursor(node, arcs.moves[node], 0, -1, 0, 0)
    else:
        return Cursor(node, arcs.first[node], arcs.first[node + 1], -1, 0, 0)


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
        arc.move = move = lowest_bit(arc.rest)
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


cdef inline void look_ahead(const Arcs* arcs, const Buckets* queue, const Record* records) \
        noexcept nogil:
    """Start loading what the bucket's next nodes will need: memory is what a sweep waits for."""
    cdef const int32_t* upcoming = queue.bucket.items + queue.taken
    cdef Py_ssize_t count = queue.bucket.size - queue.taken
    cdef Py_ssize_t cell
    cdef int32_t arc, row, side
    if Arcs is GridArcs:
        if count > 6:
            prefetch(&arcs.moves[upcoming[6]])
            for row in range(-1, 2):
                for side in range(-1, 2, 2):  # three cells in a row often span two cache lines
                    cell = <Py_ssize_t>upcoming[6] + row * arcs.width + side
                    prefetch(records + cell)
                    if arcs.costs != NULL:
                        prefetch(arcs.costs + cell)
    else:  # in three stages, since each address is read from the one before
        if count > 12:
            prefetch(&arcs.first[upcoming[12]])
            prefetch(&records[upcoming[12]])
        if count > 7:
            arc = arcs.first[upcoming[7]]
            prefetch(&arcs.heads[arc])
            prefetch(&arcs.costs[arc])
        if count > 3 and degree(arcs, upcoming[3]):
            prefetch(&records[arcs.heads[arcs.first[upcoming[3]]]])
            prefetch(&records[arcs.heads[arcs.first[upcoming[3] + 1] - 1]])


cdef inline Cursor arc_between(const Arcs* arcs, int32_t tail, int32_t head) noexcept nogil:
    """Find the first arc from one node to the other, which is the cheapest."""
    cdef Cursor arc = arcs_from(arcs, tail)
    while advance(arcs, &arc) and arc.head != head:
        pass
    return arc


cdef inline double cost_along(
    const Arcs* arcs, const int32_t* path, Py_ssize_t length
) noexcept nogil:
    """Add up a path from left to right."""
    cdef double total = 0
    cdef Py_ssize_t step
    for step in range(1, length):
        total += arc_between(arcs, path[step - 1], path[step]).cost
    return total
