"""The twin of algorithms/corridor.py, for compressed rows and for Python objects."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from, work_in
from graphsearch.kernels.arcs.sources cimport Cursor, ObjectArcs, SparseArcs
from graphsearch.kernels.searches.search cimport Search
from graphsearch.kernels.support.heap cimport least_key, pop, push
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, append
from graphsearch.kernels.support.numbers cimport as_python
from graphsearch.kernels.support.workspace cimport Record, Workspace, cost_at

ctypedef fused Rows:
    SparseArcs
    ObjectArcs


@cython.final
cdef class Corridor(Search):
    """Each side lists the nodes that it has expanded in its workspace's `reached`."""

    cdef double bound, least_step

    def __cinit__(self, graph, problem, double bound, double least_step):
        self.set_up("bidirectional_dijkstra", graph, <tuple>problem)
        self.bound, self.least_step = bound, least_step
        if self.arrays is not None and self.arrays.axes:
            raise ValueError("a grid has no compressed rows")

    def edges(self):
        """Return `{tail: {head: cost}}`. It can be called once."""
        cdef Workspace space = <Workspace?>self.space, back = self.back
        try:
            if self.arrays is None:
                explore(&self.reader.arcs, &self.back_reader.arcs, self, space, back)
                return listed(&self.reader.arcs, self, space, back)
            with nogil:
                explore(&self.arrays.sparse, &self.back_arrays.sparse, self, space, back)
            return listed(&self.arrays.sparse, self, space, back)
        finally:
            self.recycle()


cdef int explore(
    const Rows* arcs, const Rows* back_arcs, Corridor search, Workspace ahead, Workspace behind
) except -1 nogil:
    cdef int64_t lead = 0  # how much more work the forward side has done
    begin(ahead, &search.task.starts)
    begin(behind, &search.task.back_starts)
    while ahead.heap.size or behind.heap.size:
        if not behind.heap.size or (ahead.heap.size and lead <= 0):
            lead += take_next(arcs, search, ahead, behind)
        else:
            lead -= take_next(back_arcs, search, behind, ahead)
    return 0


cdef inline int begin(Workspace side, const IntList* ends) except -1 nogil:
    cdef int32_t node
    for node in ends.items[:ends.size]:
        side.records[node] = Record(0, -1, side.opened)
        push(&side.heap, 0, 0, node)
    return 0


cdef inline int32_t take_next(const Rows* arcs, Corridor search, Workspace side, Workspace other) \
        except -1 nogil:
    """Expand the frontier's first node unless it is too far, and return the work done."""
    cdef int32_t work, node = pop(&side.heap)
    cdef double total, cost = side.records[node].cost, bound = search.bound
    cdef double unknown = least_key(&other.heap) + search.least_step if other.heap.size \
        else INFINITY
    cdef Cursor arc
    if side.records[node].stamp == side.closed or cost + min(cost_at(other, node), unknown) > bound:
        return poll_interrupts(&side.work, 4)
    side.records[node].stamp = side.closed
    append(&side.reached, node)
    arcs_from(arcs, node, &arc)
    work = work_in(arcs, &arc)
    poll_interrupts(&side.work, 2 * <int64_t>work)
    while advance(arcs, &arc):
        total = cost + arc.cost
        if total + unknown <= bound or total + cost_at(other, arc.head) <= bound:
            if total < cost_at(side, arc.head):
                side.records[arc.head] = Record(total, node, side.opened)
                push(&side.heap, total, 0, arc.head)
    return work


cdef inline bint is_inside(Workspace ahead, Workspace behind, int32_t node) noexcept:
    return behind.records[node].stamp == behind.closed and ahead.records[node].stamp == ahead.closed


cdef dict listed(const Rows* arcs, Corridor search, Workspace ahead, Workspace behind):
    cdef dict row, rows = {}
    cdef int32_t node
    cdef bint is_float
    cdef double total
    cdef Cursor arc
    for node in ahead.reached.items[:ahead.reached.size]:
        if not is_inside(ahead, behind, node):
            continue
        rows[search.label(node)] = row = {}
        arcs_from(arcs, node, &arc)
        poll_interrupts(&ahead.work, 4 * <int64_t>work_in(arcs, &arc))
        while advance(arcs, &arc):
            if not is_inside(ahead, behind, arc.head):
                continue
            total = ahead.records[node].cost + arc.cost
            if total + behind.records[arc.head].cost <= search.bound:
                if Rows is ObjectArcs:
                    is_float = arcs.row[arc.rest - 1].is_float
                    search.reader.respell(arc.rest - 1)
                else:  # of parallel arcs, the first is the cheapest
                    is_float = not search.arrays.integral
                row.setdefault(search.label(arc.head), as_python(arc.cost, is_float))
    return rows
