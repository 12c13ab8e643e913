"""The subgoal graph of a uniform flat grid (Uras, Koenig and Hernández, 2013).

A shortest path need only turn at the corners of walls, which are the subgoals. Between two turns
it makes a *leg*: an outer move some number of times, and then an inner one. With eight moves
those are a diagonal and a straight move, and with four a move up or down and one across.
"""

cimport cython
from libc.stdlib cimport abs, free

from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.grids.whole_costs cimport DIAGONAL, STRAIGHT
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport (
    address, append, as_array, extend, release_list, zeroed,
)

cdef enum:
    EAST, SOUTH, WEST, NORTH, SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST

MAX_SIDE = 2**14  # so that a run fits its 16 bits, and whole costs rank paths rightly


def corner_cells(lattice):
    """Return the numbers of the cells at which a shortest path may have to turn."""
    import numpy

    height, width = lattice.shape
    framed, turns = numpy.pad(lattice.open, 1), numpy.zeros(lattice.shape, bool)
    cuts_corners = lattice.geometry.moves == 8 and lattice.geometry.corner_cutting != "never"
    for row, column in ((0, 0), (0, 2), (2, 0), (2, 2)):
        across = framed[row:row + height, column:column + width]
        one, other = framed[row:row + height, 1:-1], framed[1:-1, column:column + width]
        turns |= across & ~(one & other) if cuts_corners else ~across & one & other
    return numpy.flatnonzero(turns & lattice.open).astype("int32")


