"""A* on a changed graph, guided by the hierarchy of the old one (Strasser and Zeitz, 2021).

The old cost from a node to the goal is its *potential*. One climb from the goal gives the ways
down to it. Any node's potential is then the best of that and of its arcs up, found when needed.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from, work_in
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.hierarchy.shortcuts cimport Shortcuts, shortcuts_of
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.support.heap cimport least_key, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport IntList, address, append
from graphsearch.kernels.support.workspace cimport Record, Workspace, cost_at, reach

import weakref

from graphsearch.kernels.searches.sparse_routers import BidirectionalRouter

# After so many expansions, see whether closures have cut the goal off.
cdef int64_t PROBE_AFTER = 12_000


@cython.final
cdef class PotentialRouter(Router):
    cdef object rows, place_array
    cdef Shortcuts shortcuts
    cdef const SparseArcs* up
    cdef const SparseArcs* down
    cdef const int32_t* places  # the junction of each state of a turn graph; else NULL
    cdef double scale
    cdef int64_t patience  # the expansions after which the guide has proved to be of no use
    cdef Router plain

    def __cinit__(self, rows):
        if self.graph.axes:
            raise ValueError("expected compressed rows")
        self.rows = weakref.ref(rows)  # which may keep this router
        self.scale, self.from_both_ends = rows.guide_scale, True
        if rows.places is None:
            self.shortcuts = shortcuts_of(rows.guide, self.graph.size)
            self.patience = PROBE_AFTER + self.graph.size // 4
        else:
            self.patience = INT64_MAX
            self.shortcuts = shortcuts_of(rows.guide, rows.places.max(initial=-1) + 1)
            self.place_array = rows.places
            self.places = <const int32_t*>address(self.place_array, "int32", self.graph.size)
        self.up, self.down = &self.shortcuts.up, &self.shortcuts.down
        if rows.turned:
            self.up, self.down = self.down, self.up

    cdef inline int32_t place_of(self, int32_t node) noexcept nogil:
        return node if self.places == NULL else self.places[node]

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const SparseArcs* arcs = &self.graph.sparse
        cdef Record* records = space.records
        cdef uint32_t tie = 0
        cdef int32_t node, place
        cdef double so_far, total, to_go
        cdef bint has_probed = self.places != NULL
        cdef Cursor arc, end
        goal = self.place_of(goal)
        self.climb_from(back, self.shortcuts.ranks[goal])
        reach(space, start, -1, 0)
        push(&space.heap, 0, 0, start)
        while space.heap.size and space.expanded <= space.max_expansions:
            node = pop(&space.heap)
            if records[node].stamp == space.closed:
                continue
            so_far, records[node].stamp = records[node].cost, space.closed
            space.expanded += 1
            if self.place_of(node) == goal:
                space.trace(node)
                return self.graph.cost_of(&space.path)
            if space.expanded > self.patience:
                return self.find_plainly(space, back, start, goal)
            if space.expanded > PROBE_AFTER and not has_probed:
                has_probed = True
                if self.is_walled_in(start, goal):
                    return INFINITY
            arcs_from(arcs, node, &arc)
            poll_interrupts(&space.work, 4 * work_in(arcs, &arc))
            for place in range(arc.rest, arc.end):
                prefetch(records + arcs.heads[place])
                prefetch(arcs.first + arcs.heads[place])
            while advance(arcs, &arc):
                end = arc
                total = self.follow_road(space, &end, so_far, goal)
                if total < INFINITY:
                    to_go = self.potential(back, self.shortcuts.ranks[self.place_of(end.head)])
                    if to_go < INFINITY:
                        tie -= 1  # among equals the newest, which runs on to the goal
                        push(&space.heap, total + self.scale * to_go, tie, end.head)
        return INFINITY

    cdef double follow_road(self, Workspace space, Cursor* arc, double cost, int32_t goal) \
            except -1 nogil:
        """Take the arc, and go on for as long as there is only one way, which needs no potential.

        Leave the last arc in the cursor, and return the cost at its head; or infinity, if that
        node need not be queued.
        """
        cdef const SparseArcs* arcs = &self.graph.sparse
        cdef Cursor onward, only
        cdef int ways
        while cost + arc.cost < cost_at(space, arc.head):
            cost += arc.cost
            reach(space, arc.head, arc.tail, cost)
            prefetch(self.shortcuts.ranks + self.place_of(arc.head))
            arcs_from(arcs, arc.head, &onward)
            ways = 0
            while ways < 2 and advance(arcs, &onward):
                if onward.head != arc.tail:
                    ways, only = ways + 1, onward
            if ways == 2 or self.place_of(arc.head) == goal:
                return cost
            space.records[arc.head].stamp = space.closed
            space.expanded += 1
            poll_interrupts(&space.work, 8)
            if not ways:
                break
            arc[0] = only
        return INFINITY

    cdef bint is_walled_in(self, int32_t start, int32_t goal) except -1 with gil:
        """Tell whether a short search from both ends shows that there is no path."""
        self.make_plain()
        ends = self.graph.label(start), (self.graph.label(goal),)
        return self.plain.route(*ends, PROBE_AFTER // 8, INFINITY).status == "unreachable"

    cdef double find_plainly(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        self.make_plain()
        space.begin()
        back.begin()
        space.expanded = self.patience
        return self.plain.find(space, back, start, goal)

    cdef int make_plain(self) except -1 with gil:
        plain = self.plain or BidirectionalRouter(self.rows())
        if self.plain is None:  # else another thread may be searching with it
            self.plain = plain
        return 0

    cdef int climb_from(self, Workspace back, int32_t rank) except -1 nogil:
        """Find the cost of coming down to the goal from each rank above it."""
        cdef int32_t arc
        cdef double so_far, total
        reach(back, rank, -1, 0)
        push(&back.heap, 0, 0, rank)
        while back.heap.size:
            so_far = least_key(&back.heap)
            rank = pop(&back.heap)
            if so_far > back.records[rank].cost:
                continue
            poll_interrupts(&back.work, 8 + self.down.first[rank + 1] - self.down.first[rank])
            for arc in range(self.down.first[rank], self.down.first[rank + 1]):
                total = so_far + self.down.costs[arc]
                if total < cost_at(back, self.down.heads[arc]):
                    reach(back, self.down.heads[arc], rank, total)
                    push(&back.heap, total, 0, self.down.heads[arc])
        return 0

    cdef double potential(self, Workspace back, int32_t wanted) except -1 nogil:
        """Work out the potentials of all the ranks above first. A closed record holds one."""
        cdef Record* records = back.records
        cdef IntList* waiting = &back.spare
        cdef Py_ssize_t before
        cdef int32_t rank, arc, head
        cdef double best
        if records[wanted].stamp == back.closed:
            return records[wanted].cost
        waiting.size = 0
        append(waiting, wanted)
        while waiting.size:
            rank, before = waiting.items[waiting.size - 1], waiting.size
            best = cost_at(back, rank)
            # The climb has crossed all of the core, so the costs there are final.
            if records[rank].stamp != back.closed and rank < self.shortcuts.core:
                poll_interrupts(&back.work, 8)
                for arc in range(self.up.first[rank], self.up.first[rank + 1]):
                    head = self.up.heads[arc]
                    if records[head].stamp == back.closed:
                        best = min(best, self.up.costs[arc] + records[head].cost)
                    else:
                        prefetch(self.up.heads + self.up.first[head])
                        prefetch(self.up.costs + self.up.first[head])
                        append(waiting, head)
            if waiting.size == before:
                records[rank] = Record(best, -1, back.closed)
                waiting.size -= 1
        return records[wanted].cost
