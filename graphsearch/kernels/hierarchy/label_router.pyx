"""A shortest path across a uniform grid, by the hub labels of its subgoals."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT32_MIN, int32_t, int64_t, uint32_t

from graphsearch.kernels.hierarchy.subgoal_router cimport SubgoalRouter
from graphsearch.kernels.hierarchy.subgoals cimport Sighting, count_of, sightings_in
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport IntList, address, append, as_array, release_list
from graphsearch.kernels.support.workspace cimport Record, Workspace

cdef int32_t AT_THE_HUB = INT32_MIN


@cython.final
cdef class LabelRouter(SubgoalRouter):
    cdef tuple arrays
    cdef const int32_t* first
    cdef const int32_t* hubs
    cdef const double* costs
    cdef const int32_t* places
    cdef const int32_t* trails

    def __init__(self, lattice):
        # The labels checked their arrays when they were made, and those cannot be written to.
        labels = lattice.hierarchy
        self.arrays = labels.first, labels.hubs, labels.costs, *trails_of(labels)
        self.first = <const int32_t*>address(labels.first, "int32", self.subgoals.count + 1)
        cdef Py_ssize_t count = self.first[self.subgoals.count]
        self.hubs = <const int32_t*>address(labels.hubs, "int32", count)
        self.costs = <const double*>address(labels.costs, "float64", count)
        self.places = <const int32_t*>address(self.arrays[3], "int32", count)
        self.trails = <const int32_t*>address(self.arrays[4], "int32", len(self.arrays[4]))

    cdef const Sighting* look_up(self, Workspace space, int32_t cell) except? NULL nogil:
        """List the ways in from a cell in `space.spare`, and start loading their labels."""
        self.subgoals.ways_in(cell, &space.spare, &space.work)
        cdef const Sighting* seen = sightings_in(&space.spare)
        cdef Sighting way
        cdef int32_t entry, first, end
        for way in seen[:count_of(&space.spare)]:
            first, end = self.first[way.subgoal], self.first[way.subgoal + 1]
            for entry in range(first, end, 8):
                prefetch(self.hubs + entry)
                prefetch(self.costs + entry)
            poll_interrupts(&space.work, (end - first) // 2)
        space.expanded = count_of(&space.spare)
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

    cdef double cross(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const Sighting* near_start = self.look_up(space, start)
        cdef const Sighting* near_goal = self.look_up(back, goal)
        cdef const Record* records = space.records
        cdef const Record* record
        cdef uint32_t opened = space.opened
        cdef double total, best = INFINITY
        cdef int32_t entry, last_entry = -1
        cdef Sighting way
        self.spread(space, near_start)
        for way in near_goal[:back.expanded]:
            for entry in range(self.first[way.subgoal], self.first[way.subgoal + 1]):
                record = &records[self.hubs[entry]]
                total = way.cost + self.costs[entry] + record.cost
                if (total < best) & (record.stamp == opened):
                    best, last_entry = total, entry
        if last_entry < 0:
            return INFINITY
        cdef int32_t hub = self.hubs[last_entry]
        prefetch(self.trails + self.places[last_entry])
        for way in near_start[:space.expanded]:
            entry = self.entry_for(way.subgoal, hub)
            if self.hubs[entry] == hub and way.cost + self.costs[entry] == records[hub].cost:
                self.walk_to_hub(entry, &space.path)
                break
        self.walk_to_hub(last_entry, &back.path)
        for entry in reversed(range(back.path.size - 1)):
            append(&space.path, back.path.items[entry])
        return best

    cdef int32_t entry_for(self, int32_t node, int32_t hub) noexcept nogil:
        """Find the hub in the node's label, or else some other entry of it."""
        cdef int32_t half, low = self.first[node], count = self.first[node + 1] - low
        while count > 1:
            half = count >> 1
            low += half * (self.hubs[low + half] <= hub)
            count -= half
        return low

    cdef int walk_to_hub(self, int32_t entry, IntList* path) except -1 nogil:
        cdef const int32_t* stop = self.trails + self.places[entry]
        while stop[0] != AT_THE_HUB:
            if stop[0] < 0:
                stop = self.trails + ~stop[0]
            append(path, stop[0])
            stop += 1
        return 0


cdef tuple trails_of(labels):
    """Write out the ways to the hubs in runs, so that following one seldom misses the cache.

    A run lists nodes, and ends at the hub or with `~place` of where it joins an earlier run.
    Return the place of each entry's node, and the runs. They are made once.
    """
    import numpy

    if labels.trails is not None:
        return labels.trails
    cdef Py_ssize_t count = len(labels.hubs)
    nodes, followers = labels.owners(), labels.followers()
    # Begin the runs at shuffled entries. In the stored order, most runs would join another at once.
    shuffled = numpy.random.default_rng(0).permutation(count).astype("int32")
    places = numpy.full(count, -1, "int32")
    cdef const int32_t* node = <const int32_t*>address(nodes, "int32", count)
    cdef const int32_t* follower = <const int32_t*>address(followers, "int32", count)
    cdef const int32_t* order = <const int32_t*>address(shuffled, "int32", count)
    cdef int32_t* place = <int32_t*>address(places, "int32", count)
    cdef IntList trails = IntList(NULL, 0, 0)
    cdef int32_t entry
    cdef int64_t work = 0
    try:
        for entry in order[:count]:
            poll_interrupts(&work, 16)
            if place[entry] < 0:
                while entry >= 0 and place[entry] < 0:
                    place[entry] = trails.size
                    append(&trails, node[entry])
                    entry = follower[entry]
                append(&trails, AT_THE_HUB if entry < 0 else ~place[entry])
        labels.trails = places, as_array(&trails)
        return labels.trails
    finally:
        release_list(&trails)
