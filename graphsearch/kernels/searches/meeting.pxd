# Two searches that run towards each other, and the path on which they meet.

from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from, work_in
from graphsearch.kernels.arcs.look_ahead cimport look_ahead_in_bucket
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.support.memory cimport append
from graphsearch.kernels.support.buckets cimport EMPTY, note_reopening, put, take
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.workspace cimport Record, Workspace, cost_at


cdef struct Meeting:
    double cost  # of the best path so far
    int32_t node


cdef inline int meet(
    const SparseArcs* forward, const SparseArcs* backward, Workspace space, Workspace back,
    Meeting* best,
) except -1 nogil:
    """Empty both queues until no path can beat the best. The smaller frontier goes next."""
    while space.buckets.floor + back.buckets.floor < best.cost and not is_cut_off(space, back):
        if frontier_size(space) <= frontier_size(back):
            expand_bucket(forward, space, back, best)
        else:
            expand_bucket(backward, back, space, best)
    return 0


cdef inline bint is_cut_off(Workspace space, Workspace other) noexcept nogil:
    return space.expanded + other.expanded > space.max_expansions


cdef inline Py_ssize_t frontier_size(Workspace space) noexcept nogil:
    return space.buckets.waiting + space.buckets.beyond.size


cdef inline int expand_bucket(
    const SparseArcs* arcs, Workspace space, Workspace other, Meeting* best
) except -1 nogil:
    """Expand nodes until the floor rises, or the frontier has outgrown the other."""
    cdef double so_far, total, floor = space.buckets.floor
    cdef Py_ssize_t crowded = 2 * frontier_size(other) + 16
    cdef SparseArcs rows = arcs[0]  # local copies, which no store to a record can have changed
    cdef Record* records = space.records
    cdef const Record* others = other.records
    cdef uint32_t opened = space.opened, closed = space.closed
    cdef Cursor arc
    cdef int32_t node
    while space.buckets.floor == floor and frontier_size(space) < crowded:
        node = take(&space.buckets, False)
        if node == EMPTY or space.buckets.floor + other.buckets.floor >= best.cost:
            break
        look_ahead_in_bucket(&rows, &space.buckets, records)
        if records[node].stamp == closed:
            continue
        so_far, records[node].stamp = records[node].cost, closed
        space.expanded += 1
        if is_cut_off(space, other):
            break
        # Of two neighbours on the best path, the one expanded later has both its costs by now.
        if so_far + cost_at(other, node) < best.cost:
            best[0] = Meeting(so_far + cost_at(other, node), node)
        arcs_from(&rows, node, &arc)
        poll_interrupts(&space.work, 2 * work_in(&rows, &arc))
        while advance(&rows, &arc):  # as `improve` does, but with no list of the nodes reached
            total = so_far + arc.cost
            if records[arc.head].stamp >= opened:
                if not total < records[arc.head].cost:
                    continue
                if records[arc.head].stamp == closed:
                    note_reopening(&space.buckets, space.expanded)
            records[arc.head] = Record(total, node, opened)
            put(&space.buckets, total, arc.head)
            prefetch(&others[arc.head])
    return 0


cdef inline int join(Workspace space, Workspace back, int32_t node) except -1 nogil:
    """Fill `space.path` with the nodes from the start, through this one, to the goal."""
    space.trace(node)
    while back.records[node].parent >= 0:
        node = back.records[node].parent
        append(&space.path, node)
    return 0
