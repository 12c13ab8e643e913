# The twin of algorithms/best_first.py: Dijkstra's search, A* and the greedy search.

from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport (
    Arcs, advance, arcs_from, ends_in_a_float, follow, plant, work_in,
)
from graphsearch.kernels.arcs.sources cimport Cursor, GridArcs, ObjectArcs
from graphsearch.kernels.searches.guide cimport MANHATTAN, OCTILE, Point, point_of, work_to_measure
from graphsearch.kernels.searches.task cimport (
    EXHAUSTED, FOUND, PAUSED, Task, admits, expand_again, is_last_goal, is_left_unread, may_expand,
    measure, plus_estimate,
)
from graphsearch.kernels.support.heap cimport least_node, pop, push_signed
from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.memory cimport IntList, append
from graphsearch.kernels.support.numbers cimport require_exact
from graphsearch.kernels.support.workspace cimport Record, Workspace


cdef inline int best_first(const Arcs* arcs, Workspace space, Task* task) except -1 nogil:
    cdef int32_t node
    if not task.has_begun:
        plant_on_heap(arcs, space, task, &task.starts)
    if Arcs is GridArcs:
        if task.goals.count == 1 and task.goals.metric in (OCTILE, MANHATTAN):
            if not task.greedy and task.max_float_cost == task.max_whole_cost == INFINITY:
                return a_star_on_grid(arcs[0], space, task)
    while (node := next_open(space)) >= 0:
        if not may_expand(task, node):
            return PAUSED
        pop(&space.heap)
        space.records[node].stamp = space.closed
        if is_last_goal(task, node):
            return FOUND
        if not is_left_unread(arcs, task, space.records[node].cost):
            relax_arcs(arcs, space, task, node, True)
    return EXHAUSTED


cdef inline int a_star_on_grid(GridArcs grid, Workspace space, Task* task) except -1 nogil:
    """Run the same loop for its commonest task: one goal, no limit on cost, a grid's distance.

    Each neighbour's place follows from its cell's, which saves a division for every push.
    """
    cdef Point here, goal = task.goals.points[0]
    cdef double extra = sqrt(2.0) - 1 if task.goals.metric == OCTILE else 1, scale = task.scale
    cdef double so_far, total, down, across, steps
    cdef uint32_t opened = space.opened, final = space.closed + (not task.consistent)
    cdef Record* records = space.records
    cdef const Record* known
    cdef int32_t node
    cdef Cursor arc
    while (node := next_open(space)) >= 0:
        if not may_expand(task, node):
            return PAUSED
        so_far, records[node].stamp, here = records[node].cost, space.closed, point_of(&grid, node)
        pop(&space.heap)
        if is_last_goal(task, node):
            return FOUND
        if task.skips_node:
            continue
        poll_interrupts(&space.work, 48)
        arcs_from(&grid, node, &arc)
        while advance(&grid, &arc):
            total, known = so_far + arc.cost, &records[arc.head]
            if known.stamp < opened or (known.stamp < final and total < known.cost):
                follow(&grid, space, &arc, total)
                down = fabs(here.x + grid.down[arc.move] - goal.x)
                across = fabs(here.y + grid.right[arc.move] - goal.y)
                steps = max(down, across) + extra * min(down, across)
                task.tie -= 1
                push_signed(&space.heap, total + scale * steps, task.tie, arc.head)
    return EXHAUSTED


cdef inline int plant_on_heap(const Arcs* arcs, Workspace space, Task* task, const IntList* roots) \
        except -1 nogil:
    cdef Py_ssize_t place
    cdef int32_t root
    cdef double distance = 0
    for place in range(roots.size):
        root = roots.items[place]
        if task.guided:
            measure(arcs, task, root, &distance)
            if distance == INFINITY:
                continue
        plant(space, root)
        if task.start_costs != NULL:
            space.records[root].cost = task.start_costs[place]
            if Arcs is ObjectArcs:
                space.steps[root].total_is_float = task.start_is_float[place]
        enqueue(space, task, root, space.records[root].cost, False, distance)
    return 0


cdef inline int32_t next_open(Workspace space) noexcept nogil:
    """Return the node at the top of the heap, once older entries are off it; or -1."""
    while space.heap.size:
        if space.records[least_node(&space.heap)].stamp == space.opened:
            return least_node(&space.heap)
        pop(&space.heap)
    return -1


cdef inline int relax_arcs(
    const Arcs* arcs, Workspace space, Task* task, int32_t node, bint within_limit
) except -1 nogil:
    cdef double total, distance = 0, so_far = space.records[node].cost
    # A node whose stamp is this or higher keeps its parent.
    cdef uint32_t final = space.opened if task.greedy else space.closed + (not task.consistent)
    cdef const Record* known
    cdef bint is_float
    cdef Cursor arc
    arcs_from(arcs, node, &arc)
    cdef Py_ssize_t work_for_arc = 2 + 2 * task.guided * work_to_measure(&task.goals)
    poll_interrupts(&space.work, work_in(arcs, &arc) * work_for_arc)
    while advance(arcs, &arc):
        total, is_float = so_far + arc.cost, ends_in_a_float(arcs, space, &arc)
        if Arcs is ObjectArcs:
            require_exact(total, is_float)
        known = &space.records[arc.head]
        if known.stamp >= final or (known.stamp >= space.opened and not total < known.cost):
            continue
        if task.guided:
            measure(arcs, task, arc.head, &distance)
            if distance == INFINITY:
                continue
        if within_limit and not admits(task, total, is_float):
            append(&task.pruned, arc.head)
        else:
            if known.stamp == space.closed:
                expand_again(task, arc.head)
            follow(arcs, space, &arc, total)
            enqueue(space, task, arc.head, total, is_float, distance)
    return 0


cdef inline int enqueue(
    Workspace space, Task* task, int32_t node, double cost, bint is_float, double distance
) except -1 nogil:
    """Push the node with its score. Among equals A* takes the newest, and the others the oldest."""
    cdef double score = distance if task.greedy else cost
    task.tie += -1 if task.guided and not task.greedy else 1
    if task.guided and not task.greedy:
        score = plus_estimate(task, cost, is_float, distance)
    return push_signed(&space.heap, score, task.tie, node)


cdef inline int32_t closest(const Arcs* arcs, Workspace space, Task* task) except -1 nogil:
    """Return the reached node nearest a goal; among equals the cheapest, then the first."""
    cdef int32_t node, best = space.reached.items[0]
    cdef double gap, least = INFINITY
    cdef Py_ssize_t place
    for place in range(space.reached.size):
        node = space.reached.items[place]
        poll_interrupts(&space.work, 2 + 2 * work_to_measure(&task.goals))
        measure(arcs, task, node, &gap)
        if gap < least or (gap == least and space.records[node].cost < space.records[best].cost):
            best, least = node, gap
    return best
