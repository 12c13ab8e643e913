# The twins of algorithms/layers.py.

from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList


cdef inline int measure_depths(const ArrayArcs* arcs, const IntList* order, int32_t* depths) \
        except -1:
    """Fill zeros with each node's layer."""
    cdef int64_t work = 0
    cdef int32_t node
    cdef Cursor arc
    for node in order.items[:order.size]:
        arcs_from(arcs, node, &arc)
        poll_interrupts(&work, work_in(arcs, &arc))
        while advance(arcs, &arc):
            depths[arc.head] = max(depths[arc.head], depths[node] + 1)
    return 0


cdef inline object count_ways(
    const ArrayArcs* arcs, const IntList* order, dict ways, set goals, int32_t* last_tail
):
    """Count in Python's ints. `ways` begins with a 1 for each start, and `goals` is used up.

    `last_tail` begins as zeros, and tells parallel arcs.
    """
    cdef int64_t work = 0
    cdef int32_t node
    cdef Cursor arc
    total = 0
    for node in order.items[:order.size]:
        count = ways.pop(number := <object>node)
        if number in goals:
            total += count
            goals.remove(number)
        if not goals:
            break
        arcs_from(arcs, node, &arc)
        poll_interrupts(&work, 16 * work_in(arcs, &arc))
        while advance(arcs, &arc):
            if last_tail[arc.head] != node + 1:
                last_tail[arc.head] = node + 1
                ways[arc.head] = ways.get(arc.head, 0) + count
    return total
