"""The legal moves from each cell of a flat grid, as a byte, kept up to date through edits."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memchr, memcpy

from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport address, append, release_list, zeroed

# The moves of `arrays.offsets.SQUARE`
cdef int32_t DOWN[8]
cdef int32_t RIGHT[8]
DOWN[:] = [0, 1, 0, -1, 1, 1, -1, -1]
RIGHT[:] = [1, 0, -1, 0, 1, -1, -1, 1]


cdef inline uint8_t legal_moves(
    const uint8_t* above, const uint8_t* here, const uint8_t* below, uint8_t open_sides
) noexcept nogil:
    """Apply the corner rule to the middle of three rows of three cells, with no branch."""
    cdef uint8_t east = here[1] != 0, south = below[0] != 0
    cdef uint8_t west = here[-1] != 0, north = above[0] != 0
    return (here[0] != 0) * (
        east | south << 1 | west << 2 | north << 3
        | ((below[1] != 0) & (<uint8_t>(east + south) >= open_sides)) << 4
        | ((below[-1] != 0) & (<uint8_t>(south + west) >= open_sides)) << 5
        | ((above[-1] != 0) & (<uint8_t>(west + north) >= open_sides)) << 6
        | ((above[1] != 0) & (<uint8_t>(north + east) >= open_sides)) << 7
    )


cdef inline uint8_t legal_at(MoveMasks grid, int32_t row, int32_t column) noexcept nogil:
    """Do the same for any cell. Past the border lie walls, so no move leaves the grid."""
    cdef const uint8_t* here = grid.open + row * grid.width + column
    cdef uint8_t near[3][3]
    cdef int32_t down, right
    if 0 < row < grid.height - 1 and 0 < column < grid.width - 1:
        return legal_moves(here - grid.width, here, here + grid.width, grid.open_sides)
    for down in range(-1, 2):
        for right in range(-1, 2):
            near[down + 1][right + 1] = (
                0 <= row + down < grid.height and 0 <= column + right < grid.width
                and here[down * grid.width + right]
            )
    return legal_moves(&near[0][1], &near[1][1], &near[2][1], grid.open_sides)


cdef int fill(MoveMasks grid) except -1:
    cdef uint8_t* masks = grid.masks
    cdef const uint8_t* is_open = grid.open
    cdef uint8_t open_sides = grid.open_sides
    cdef Py_ssize_t row, column, cell, width = grid.width
    cdef int64_t work = 0
    for row in range(grid.height):
        poll_interrupts(&work, width // 8)
        if 0 < row < grid.height - 1:
            for cell in range(row * width + 1, (row + 1) * width - 1):
                masks[cell] = legal_moves(
                    is_open + cell - width, is_open + cell, is_open + cell + width, open_sides
                )
            masks[row * width] = legal_at(grid, row, 0)
            masks[(row + 1) * width - 1] = legal_at(grid, row, width - 1)
        else:
            for column in range(width):
                masks[row * width + column] = legal_at(grid, row, column)
    return 0


@cython.final
cdef class MoveMasks:
    def __cinit__(self, lattice):
        geometry, self.open_array = lattice.geometry, lattice.open
        self.height, self.width = geometry.shape
        cdef int32_t size = geometry.shape[0] * geometry.shape[1]
        self.open = <const uint8_t*>address(self.open_array, "bool", size)
        self.open_sides = max(2 - geometry.walls_allowed, 0) if geometry.moves == 8 else 3
        self.masks = <uint8_t*>zeroed(size)
        cdef MoveMasks plain = unfiltered_masks(lattice.original)
        if plain is not None and plain.open == self.open and plain.height == self.height:
            memcpy(self.masks, plain.masks, size)
        else:
            fill(self)
        if lattice.hidden is not None or lattice.closed:
            self.filter(lattice.hidden, lattice.closed)

    def __dealloc__(self):
        free(self.masks)
        release_list(&self.altered)

    cdef int filter(self, object hidden, object closed) except -1:
        """Take out the moves into and out of hidden cells, and the closed ones."""
        cdef int32_t cell, head, move, size = self.height * self.width
        for cell, head in closed:
            if not 0 <= cell < size:
                raise IndexError(f"there is no cell number {cell}")
            for move in range(8):
                if head - cell == DOWN[move] * self.width + RIGHT[move]:
                    self.masks[cell] &= ~(1 << move)
            append(&self.altered, cell)
        if hidden is None:
            return 0
        cdef const uint8_t* first = <const uint8_t*>address(hidden, "bool", size)
        cdef const uint8_t* found = <const uint8_t*>memchr(first, True, size)
        while found != NULL:
            cell = found - first
            for move in range(8):
                if self.masks[cell] >> move & 1:
                    head = cell + DOWN[move] * self.width + RIGHT[move]
                    self.masks[head] &= ~(1 << (move ^ 2))  # the opposite move
                    append(&self.altered, head)
            self.masks[cell] = 0
            append(&self.altered, cell)
            found = <const uint8_t*>memchr(found + 1, True, size - cell - 1)
        return 0

    cdef int take_in(self, list edited) except -1:
        """Work out again the masks of the 3 by 3 cells round each that was opened or blocked."""
        cdef int32_t cell, row, column, width = self.width
        cdef uint8_t legal
        for cell in edited:
            for row in range(max(cell // width - 1, 0), min(cell // width + 2, self.height)):
                for column in range(max(cell % width - 1, 0), min(cell % width + 2, width)):
                    legal = legal_at(self, row, column)
                    if legal != self.masks[row * width + column]:
                        self.masks[row * width + column] = legal
                        append(&self.altered, row * width + column)
        return 0


cdef MoveMasks unfiltered_masks(object original):
    is_plain = original is not None and original.hidden is None and not original.closed
    return masks_of(original) if is_plain else None


cdef MoveMasks masks_of(object lattice):
    """Return the lattice's masks, which are made once."""
    tables = lattice.tables
    if "masks" not in tables:
        tables.setdefault("masks", MoveMasks(lattice))  # unless another thread was quicker
    return <MoveMasks?>tables["masks"]


cdef tuple bind_flat_grid(GridArcs* grid, object lattice):
    """Fill in the arcs, and return what they point into."""
    cdef MoveMasks masks = masks_of(lattice)
    costs, lengths = lattice.costs, lattice.geometry.lengths
    if (masks.height, masks.width) != lattice.open.shape:
        raise ValueError("the masks belong to another grid")
    grid.height, grid.width, grid.moves = masks.height, masks.width, masks.masks
    if costs is not None:
        grid.costs = <const double*>address(costs, "float64", grid.height * grid.width)
    grid.backward, grid.down, grid.right = lattice.backward, DOWN, RIGHT
    for move in range(len(lengths)):
        grid.offset[move] = DOWN[move] * grid.width + RIGHT[move]
        grid.length[move] = 1 if lattice.hops else lengths[move]
    return masks, costs
