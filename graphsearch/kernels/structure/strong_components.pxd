# The twin of algorithms/components.py: Gabow's path-based method.

from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs, advance, arcs_from, work_in
from graphsearch.kernels.arcs.sources cimport Cursor
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, append, release_list


cdef inline int32_t label_strong_components(
    const ArrayArcs* arcs, const IntList* nodes, int32_t* labels, int64_t* work
) except -1 nogil:
    """Number the components from 1, so that no arc leads to a lower one. Return their count.

    `labels` must begin as zeros. Meanwhile it holds a node's place in `unplaced`, counted from 1,
    and then minus the number of components that were finished up to its own.
    """
    cdef IntList unplaced = IntList(NULL, 0, 0)  # entered, and in no finished component
    cdef IntList boundaries = IntList(NULL, 0, 0)  # places where a component may begin
    cdef IntList path = IntList(NULL, 0, 0)  # each node above this one, and where its cursor stood
    cdef int32_t node, known, count = 0
    cdef Py_ssize_t root
    cdef Cursor arc
    try:
        for root in range(nodes.size):
            node = nodes.items[root] if labels[nodes.items[root]] == 0 else -1
            while node >= 0:
                append(&unplaced, node)
                append(&boundaries, unplaced.size)
                labels[node] = unplaced.size
                arcs_from(arcs, node, &arc)
                poll_interrupts(work, 2 * work_in(arcs, &arc))
                while True:
                    if advance(arcs, &arc):
                        known = labels[arc.head]
                        if known == 0:
                            append(&path, arc.tail)
                            append(&path, arc.rest)
                            node = arc.head
                            break
                        while 0 < known < boundaries.items[boundaries.size - 1]:
                            boundaries.size -= 1  # a cycle: all on it is one component
                        continue
                    if labels[arc.tail] == boundaries.items[boundaries.size - 1]:
                        boundaries.size -= 1
                        count += 1
                        while unplaced.size >= boundaries.items[boundaries.size]:
                            unplaced.size -= 1
                            labels[unplaced.items[unplaced.size]] = -count
                    if not path.size:
                        node = -1
                        break
                    path.size -= 2
                    arcs_from(arcs, path.items[path.size], &arc)
                    arc.rest = path.items[path.size + 1]
        for root in range(nodes.size):
            labels[nodes.items[root]] += count + 1
        return count
    finally:
        release_list(&unplaced)
        release_list(&boundaries)
        release_list(&path)
