"""The subgoal graph of a uniform flat grid (Uras, Koenig and Hernández, 2013).

A shortest path need only turn at the corners of walls, which are the subgoals. Between two turns
it makes a *leg*: an outer move some number of times, and then an inner one. With eight moves
those are a diagonal and a straight move, and with four a move up or down and one across.

The graph joins subgoals that have nothing between them. A query enters it as jump point search
would: only at those subgoals round whose wall its first leg can turn, which are far fewer.
"""

cimport cython
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport abs, free

from graphsearch.kernels.arcs.kernel_graph cimport bind
from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.grids.jump_rows cimport forced_turns
from graphsearch.kernels.grids.whole_costs cimport DIAGONAL, STRAIGHT
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport (
    address, append, as_array, extend, release_list, zeroed,
)

cdef enum:
    EAST, SOUTH, WEST, NORTH, SOUTH_EAST, SOUTH_WEST, NORTH_WEST, NORTH_EAST
    AHEAD = 24  # how many cells of a run are fetched before they are read

MAX_SIDE = 2**14  # so that a run fits its 16 bits, and whole costs rank paths rightly


def corner_cells(lattice, cuts_corners):
    """Return the numbers of the cells at which a shortest path may have to turn."""
    import numpy

    height, width = lattice.shape
    framed, turns = numpy.pad(lattice.open, 1), numpy.zeros(lattice.shape, bool)
    for row, column in ((0, 0), (0, 2), (2, 0), (2, 2)):
        across = framed[row:row + height, column:column + width]
        one, other = framed[row:row + height, 1:-1], framed[1:-1, column:column + width]
        turns |= across & ~(one & other) if cuts_corners else ~across & one & other
    return numpy.flatnonzero(turns & lattice.open).astype("int32")


