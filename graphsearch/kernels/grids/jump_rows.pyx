"""A grid as rows of bits, in which a jump point search scans 64 cells at a time."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.move_masks cimport MoveMasks
from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, zeroed

# The moves of `arrays.offsets.SQUARE`, clockwise from east: a neighbour here is 45 degrees away.
cdef int COMPASS[8]
COMPASS[:] = [0, 4, 1, 5, 2, 6, 3, 7]


cdef inline int turn_from(int move, int eighths) noexcept nogil:
    """Return the move that lies so many eighths of a turn from this one."""
    return COMPASS[(2 * (move & 3) + (move >> 2) + eighths) & 7]


cdef inline int turned(int move, int eighths) noexcept nogil:
    """Return the same as a bit."""
    return 1 << turn_from(move, eighths)


cdef uint8_t forced_turns(int move, int legal, bint cuts_corners) noexcept:
    """Return the moves from a cell whose ends the previous cell has no other way to, as cheap."""
    cdef int side, turns = 0
    cdef bint straight = move < 4
    for side in (-1, 1):
        if not cuts_corners:  # a wall has just ended at this side; diagonals force nothing
            if straight and legal & turned(move, 2 * side) and not legal & turned(move, 3 * side):
                turns |= turned(move, 2 * side) | turned(move, side)
        elif straight:  # a wall is beside us
            if not legal & turned(move, 2 * side):
                turns |= turned(move, side)
        elif not legal & turned(move, 3 * side):  # we have just cut its corner
            turns |= turned(move, 2 * side)
    return turns & legal


cdef uint8_t FORCED[2][8][256]
for rule in range(2):
    for made in range(8):
        for mask in range(256):
            FORCED[rule][made][mask] = forced_turns(made, mask, rule)


@cython.final
cdef class JumpRows:
    def __cinit__(self, lattice):
        self.graph = bind(lattice)
        if not self.graph.is_flat:
            raise ValueError("expected a flat grid")
        cdef size_t size = (self.graph.size // 64 + 1) * sizeof(Word)
        self.forced = FORCED[lattice.geometry.corner_cutting != "never"]
        for move in range(4):
            self.words[move] = <Word*>zeroed(size)
        if lattice.hidden is None and not lattice.closed:
            write_all(self)
            return
        if lattice.original is None:
            write_all(self)
        else:
            copy_words(self, jump_rows_of(lattice.original), size)
        mark_irregular(self, &(<MoveMasks?>self.graph.arrays[0]).altered)

    def __dealloc__(self):
        for move in range(4):
            free(self.words[move])
        free(self.irregular)

    cdef void write(self, int32_t row, int32_t column) noexcept nogil:
        # No move leaves the grid, so each line ends in a stop, whatever another thread edits.
        cdef int32_t height = self.graph.grid.height, width = self.graph.grid.width
        cdef uint8_t legal = self.graph.grid.moves[row * width + column]
        cdef uint64_t turn, stop
        cdef uint32_t place, bit
        cdef Word* word
        cdef int move
        for move in range(4):
            place = place_of(move, row, column, height, width)
            word, bit = &self.words[move][place >> 6], place & 63
            turn = forced_at(self, row * width + column, move) != 0
            stop = turn | (~legal >> move & 1)
            word.stop ^= ((word.stop >> bit & 1) ^ stop) << bit
            word.turn ^= ((word.turn >> bit & 1) ^ turn) << bit

    cdef uint8_t forced_near_filter(self, int32_t cell, int move) noexcept nogil:
        """Do as `forced_turns` does, but look at the other ways themselves, and not at walls."""
        cdef const GridArcs* grid = &self.graph.grid
        cdef int side, turns = 0
        cdef int32_t before = cell - grid.offset[move]
        if not grid.moves[cell] & turned(move, 4):  # then no path enters by this move
            return 0
        for side in range(-1, 2, 2):
            if move < 4:
                if not can_go(grid, before, turn_from(move, side), move):
                    turns |= turned(move, side)
                if not grid.moves[before] & turned(move, side):
                    turns |= turned(move, 2 * side)
                if not grid.moves[before] & turned(move, 2 * side):
                    turns |= turned(move, 3 * side)
            else:
                if not can_go(grid, before, turn_from(move, side), turn_from(move, side)):
                    turns |= turned(move, 2 * side)
                if not grid.moves[before] & turned(move, side):
                    turns |= turned(move, 3 * side)
        return turns & grid.moves[cell]


cdef inline bint can_go(const GridArcs* grid, int32_t cell, int first, int second) noexcept nogil:
    return grid.moves[cell] >> first & 1 and grid.moves[cell + grid.offset[first]] >> second & 1


cdef JumpRows jump_rows_of(object lattice):
    """Return the lattice's bits, which are made once, and then written again where it is edited."""
    cdef KernelGraph graph = bind(lattice)
    cdef JumpRows rows = lattice.tables.get("jump rows")
    cdef int32_t cell
    if rows is None:
        rows = lattice.tables["jump rows"] = JumpRows(lattice)
    cdef IntList* altered = &(<MoveMasks?>rows.graph.arrays[0]).altered
    if rows.irregular == NULL:
        for cell in altered.items[:altered.size]:
            rows.write(cell // graph.grid.width, cell % graph.grid.width)
        altered.size = 0
    return rows


cdef int write_all(JumpRows rows) except -1:
    cdef int32_t top, row, column, height = rows.graph.grid.height
    cdef int64_t work = 0
    for top in range(0, height, 64):  # in bands, so that both layouts stay in the cache
        for column in range(rows.graph.grid.width):
            poll_interrupts(&work, 64)
            for row in range(top, top + min(64, height - top)):
                rows.write(row, column)
    return 0


cdef int copy_words(JumpRows rows, JumpRows original, size_t size) except -1:
    if original.graph.size != rows.graph.size or original.graph.shape[0] != rows.graph.shape[0]:
        raise ValueError("the lattice belongs to another grid")
    for move in range(4):
        memcpy(rows.words[move], original.words[move], size)
    return 0


cdef int mark_irregular(JumpRows rows, const IntList* altered) except -1:
    """Mark the cells near one whose moves a filter has changed, and write their bits again.

    Which turns can be skipped follows from the walls in the 3 by 3 cells round a path. A filter
    leaves moves that no walls would, so wherever it touches those cells, that table is no use.
    """
    cdef int32_t cell, row, column, height = rows.graph.grid.height, width = rows.graph.grid.width
    rows.irregular = <uint8_t*>zeroed(rows.graph.size)
    for cell in altered.items[:altered.size]:
        for row in range(max(cell // width - 1, 0), min(cell // width + 2, height)):
            for column in range(max(cell % width - 1, 0), min(cell % width + 2, width)):
                if not rows.irregular[row * width + column]:
                    rows.irregular[row * width + column] = True
                    rows.write(row, column)
    return 0