@cython.final
cdef class Subgoals:
    def __cinit__(self, lattice):
        self.graph = bind(lattice)
        if not self.graph.is_flat or max(lattice.shape) > MAX_SIDE:
            raise ValueError("expected a smaller flat grid")
        self.diagonals = lattice.geometry.moves == 8
        self.straight = STRAIGHT if self.diagonals else 1
        self.diagonal = DIAGONAL if self.diagonals else 1
        self.array = corner_cells(lattice)
        self.count = len(self.array)
        self.cells = <const int32_t*>address(self.array, "int32", self.count)
        self.numbers = <int32_t*>zeroed(self.graph.size * sizeof(int32_t))
        self.runs = <uint16_t*>zeroed(self.graph.size * 8 * sizeof(uint16_t))
        cdef int32_t number
        for number in range(self.count):
            self.numbers[self.cells[number]] = number + 1
        for move in range(8 if self.diagonals else 4):
            self.measure_runs(move)

    def __dealloc__(self):
        free(self.numbers)
        free(self.runs)

    cdef int measure_runs(self, int move) except -1:
        cdef const GridArcs* grid = &self.graph.grid
        cdef Py_ssize_t place, cell, size = self.graph.size, offset = grid.offset[move]
        cdef int64_t work = 0
        for place in range(size):
            poll_interrupts(&work, 1)
            cell = size - 1 - place if offset > 0 else place  # so that the next cell is done
            if grid.moves[cell] >> move & 1:
                self.runs[8 * cell + move] = (
                    3 if self.numbers[cell + offset] else self.runs[8 * (cell + offset) + move] + 2
                )
        return 0

    cdef int look_round(self, int32_t cell, IntList* seen, int64_t* work) except -1 nogil:
        """List each subgoal that a leg reaches with no wall or subgoal between the two.

        That is, none in the parallelogram which the leg spans. Append a `Sighting` for each.
        """
        cdef const int32_t* offset = self.graph.grid.offset
        cdef const uint16_t* runs = self.runs
        cdef int32_t run, step, here, side, free_steps
        cdef int32_t inner[2]
        cdef int32_t room[2]
        cdef int move
        for move in range(8 if self.diagonals else 4):
            run = runs[8 * <Py_ssize_t>cell + move]
            if run & 1:
                here = cell + (run >> 1) * offset[move]
                self.note(seen, here, (run >> 1) * (move >= 4), (run >> 1) * (move < 4))
            if move >= 4:
                inner[0], inner[1] = move - 4, (move - 3) & 3
            elif not self.diagonals and (move == SOUTH or move == NORTH):
                inner[0], inner[1] = EAST, WEST
            else:
                continue
            for side in range(2):
                room[side] = free_length(runs[8 * <Py_ssize_t>cell + inner[side]])
            free_steps, step, here = free_length(run), 0, cell
            while step < free_steps and (room[0] or room[1]):
                step, here = step + 1, here + offset[move]
                for side in range(2):
                    run = runs[8 * <Py_ssize_t>here + inner[side]]
                    if run >> 1 <= room[side]:
                        if run & 1:
                            self.note(seen, here + (run >> 1) * offset[inner[side]], step, run >> 1)
                        room[side] = free_length(run)
            poll_interrupts(work, 2 + step)
        return 0

    cdef int note(self, IntList* seen, int32_t cell, int32_t outer, int32_t inner) except -1 nogil:
        cdef Sighting sighting = Sighting(leg_cost(self, outer, inner), self.numbers[cell] - 1)
        return extend(seen, <const int32_t*>&sighting, sizeof(Sighting) // 4)

    cdef const Sighting* ways_in(self, int32_t cell, IntList* seen, int64_t* work) \
            except? NULL nogil:
        """List the subgoals at which a path from the cell may first turn."""
        seen.size = 0
        if self.numbers[cell]:
            self.note(seen, cell, 0, 0)
        else:
            self.look_round(cell, seen, work)
        return <const Sighting*>seen.items

    cdef Leg leg(self, int32_t start, int32_t end) noexcept nogil:
        """Return the leg from one cell to another, whatever lies between."""
        cdef int32_t width = self.graph.grid.width
        cdef int32_t down = end // width - start // width, right = end % width - start % width
        cdef int across = EAST if right > 0 else WEST, along = SOUTH if down > 0 else NORTH
        if not self.diagonals:
            return Leg(along, across, abs(down), abs(right))
        return Leg(
            (SOUTH_EAST if right > 0 else SOUTH_WEST) if down > 0
            else NORTH_EAST if right > 0 else NORTH_WEST,
            across if abs(right) > abs(down) else along,
            min(abs(down), abs(right)),
            abs(abs(down) - abs(right)),
        )

    cdef bint is_clear(self, int32_t start, Leg leg) noexcept nogil:
        """Tell whether a leg meets no wall, nor a subgoal before the end of either part."""
        cdef Py_ssize_t turn = start + leg.outer_count * self.graph.grid.offset[leg.outer]
        return (
            self.runs[8 * <Py_ssize_t>start + leg.outer] >> 1 >= leg.outer_count
            and self.runs[8 * turn + leg.inner] >> 1 >= leg.inner_count
        )

    def rows(self, Py_ssize_t max_arcs):
        """Return the graph as compressed rows: `first`, `heads`, `costs`. None if it is larger."""
        cdef IntList seen = IntList(NULL, 0, 0), first = IntList(NULL, 0, 0)
        cdef int32_t number
        cdef int64_t work = 0
        try:
            append(&first, 0)
            for number in range(self.count):
                self.look_round(self.cells[number], &seen, &work)
                append(&first, count_of(&seen))
                if count_of(&seen) > max_arcs:
                    return None
            arcs = as_array(&seen).view([("cost", "f8"), ("subgoal", "i4"), ("padding", "i4")])
            return as_array(&first), arcs["subgoal"], arcs["cost"]
        finally:
            release_list(&seen)
            release_list(&first)


cdef inline int32_t free_length(int32_t run) noexcept nogil:
    return (run >> 1) - (run & 1)


cdef Subgoals subgoals_of(object lattice):
    """Return the subgoals of a lattice that is never edited. They are found once."""
    if "subgoals" not in lattice.tables:
        lattice.tables["subgoals"] = Subgoals(lattice)
    return <Subgoals?>lattice.tables["subgoals"]


def subgoal_rows(lattice, Py_ssize_t max_arcs):
    """Return `Subgoals.rows`, or None if the grid is too large for them."""
    return None if max(lattice.shape) > MAX_SIDE else subgoals_of(lattice).rows(max_arcs)


def subgoal_count(lattice):
    return subgoals_of(lattice).count
