from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph


cdef struct Word:  # 64 cells in a line
    uint64_t stop  # a straight run ends here: at a wall, or where a path may have to turn
    uint64_t turn  # the latter


cdef class JumpRows:
    cdef KernelGraph graph
    cdef Word* words[4]  # for each straight move, the cells in the order in which it passes them
    cdef uint8_t forced[8][256]  # by the move made and the cell's legal moves: the turns to try
    cdef uint8_t* irregular  # true of each cell near one that a filter has changed; may be NULL

    cdef void write(self, int32_t row, int32_t column) noexcept nogil
    cdef uint8_t forced_near_filter(self, int32_t cell, int move) noexcept nogil


cdef inline uint32_t place_of(
    int move, int32_t row, int32_t column, int32_t height, int32_t width
) noexcept nogil:
    """Return the cell's bit in the words of a straight move: east, south, west or north."""
    cdef uint32_t place = column * height + row if move & 1 else row * width + column
    return height * width - 1 - place if move & 2 else place


cdef inline uint8_t forced_at(JumpRows rows, int32_t cell, int move) noexcept nogil:
    """Return the turns that a path which enters the cell by this move must try."""
    if rows.irregular != NULL and rows.irregular[cell]:
        return rows.forced_near_filter(cell, move)
    return rows.forced[move][rows.graph.grid.moves[cell]]


cdef uint8_t forced_turns(int move, int legal, bint cuts_corners) noexcept
cdef JumpRows jump_rows_of(object lattice)
