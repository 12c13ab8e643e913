"""A* in buckets, for any lattice that is not flat."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.cursor cimport work_in
from graphsearch.kernels.arcs.improving cimport Candidates, improving_from, next_improving
from graphsearch.kernels.arcs.look_ahead cimport look_ahead_in_bucket
from graphsearch.kernels.arcs.sources cimport MAX_AXES, Cursor, LatticeArcs
from graphsearch.kernels.grids.regions cimport regions_of
from graphsearch.kernels.grids.ruler cimport (
    MAX_LINK_ENDS, Bearing, hold_ruler, place_cell, to_nearest_anchor,
)
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.support.buckets cimport Buckets, put, reset, take
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.workspace cimport (
    Record, Workspace, cost_at, improve, reach, tidy_bucket,
)

cdef enum:
    ANCHORS_SIZE = (MAX_LINK_ENDS + 1) * (MAX_AXES + 1)


@cython.final
cdef class LatticeRouter(Router):
    cdef object ruler
    cdef Bearing bearing
    cdef bint has_links, uniform
    cdef double scale, bucket_width

    def __cinit__(self, lattice):
        from graphsearch.arrays.ruler import TIE_BREAK, ruler_of

        if self.graph.is_flat or not self.graph.axes:
            raise ValueError("expected a lattice that is not flat")
        self.ruler, self.regions = ruler_of(lattice), regions_of(lattice)
        hold_ruler(&self.bearing, &self.graph.lattice, self.ruler)
        self.has_links, self.uniform = bool(lattice.links), lattice.is_uniform
        self.scale, self.bucket_width = 1, self.graph.bucket_width
        # On uniform ground many cells tie. Buckets pass over them only if the ties are exact.
        step_costs = {lattice.least * length for length in lattice.geometry.lengths}
        if self.uniform and not lattice.hops and step_costs != {self.bucket_width}:
            self.scale, self.bucket_width = TIE_BREAK, 0

    cdef int add_links(self, Bearing* bearing, double* anchors, int32_t goal) except -1 with gil:
        """Ask the ruler which links lead towards the goal."""
        found = self.ruler.towards([self.graph.label(goal)]).anchors
        numbers = [number for anchor in found for number in anchor][:ANCHORS_SIZE]
        bearing.anchor_count = len(numbers) // (self.graph.axes + 1)
        for place, number in enumerate(numbers):
            anchors[place] = number
        return 0

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef LatticeArcs arcs = self.graph.lattice
        cdef Record* records = space.records
        cdef Buckets* queue = &space.buckets
        cdef double anchors[ANCHORS_SIZE]
        cdef Bearing bearing = self.bearing
        cdef Cursor arc
        cdef Candidates left
        cdef int32_t node
        cdef double so_far, total
        bearing.anchors, bearing.anchor_count, anchors[0] = anchors, 1, 0
        place_cell(&bearing, &arcs, arcs.axes, goal, anchors + 1)
        if self.has_links:
            self.add_links(&bearing, anchors, goal)
        reset(queue, self.bucket_width)
        reach(space, start, -1, 0)
        put(queue, 0, start)
        while space.expanded <= space.max_expansions:
            node = take(queue, self.uniform)
            if not self.uniform:
                tidy_bucket(space)
                look_ahead_in_bucket(&arcs, queue, records)
            if cost_at(space, goal) <= queue.floor:
                break
            if records[node].stamp == space.closed:
                continue
            so_far, records[node].stamp = records[node].cost, space.closed
            space.expanded += 1
            improving_from(&arcs, node, &arc, &left)
            poll_interrupts(&space.work, 2 * work_in(&arcs, &arc))
            while next_improving(&arcs, &arc, &left, records, space.opened, so_far):
                total = so_far + arc.cost
                if not self.bucket_width and records[arc.head].stamp == space.closed:
                    continue  # from a heap it came out final, but for rounding
                if improve(space, arc.head, node, total):
                    total += self.scale * to_nearest_anchor(&bearing, &arcs, arc.head)
                    put(queue, total, arc.head)
        if cost_at(space, goal) == INFINITY:
            return INFINITY
        space.trace(goal)
        return self.graph.cost_of(&space.path)
