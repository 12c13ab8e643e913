# The twin of algorithms/bellman_ford.py. `task.pending` is the queue, and the low bits of a
# node's stamp say whether it is on the queue and whether it was postponed.

from libc.math cimport fabs
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memmove

from graphsearch.kernels.arcs.cursor cimport (
    Arcs, advance, arcs_from, ends_in_a_float, follow, plant, work_in,
)
from graphsearch.kernels.arcs.reader cimport Reader
from graphsearch.kernels.arcs.sources cimport Cursor, ObjectArcs, SparseArcs
from graphsearch.kernels.searches.task cimport (
    EXHAUSTED, FOUND, NEGATIVE_CYCLE, PAUSED, Task, is_goal, may_expand,
)
from graphsearch.kernels.structure.strong_components cimport label_strong_components
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport (
    IntList, append, release_list, reverse_list, zeroed,
)
from graphsearch.kernels.support.numbers cimport give_up, require_exact
from graphsearch.kernels.support.workspace cimport Workspace, is_reached

cdef enum:
    QUEUED = 1
    POSTPONED = 2


cdef inline int bellman_ford(const Arcs* arcs, Workspace space, Task* task) except -1 nogil:
    cdef IntList* queue = &task.pending
    cdef int32_t node, parent
    cdef Py_ssize_t place
    if not task.has_begun:
        task.next_check = 16
        for place in range(task.starts.size):
            plant(space, task.starts.items[place])
            set_state(space, task, task.starts.items[place], 0)
    while task.taken[0] < queue.size:
        node = queue.items[task.taken[0]]
        parent = space.records[node].parent
        if parent >= 0 and parent != node and state_of(space, parent) & QUEUED:
            space.records[node].stamp = space.opened + POSTPONED
            dequeue(task)
            continue
        if not may_expand(task, node):
            return PAUSED
        space.records[node].stamp = space.opened
        dequeue(task)
        relax_arcs(arcs, space, task, node)
        if task.expanded == task.next_check or task.expanded == task.max_expansions:
            task.next_check *= 4
            if has_cycle_of_parents(space):
                return NEGATIVE_CYCLE
    if task.saw_negative and has_cycle_of_parents(space):
        return NEGATIVE_CYCLE
    if task.saw_negative and task.saw_float and may_hide_a_cycle(arcs, space):
        with gil:
            give_up("rounding may hide a negative cycle, which only fractions can tell")
    return cheapest_goal(space, task)


cdef inline uint32_t state_of(Workspace space, int32_t node) noexcept nogil:
    return space.records[node].stamp - space.opened if is_reached(space, node) else 0


cdef inline int set_state(Workspace space, Task* task, int32_t node, uint32_t state) \
        except -1 nogil:
    """Give the node this state, and put it on the queue if the state says that it is not."""
    space.records[node].stamp = space.opened + (state | QUEUED)
    return 0 if state & QUEUED else append(&task.pending, node)


cdef inline void dequeue(Task* task) noexcept nogil:
    """Drop the front of the queue, and close the gap once it is half of the list."""
    cdef IntList* queue = &task.pending
    task.taken[0] += 1
    if 2 * task.taken[0] > queue.size + 1024:
        queue.size -= task.taken[0]
        memmove(queue.items, queue.items + task.taken[0], queue.size * sizeof(int32_t))
        task.taken[0] = 0


cdef inline int relax_arcs(const Arcs* arcs, Workspace space, Task* task, int32_t node) \
        except -1 nogil:
    cdef double total, so_far = space.records[node].cost
    cdef uint32_t state
    cdef Cursor arc
    arcs_from(arcs, node, &arc)
    poll_interrupts(&space.work, 2 * work_in(arcs, &arc))
    while advance(arcs, &arc):
        total, state = so_far + arc.cost, state_of(space, arc.head)
        task.saw_negative |= arc.cost < 0
        if Arcs is ObjectArcs:
            task.saw_float |= arcs.row[arc.rest - 1].is_float
            require_exact(total, ends_in_a_float(arcs, space, &arc))
        if not is_reached(space, arc.head) or total < space.records[arc.head].cost:
            follow(arcs, space, &arc, total)
            set_state(space, task, arc.head, state)
        elif state & POSTPONED:
            set_state(space, task, arc.head, state)
    return 0


cdef inline int cheapest_goal(Workspace space, Task* task) except -1 nogil:
    cdef int32_t node, best = -1
    cdef Py_ssize_t place
    for place in range(space.reached.size if task.goals_to_go else 0):
        node = space.reached.items[place]
        if is_goal(task, node):
            if best < 0 or space.records[node].cost < space.records[best].cost:
                best = node
    task.upcoming = best
    return EXHAUSTED if best < 0 else FOUND


cdef inline bint has_cycle_of_parents(Workspace space) except -1 nogil:
    """If there is one, leave it in `space.path`, with its first node again at its end."""
    cdef int32_t* walk_of = <int32_t*>zeroed(space.size * sizeof(int32_t))
    cdef int32_t node, walk
    try:
        for walk in range(1, space.reached.size + 1):
            node = space.reached.items[walk - 1]
            while node >= 0 and not walk_of[node]:
                poll_interrupts(&space.work, 2)
                walk_of[node], node = walk, space.records[node].parent
            if node >= 0 and walk_of[node] == walk:
                space.path.size = 0
                append(&space.path, node)
                while space.path.size == 1 or space.path.items[space.path.size - 1] != node:
                    append(&space.path, space.records[space.path.items[space.path.size - 1]].parent)
                reverse_list(&space.path)
                return True
        return False
    finally:
        free(walk_of)


cdef inline bint may_hide_a_cycle(const Arcs* arcs, Workspace space) except -1 nogil:
    """Tell whether a negative arc lies on a cycle that is free but for rounding."""
    cdef IntList first = IntList(NULL, 0, 0), heads = IntList(NULL, 0, 0)
    cdef IntList negative = IntList(NULL, 0, 0)  # the two ends of each tight arc below 0
    cdef int32_t* component = <int32_t*>zeroed(space.size * sizeof(int32_t))
    cdef double* no_costs = NULL
    cdef SparseArcs tight
    cdef Cursor arc
    cdef Py_ssize_t node, count = space.size
    cdef double margin = 0
    if Arcs is ObjectArcs:  # only the nodes that have a number have a record
        count = (<Reader>arcs.reader).table.count
    try:
        for node in range(space.reached.size):
            margin = max(margin, fabs(space.records[space.reached.items[node]].cost) * 1e-10)
        for node in range(count):
            append(&first, heads.size)
            if is_reached(space, node):
                arcs_from(arcs, node, &arc)
                poll_interrupts(&space.work, work_in(arcs, &arc))
                while advance(arcs, &arc):
                    if space.records[node].cost + arc.cost - space.records[arc.head].cost > margin:
                        continue
                    append(&heads, arc.head)
                    if arc.cost < 0:
                        append(&negative, node)
                        append(&negative, arc.head)
        append(&first, heads.size)
        no_costs = <double*>zeroed(heads.size * sizeof(double))
        tight = SparseArcs(first.items, heads.items, no_costs, NULL, False, NULL, NULL)
        label_strong_components(&tight, &space.reached, component, &space.work)
        for node in range(0, negative.size, 2):
            if component[negative.items[node]] == component[negative.items[node + 1]]:
                return True
        return False
    finally:
        free(component)
        free(no_costs)
        release_list(&first)
        release_list(&heads)
        release_list(&negative)