@cython.final
cdef class Subgoals:
    def __cinit__(self, lattice, bint for_joining):
        self.graph, self.for_joining = bind(lattice), for_joining
        if not self.graph.is_flat or max(lattice.shape) > MAX_SIDE:
            raise ValueError("expected a smaller flat grid")
        self.diagonals = lattice.geometry.moves == 8
        self.cuts_corners = self.diagonals and lattice.geometry.corner_cutting != "never"
        self.straight = STRAIGHT if self.diagonals else 1
        self.diagonal = DIAGONAL if self.diagonals else 1
        self.array = corner_cells(lattice, self.cuts_corners)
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

    cdef bint is_stop(self, Py_ssize_t cell, int move) noexcept:
        """Tell whether a run that enters this subgoal by the move ends there."""
        cdef const GridArcs* grid = &self.graph.grid
        if self.for_joining:
            return True
        if self.diagonals:
            return forced_turns(move, grid.moves[cell], self.cuts_corners) != 0
        cdef int opened = grid.moves[cell] & ~grid.moves[cell - grid.offset[move]]
        return (move == EAST or move == WEST) and opened & (1 << SOUTH | 1 << NORTH) != 0

    cdef int measure_runs(self, int move) except -1:
        cdef const GridArcs* grid = &self.graph.grid
        cdef Py_ssize_t place, cell, size = self.graph.size, offset = grid.offset[move]
        cdef int64_t work = 0
        for place in range(size):
            poll_interrupts(&work, 1)
            cell = size - 1 - place if offset > 0 else place  # so that the next cell is done
            if grid.moves[cell] >> move & 1:
                self.runs[8 * cell + move] = self.runs[8 * (cell + offset) + move] + 2
                if self.numbers[cell + offset] and self.is_stop(cell + offset, move):
                    self.runs[8 * cell + move] = 3
        return 0

    cdef void fetch_round(self, int32_t cell) noexcept nogil:
        """Start loading what `look_round` reads first."""
        cdef Py_ssize_t step, move
        for move in range(4 * self.diagonals, 4 * self.diagonals + 4):
            for step in range(1, min(self.runs[8 * <Py_ssize_t>cell + move] >> 1, AHEAD) + 1):
                prefetch(self.runs + 8 * (cell + step * self.graph.grid.offset[move]))

    cdef int look_round(self, int32_t cell, IntList* seen, int64_t* work) except -1 nogil:
        """Append a `Sighting` for each stop that a leg reaches.

        For joining, the whole parallelogram that the leg spans must be free of walls and stops.
        """
        cdef const int32_t* offset = self.graph.grid.offset
        cdef const uint16_t* runs = self.runs
        cdef int32_t run, step, here, side, free_steps
        cdef int32_t inner[2]
        cdef int32_t room[2]
        cdef int move
        cdef Py_ssize_t place, known = count_of(seen)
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
                room[side] = INT32_MAX
                if self.for_joining:
                    room[side] = free_length(runs[8 * <Py_ssize_t>cell + inner[side]])
            free_steps, step, here = free_length(run), 0, cell
            while step < free_steps and (room[0] or room[1]):
                step, here = step + 1, here + offset[move]
                if step + AHEAD <= free_steps:
                    prefetch(runs + 8 * (here + AHEAD * <Py_ssize_t>offset[move]))
                for side in range(2):
                    run = runs[8 * <Py_ssize_t>here + inner[side]]
                    if run >> 1 <= room[side]:
                        if run & 1:
                            self.note(seen, here + (run >> 1) * offset[inner[side]], step, run >> 1)
                        if self.for_joining:
                            room[side] = free_length(run)
            poll_interrupts(work, 2 + step)
        cdef Sighting* found = <Sighting*>seen.items
        for place in range(known, count_of(seen)):  # only now, so that the loads overlap
            found[place].subgoal = self.numbers[found[place].cell] - 1
        return 0

    cdef int note(self, IntList* seen, int32_t cell, int32_t outer, int32_t inner) except -1 nogil:
        cdef Sighting sighting = Sighting(leg_cost(self, outer, inner), -1, cell)
        prefetch(self.numbers + cell)
        return extend(seen, <const int32_t*>&sighting, sizeof(Sighting) // 4)

    cdef int ways_in(self, int32_t cell, IntList* seen, int64_t* work) except -1 nogil:
        """List the subgoals at which a path from the cell may first turn."""
        seen.size = 0
        if not self.numbers[cell]:
            return self.look_round(cell, seen, work)
        self.note(seen, cell, 0, 0)
        (<Sighting*>seen.items).subgoal = self.numbers[cell] - 1
        return 0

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
        """Tell whether a leg meets no wall, nor a stop before the end of either part."""
        cdef Py_ssize_t turn = start + leg.outer_count * self.graph.grid.offset[leg.outer]
        return (
            self.runs[8 * <Py_ssize_t>start + leg.outer] >> 1 >= leg.outer_count
            and self.runs[8 * turn + leg.inner] >> 1 >= leg.inner_count
        )

    cdef Sighting best_last_turn(self, const IntList* seen, int32_t goal, double bound) \
            noexcept nogil:
        """Find the cheapest way to the goal that turns at one of these subgoals and nowhere else.

        Seen from the goal, such a subgoal may be no stop. It is -1 if no way is under the bound.
        """
        cdef Sighting way, best = Sighting(bound, -1, -1)
        cdef Leg leg
        for way in sightings_in(seen)[:count_of(seen)]:
            leg = self.leg(goal, way.cell)
            way.cost += leg_cost(self, leg.outer_count, leg.inner_count)
            if way.cost < best.cost and self.is_clear(goal, leg):
                best = way
        return best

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
            arcs = as_array(&seen).view([("cost", "f8"), ("subgoal", "i4"), ("cell", "i4")])
            return as_array(&first), arcs["subgoal"], arcs["cost"]
        finally:
            release_list(&seen)
            release_list(&first)


cdef inline int32_t free_length(int32_t run) noexcept nogil:
    return (run >> 1) - (run & 1)


cdef Subgoals subgoals_of(object lattice):
    """Return the subgoals of a lattice that is never edited. They are found once."""
    if "subgoals" not in lattice.tables:
        lattice.tables["subgoals"] = Subgoals(lattice, False)
    return <Subgoals?>lattice.tables["subgoals"]


def subgoal_rows(lattice, Py_ssize_t max_arcs):
    """Return `Subgoals.rows`, or None if the grid is too large for them."""
    return None if max(lattice.shape) > MAX_SIDE else Subgoals(lattice, True).rows(max_arcs)


def subgoal_count(lattice):
    return subgoals_of(lattice).count
