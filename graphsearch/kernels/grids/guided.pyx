"""A* in buckets, for any flat grid."""

cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from
from graphsearch.kernels.arcs.look_ahead cimport look_ahead_in_bucket
from graphsearch.kernels.arcs.sources cimport Cursor, GridArcs
from graphsearch.kernels.grids.regions cimport regions_of
from graphsearch.kernels.searches.guide cimport Point, point_of
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.support.buckets cimport Buckets, put, reset, take
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.workspace cimport Record, Workspace, cost_at, improve, reach


@cython.final
cdef class GuidedRouter(Router):
    cdef double least
    cdef double extra  # what a step along the shorter axis adds to one along the longer
    cdef bint uniform

    def __cinit__(self, lattice):
        if not self.graph.is_flat:
            raise ValueError("expected a flat grid")
        cdef const double* length = self.graph.grid.length
        self.least, self.uniform = lattice.least * length[0], lattice.is_uniform
        self.extra = length[4] / length[0] - 1 if lattice.geometry.moves == 8 else 1
        self.regions = regions_of(lattice)

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef const GridArcs* arcs = &self.graph.grid
        cdef Record* records = space.records
        cdef Buckets* queue = &space.buckets
        cdef Point end = point_of(arcs, goal), here
        cdef Cursor arc
        cdef int32_t node
        cdef double so_far, total, down, across, steps
        reset(queue, self.graph.bucket_width)
        reach(space, start, -1, 0)
        put(queue, 0, start)
        while space.expanded <= space.max_expansions:
            # On uniform ground many nodes tie, and the newest runs straight to the goal.
            node = take(queue, self.uniform)
            if not self.uniform:
                look_ahead_in_bucket(arcs, queue, records)
            if cost_at(space, goal) <= queue.floor:
                break
            if records[node].stamp == space.closed:
                continue
            so_far, records[node].stamp = records[node].cost, space.closed
            space.expanded += 1
            poll_interrupts(&space.work, 12)
            here = point_of(arcs, node)
            arcs_from(arcs, node, &arc)
            while advance(arcs, &arc):
                total = so_far + arc.cost
                if improve(space, arc.head, node, total):
                    down = fabs(here.x + arcs.down[arc.move] - end.x)
                    across = fabs(here.y + arcs.right[arc.move] - end.y)
                    steps = max(down, across) + self.extra * min(down, across)
                    put(queue, total + self.least * steps, arc.head)
        if cost_at(space, goal) == INFINITY:
            return INFINITY
        space.trace(goal)
        return self.graph.cost_of(&space.path)
