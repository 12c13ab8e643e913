# The three sources of arcs, as the plain data that `cursor.pxd` steps through.

from libc.stdint cimport int32_t, uint8_t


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
    bint masked  # whether either of the next two is there
    const uint8_t* hidden  # true of each node that no arc may enter
    const uint8_t* closed  # true of each arc that may not be taken


cdef struct Arc:  # one that was read from Python objects
    double cost
    int32_t head
    uint8_t is_float
    uint8_t is_first_sight  # whether the head got its number, and so its spelling, from this arc


cdef struct ObjectArcs:
    void* reader  # the `Reader` that owns this struct, and fills the row
    Arc* row
    bint lazy  # whether the reader gives one arc at a time


cdef struct Cursor:
    int32_t tail
    int32_t rest  # on a grid the moves not yet tried, as bits; elsewhere the next arc
    int32_t end
    int32_t head  # from here on, the arc that `advance` stepped to
    int32_t move  # on a grid
    double cost
