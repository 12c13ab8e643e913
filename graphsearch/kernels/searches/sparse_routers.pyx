"""A cheapest path in compressed rows, by a search from both ends."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t
from libc.string cimport memset

from graphsearch.kernels.arcs.kernel_graph cimport KernelGraph, bind
from graphsearch.kernels.searches.bidirectional cimport bidirectional_breadth_first, join_paths
from graphsearch.kernels.searches.meeting cimport Meeting, join, meet
from graphsearch.kernels.searches.router cimport Router
from graphsearch.kernels.searches.task cimport FOUND, PAUSED, Task
from graphsearch.kernels.support.buckets cimport put, reset
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Workspace, reach


cdef class BidirectionalRouter(Router):
    """Dijkstra's search, in buckets."""

    cdef KernelGraph reverse

    def __cinit__(self, rows):
        self.reverse, self.from_both_ends = bind(rows.reverse()), True
        if self.graph.axes or self.reverse.size != self.graph.size:
            raise ValueError("expected compressed rows and their reverse")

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


@cython.final
cdef class HopRouter(BidirectionalRouter):
    """Breadth-first search, for rows in which every arc costs 1."""

    cdef double find(self, Workspace space, Workspace back, int32_t start, int32_t goal) \
            except -1 nogil:
        cdef Task task
        memset(&task, 0, sizeof(Task))
        task.starts, task.back_starts = IntList(&start, 1, 1), IntList(&goal, 1, 1)
        task.stop, task.meeting = space.max_expansions, -1
        cdef int outcome = bidirectional_breadth_first(
            &self.graph.sparse, &self.reverse.sparse, space, back, &task
        )
        space.expanded = task.expanded + (outcome == PAUSED)
        if outcome != FOUND:
            return INFINITY
        join_paths(space, back, task.meeting)
        return space.path.size - 1
