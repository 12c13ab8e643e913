"""A shortest path across a uniform grid, through the hierarchy of its subgoals."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.sources cimport GridArcs
from graphsearch.kernels.hierarchy.queries cimport HierarchyRouter
from graphsearch.kernels.hierarchy.shortcuts cimport shortcuts_of
from graphsearch.kernels.hierarchy.subgoals cimport (
    Leg, Sighting, count_of, leg_cost, sightings_in, subgoals_of,
)
from graphsearch.kernels.support.heap cimport push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport IntList, address, append, release_list, reserve
from graphsearch.kernels.support.workspace cimport Workspace, reach


cdef class SubgoalRouter(HierarchyRouter):
    def __cinit__(self, lattice):
        self.subgoals, self.cell_cost = subgoals_of(lattice), lattice.least
        self.from_both_ends = True

    def __init__(self, lattice):
        self.shortcuts = shortcuts_of(lattice.hierarchy, self.subgoals.count)
        self.bucket_width = 1 << 25 if self.subgoals.diagonals else 2  # about two steps

    cdef int set_out(self, Workspace space, int32_t cell) except -1 nogil:
        cdef Sighting way
        self.subgoals.ways_in(cell, &space.spare, &space.work)
        for way in sightings_in(&space.spare)[:count_of(&space.spare)]:
            reach(space, self.shortcuts.ranks[way.subgoal], -1, way.cost)
            push(&space.heap, way.cost, 0, self.shortcuts.ranks[way.subgoal])
        return 0

    cdef double cross(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        """Return the cost between the two cells' ways in, and leave its subgoals in `space.path`.

        The start's ways in stay in `space.spare`.
        """
        self.set_out(space, start)
        self.set_out(back, goal)
        return self.climb_both(space, back)

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef IntList* turns = &back.path
        cdef Py_ssize_t place
        cdef double cost
        cdef Sighting turn
        prefetch(self.subgoals.runs + 8 * <Py_ssize_t>goal)
        prefetch(self.subgoals.numbers + start)
        prefetch(self.subgoals.numbers + goal)
        if not self.subgoals.is_clear(start, self.subgoals.leg(start, goal)):
            self.subgoals.fetch_round(start)
            self.subgoals.fetch_round(goal)
            cost = self.cross(space, back, start, goal)
            turn = self.subgoals.best_last_turn(&space.spare, goal, cost)
            if turn.cost == INFINITY:
                return INFINITY
            if turn.subgoal >= 0:
                space.path.size = 0
                append(&space.path, turn.subgoal)
        turns.size = 0
        for place in range(space.path.size):
            append(turns, self.subgoals.cells[space.path.items[place]])
        append(turns, goal)
        return self.unroll(start, turns, &space.path)

    cdef double unroll(self, int32_t cell, const IntList* turns, IntList* path) except -1 nogil:
        """Walk a leg to each turn, and add up the steps. The goal's leg is seen from the goal."""
        cdef const GridArcs* grid = &self.graph.grid
        cdef double cost, total = 0
        cdef int32_t step, count, part, move
        cdef Py_ssize_t place
        cdef Leg leg
        path.size = 0
        append(path, cell)
        for place in range(turns.size):
            leg = self.subgoals.leg(cell, turns.items[place])
            if 0 < place == turns.size - 1:
                leg = Leg(leg.inner, leg.outer, leg.inner_count, leg.outer_count)
            if path.size + leg.outer_count + leg.inner_count > path.capacity:
                reserve(path, 2 * path.size + leg.outer_count + leg.inner_count)
            for part in range(2):
                move = leg.inner if part else leg.outer
                count = leg.inner_count if part else leg.outer_count
                cost = grid.length[move] * self.cell_cost
                for step in range(count):
                    cell += grid.offset[move]
                    path.items[path.size + step] = cell
                    total += cost
                path.size += count
        return total

    def matrix(self, starts, goals):
        """Return the cost from each start to each goal, through the graph or in one leg or two."""
        costs = HierarchyRouter.matrix(self, starts, goals)
        cdef double* cost = <double*>address(costs, "float64", len(starts) * len(goals))
        cdef double step = self.graph.grid.length[0] * self.cell_cost
        cdef IntList rows = IntList(NULL, 0, 0), columns = IntList(NULL, 0, 0)
        cdef IntList seen = IntList(NULL, 0, 0)
        cdef int32_t start, goal
        cdef int64_t work = 0
        cdef Leg leg
        try:
            self.graph.number_each(starts, &rows)
            self.graph.number_each(goals, &columns)
            with nogil:
                for start in rows.items[:rows.size]:
                    self.subgoals.ways_in(start, &seen, &work)
                    poll_interrupts(&work, columns.size * (1 + count_of(&seen)))
                    for goal in columns.items[:columns.size]:
                        leg = self.subgoals.leg(start, goal)
                        if self.subgoals.is_clear(start, leg):
                            cost[0] = leg_cost(self.subgoals, leg.outer_count, leg.inner_count)
                        else:
                            cost[0] = self.subgoals.best_last_turn(&seen, goal, cost[0]).cost
                        if cost[0] < INFINITY:
                            cost[0] = cost[0] / self.subgoals.straight * step
                        cost += 1
            return costs
        finally:
            release_list(&seen)
            release_list(&rows)
            release_list(&columns)
