# The twin of algorithms/topological_order.py: Kahn's method.

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, append, reverse_list, zeroed

cdef enum:
    TAKEN = -1  # in place of a count of arcs


cdef inline bint sort_topologically(
    const ArrayArcs* arcs, const IntList* nodes, Py_ssize_t size, IntList* order, int64_t* work
) except -1 nogil:
    """Fill `order` with the nodes. If there is a cycle, fill it with that and return false."""
    cdef int32_t* waiting_for = <int32_t*>zeroed(size * sizeof(int32_t))
    cdef Py_ssize_t place
    cdef Cursor arc
    try:
        for place in range(nodes.size):
            arcs_from(arcs, nodes.items[place], &arc)
            poll_interrupts(work, work_in(arcs, &arc))
            while advance(arcs, &arc):
                waiting_for[arc.head] += 1
        for place in range(nodes.size):
            take_if_ready(waiting_for, nodes.items[place], order)
        place = 0
        while place < order.size:
            # In two passes, so that parallel arcs leave a node where its first arc puts it.
            arcs_from(arcs, order.items[place], &arc)
            poll_interrupts(work, work_in(arcs, &arc))
            while advance(arcs, &arc):
                waiting_for[arc.head] -= 1
            arcs_from(arcs, order.items[place], &arc)
            while advance(arcs, &arc):
                take_if_ready(waiting_for, arc.head, order)
            place += 1
        if order.size == nodes.size:
            return True
        find_cycle(arcs, nodes, size, waiting_for, order)
        return False
    finally:
        free(waiting_for)


cdef inline int take_if_ready(int32_t* waiting_for, int32_t node, IntList* order) except -1 nogil:
    if waiting_for[node] == 0:
        waiting_for[node] = TAKEN
        append(order, node)
    return 0


cdef inline int find_cycle(
    const ArrayArcs* arcs, const IntList* nodes, Py_ssize_t size, int32_t* waiting_for,
    IntList* cycle,
) except -1 nogil:
    """Each node that still waits has a parent that waits too. Follow those until one repeats."""
    cdef int32_t* parent = <int32_t*>zeroed(size * sizeof(int32_t))
    cdef int32_t node = -1
    cdef Py_ssize_t place
    cdef Cursor arc
    try:
        for place in range(nodes.size):
            if waiting_for[nodes.items[place]] > 0:
                arcs_from(arcs, nodes.items[place], &arc)
                while advance(arcs, &arc):
                    parent[arc.head] = arc.tail
                    node = arc.head if node < 0 else node
        cycle.size = 0
        if node < 0:  # another thread has edited the grid
            return 0
        while waiting_for[node] != TAKEN:
            waiting_for[node] = TAKEN
            node = parent[node]
        append(cycle, node)
        while cycle.size == 1 or (cycle.items[cycle.size - 1] != node and cycle.size <= size):
            append(cycle, parent[cycle.items[cycle.size - 1]])
        reverse_list(cycle)
        return 0
    finally:
        free(parent)
