# cython: cdivision=True
"""Dijkstra's search from both ends of a sparse graph."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from graphsearch.kernels.bound cimport Bound, bind
from graphsearch.kernels.buckets cimport put, reset
from graphsearch.kernels.meeting cimport Meeting, join, meet
from graphsearch.kernels.router cimport Router
from graphsearch.kernels.workspace cimport Workspace, reach


@cython.final
cdef class Bidirectional(Router):
    cdef Bound reverse

    def __cinit__(self, view):
        self.reverse = bind(view.reverse())
        self.from_both_ends = True

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef Meeting best = Meeting(INFINITY, -1)
        reset(&space.buckets, self.graph.bucket_width)
        reset(&back.buckets, self.graph.bucket_width)
        reach(space, start, -1, 0)
        reach(back, goal, -1, 0)
        put(&space.buckets, 0, start)
        put(&back.buckets, 0, goal)
        meet(&self.graph.sparse, &self.reverse.sparse, space, back, &best)
        if best.node < 0:
            return INFINITY
        join(space, back, best.node)
        space.drop_loops()
        return self.graph.cost_of(&space.path)
