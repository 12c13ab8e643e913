# The sources of arcs, as the plain data that `cursor.pxd` steps through.

from libc.stdint cimport int32_t, uint8_t, uint16_t

cdef enum:
    MAX_AXES = 16
    LINK = -1  # in place of a move's column
    OWN_LIST = 65535  # in place of the kind of a cell that has a link or an avoided arc


cdef struct GridArcs:  # a plane of squares, with the legal moves of each cell as bits
    const uint8_t* moves
    const double* costs  # NULL when every cell costs 1
    int32_t height, width
    int32_t down[8]
    int32_t right[8]
    int32_t offset[8]
    double length[8]
    bint backward  # then a move pays for the cell that it leaves


cdef struct Move:  # as in arrays/geometry.py
    double length
    double least_length  # the same, or 0 if it is not plain
    int32_t jump, column
    int32_t first_side, side_count
    int32_t twins  # how many of the moves after this one end at the same cell
    bint is_plain  # whether it has no twins, and its cell has no list of its own


cdef struct LatticeArcs:  # any other lattice, with a list of moves for each kind of cell
    const uint16_t* kinds
    const int32_t* first  # where each list begins in `moves`; those of `own_cells` come first
    const Move* moves
    const int32_t* sides
    const int32_t* own_cells  # in rising order
    int32_t own_count
    const uint8_t* open
    const uint8_t* enterable  # open, and not avoided
    const double* costs  # NULL when every cell costs 1
    const double* move_costs  # may be NULL
    Py_ssize_t move_count
    int walls_allowed, axes
    bint backward, mean, hops, has_sides
    int32_t shape[MAX_AXES]
    int32_t lines[9]  # the jumps to the stretches of memory that hold most cells' neighbours
    int line_count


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
    # Its `read`. A search of objects never lets go of the GIL, so this need not ask for it.
    int (*read)(void* reader, void* cursor) except -1 nogil
    Arc* row
    bint lazy  # whether the reader gives one arc at a time
    bint keeps_labels  # whether the reader keeps the label of each arc that the search follows


cdef struct Cursor:
    int32_t tail
    int32_t rest  # on a flat grid the moves not yet tried, as bits; elsewhere the next arc
    int32_t end
    int32_t head  # from here on, the arc that `advance` stepped to
    int32_t move  # on a flat grid
    double cost
