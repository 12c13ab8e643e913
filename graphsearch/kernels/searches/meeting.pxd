# Two searches that run towards each other, and the path on which they meet.

from libc.stdint cimport int32_t, int64_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport advance, arcs_from, work_in
from graphsearch.kernels.arcs.look_ahead cimport look_ahead_in_bucket
from graphsearch.kernels.arcs.sources cimport Cursor, SparseArcs
from graphsearch.kernels.support.memory cimport append
from graphsearch.kernels.support.buckets cimport EMPTY, note_reopening, put, take
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.workspace cimport Record, Workspace

cdef enum:
    LONG_TURN = 1 << 16  # so much work ends a side's turn, to let interrupts in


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
    # The compiler can keep these in registers, where it would read a field again after each store.
    cdef SparseArcs rows = arcs[0]
    cdef Record* records = space.records
    cdef const Record* others = other.records
    cdef uint32_t opened = space.opened, closed = space.closed, opened_there = other.opened
    cdef double so_far, total, floor = space.buckets.floor, other_floor = other.buckets.floor
    cdef Py_ssize_t crowded = 2 * frontier_size(other) + 16
    cdef int64_t work = 0, expanded = space.expanded
    cdef int64_t allowed = space.max_expansions - other.expanded
    cdef Cursor arc
    cdef Record record
    cdef int32_t node
    while space.buckets.floor == floor and frontier_size(space) < crowded and work < LONG_TURN:
        node = take(&space.buckets, False)
        if node == EMPTY or space.buckets.floor + other_floor >= best.cost:
            break
        look_ahead_in_bucket(&rows, &space.buckets, records)
        if records[node].stamp == closed:
            continue
        so_far, records[node].stamp, expanded = records[node].cost, closed, expanded + 1
        if expanded > allowed:
            break
        # Of two neighbours on the best path, the one expanded later has both its costs by now.
        if others[node].stamp >= opened_there and so_far + others[node].cost < best.cost:
            best[0] = Meeting(so_far + others[node].cost, node)
        arcs_from(&rows, node, &arc)
        work += 2 * work_in(&rows, &arc)
        while advance(&rows, &arc):  # as `improve` does, but with no list of the nodes reached
            total, record = so_far + arc.cost, records[arc.head]
            if (record.stamp < opened) | (total < record.cost):
                if record.stamp == closed:
                    note_reopening(&space.buckets, expanded)
                records[arc.head] = Record(total, node, opened)
                put(&space.buckets, total, arc.head)
                prefetch(&others[arc.head])
    space.expanded = expanded
    return poll_interrupts(&space.work, work)


cdef inline int join(Workspace space, Workspace back, int32_t node) except -1 nogil:
    """Fill `space.path` with the nodes from the start, through this one, to the goal."""
    space.trace(node)
    while back.records[node].parent >= 0:
        node = back.records[node].parent
        append(&space.path, node)
    return 0
