"""A shortest path across a uniform grid, by the hub labels of its subgoals."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.hierarchy.subgoal_router cimport SubgoalRouter
from graphsearch.kernels.hierarchy.subgoals cimport Sighting, count_of
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport IntList, address, append
from graphsearch.kernels.support.workspace cimport Record, Workspace


@cython.final
cdef class LabelRouter(SubgoalRouter):
    cdef tuple arrays
    cdef const int32_t* first
    cdef const int32_t* hubs
    cdef const double* costs
    cdef const int32_t* trail

    def __init__(self, lattice):
        # The labels checked their arrays when they were made, and those cannot be written to.
        labels = lattice.hierarchy
        self.arrays = labels.first, labels.hubs, labels.costs, labels.trail
        self.first = <const int32_t*>address(labels.first, "int32", self.subgoals.count + 1)
        cdef Py_ssize_t count = self.first[self.subgoals.count]
        self.hubs = <const int32_t*>address(labels.hubs, "int32", count)
        self.costs = <const double*>address(labels.costs, "float64", count)
        self.trail = <const int32_t*>address(labels.trail, "int32", 2 * count)

    cdef const Sighting* look_up(self, Workspace space, int32_t cell) except? NULL nogil:
        """List the ways in from a cell in `space.reached`, and start loading their labels."""
        cdef const Sighting* seen = self.subgoals.ways_in(cell, &space.reached, &space.work)
        cdef Sighting way
        cdef int32_t first
        for way in seen[:count_of(&space.reached)]:
            first = self.first[way.subgoal]
            prefetch(self.hubs + first)
            prefetch(self.costs + first)
            poll_interrupts(&space.work, (self.first[way.subgoal + 1] - first) // 2)
        space.expanded = count_of(&space.reached)
        return seen

    cdef void spread(self, Workspace space, const Sighting* seen) noexcept nogil:
        """Give each hub of those labels its lowest cost, with no branch to mispredict."""
        cdef Record* records = space.records
        cdef const int32_t* hubs = self.hubs
        cdef const double* costs = self.costs
        cdef Record* record
        cdef Sighting way
        cdef int32_t entry
        for way in seen[:space.expanded]:
            for entry in range(self.first[way.subgoal], self.first[way.subgoal + 1]):
                records[hubs[entry]] = Record(INFINITY, -1, space.opened)
        for way in seen[:space.expanded]:
            for entry in range(self.first[way.subgoal], self.first[way.subgoal + 1]):
                record = &records[hubs[entry]]
                record.cost = min(record.cost, way.cost + costs[entry])

    cdef int climb_fully(self, Workspace space, int32_t cell, bint is_goal) except -1 nogil:
        cdef Sighting way
        cdef int32_t hub
        space.begin()
        cdef const Sighting* seen = self.look_up(space, cell)
        self.spread(space, seen)
        for way in seen[:space.expanded]:
            for hub in self.hubs[self.first[way.subgoal]:self.first[way.subgoal + 1]]:
                if space.records[hub].stamp == space.opened:
                    space.records[hub].stamp = space.closed
                    append(&space.path, hub)
        return 0

    cdef bint cross(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const Sighting* near_start = self.look_up(space, start)
        cdef const Sighting* near_goal = self.look_up(back, goal)
        cdef const Record* records = space.records
        cdef const Record* record
        cdef uint32_t opened = space.opened
        cdef double total, best = INFINITY
        cdef int32_t entry, last = -1, last_entry = -1
        cdef Sighting way
        self.spread(space, near_start)
        for way in near_goal[:back.expanded]:
            for entry in range(self.first[way.subgoal], self.first[way.subgoal + 1]):
                record = &records[self.hubs[entry]]
                total = way.cost + self.costs[entry] + record.cost
                if (total < best) & (record.stamp == opened):
                    best, last, last_entry = total, way.subgoal, entry
        if last < 0:
            return False
        cdef int32_t hub = self.hubs[last_entry]
        for way in near_start[:space.expanded]:
            entry = self.entry_for(way.subgoal, hub)
            if self.hubs[entry] == hub and way.cost + self.costs[entry] == records[hub].cost:
                self.walk_to_hub(way.subgoal, entry, &space.path)
                break
        self.walk_to_hub(last, last_entry, &back.path)
        for entry in reversed(range(back.path.size - 1)):
            append(&space.path, back.path.items[entry])
        return True

    cdef int32_t entry_for(self, int32_t node, int32_t hub) noexcept nogil:
        """Find the hub in the node's label, or else some other entry of it."""
        cdef int32_t half, low = self.first[node], count = self.first[node + 1] - low
        while count > 1:
            half = count >> 1
            low += half * (self.hubs[low + half] <= hub)
            count -= half
        return low

    cdef int walk_to_hub(self, int32_t node, Py_ssize_t entry, IntList* path) except -1 nogil:
        while node >= 0:
            append(path, node)
            node, entry = self.trail[2 * entry], self.trail[2 * entry + 1]
        return 0
