# cython: cdivision=True
"""The three loops of `graphsearch.algorithms`, compiled. They visit in the very same order."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs cimport Arcs, Cursor, advance, arcs_from, degree
from graphsearch.kernels.arrays cimport IntList, append, resized
from graphsearch.kernels.bound cimport Bound, bind
from graphsearch.kernels.guide cimport (
    CHEBYSHEV, EUCLIDEAN, GREAT_CIRCLE, MANHATTAN, NO_METRIC, OCTILE, Goals, Point, is_goal,
    point_of, to_nearest,
)
from graphsearch.kernels.heap cimport pop, push
from graphsearch.kernels.interrupts cimport spend
from graphsearch.kernels.workspace cimport Record, Workspace, reach

cdef dict METRICS = {
    "manhattan": MANHATTAN,
    "octile": OCTILE,
    "euclidean": EUCLIDEAN,
    "chebyshev": CHEBYSHEV,
    "great_circle": GREAT_CIRCLE,
}

cdef enum:  # what a loop returns in place of a goal; -1 stands for an exception
    EXHAUSTED = -2
    CUT_OFF = -3

cdef enum Loop:
    QUEUE, STACK, HEAP


cdef struct Task:
    Loop loop
    int32_t start
    Goals goals
    double max_expansions, max_depth, max_cost
    double scale
    bint greedy, consistent


cdef int32_t breadth_first(const Arcs* arcs, Workspace space, const Task* task) except -1 nogil:
    cdef Record* records = space.records
    cdef Cursor arc
    cdef int32_t node
    reach(space, task.start, -1, 0)
    while space.expanded < space.reached.size:  # the nodes reached are the queue
        node = space.reached.items[space.expanded]
        if records[node].cost > task.max_depth or space.expanded >= task.max_expansions:
            return CUT_OFF
        space.expanded += 1
        if is_goal(&task.goals, node):
            return node
        spend(&space.work, 4 + degree(arcs, node))
        arc = arcs_from(arcs, node)
        while advance(arcs, &arc):
            if records[arc.head].stamp < space.opened:
                reach(space, arc.head, node, records[node].cost + 1)
    return EXHAUSTED


cdef int32_t depth_first(const Arcs* arcs, Workspace space, const Task* task) except -1 nogil:
    cdef Record* records = space.records
    cdef IntList* untried = &space.path  # for each node above this one, where its cursor stood
    cdef int32_t node = task.start
    cdef Cursor arc
    reach(space, node, -1, 0)
    while True:
        if space.expanded >= task.max_expansions:
            return CUT_OFF
        space.expanded += 1
        if is_goal(&task.goals, node):
            return node
        spend(&space.work, 4 + degree(arcs, node))
        arc = arcs_from(arcs, node)
        while True:
            if advance(arcs, &arc):
                if enter(space, arc.head, arc.tail, task.max_depth):
                    break
            elif untried.size:
                arc = arcs_from(arcs, records[arc.tail].parent)
                untried.size -= 1
                arc.rest = untried.items[untried.size]
            else:
                return ending(space, task.max_depth)
        append(untried, arc.rest)
        node = arc.head


cdef inline bint enter(Workspace space, int32_t node, int32_t parent, double limit) except -1 nogil:
    cdef double depth = space.records[parent].cost + 1
    if space.records[node].stamp >= space.opened:
        if limit == INFINITY or space.records[node].cost <= depth:
            return False
    reach(space, node, parent, depth)
    return depth <= limit


cdef int32_t best_first(const Arcs* arcs, Workspace space, const Task* task) except -1 nogil:
    cdef Record* records = space.records
    cdef bint guided = task.goals.metric != NO_METRIC
    cdef uint32_t tie = 0, next_tie = -1 if guided and not task.greedy else 1
    # A node whose stamp is this or higher keeps its parent.
    cdef uint32_t final = space.opened if task.greedy else space.closed + (not task.consistent)
    cdef Py_ssize_t work_per_arc = 2 + 2 * guided * task.goals.count
    cdef Record* neighbour
    cdef Cursor arc
    cdef int32_t node
    cdef double so_far, total, score
    reach(space, task.start, -1, 0)
    push(&space.heap, 0, tie, task.start)
    while space.heap.size:
        node = pop(&space.heap)
        so_far = records[node].cost
        if records[node].stamp == space.closed or so_far > task.max_cost:
            continue
        if space.expanded >= task.max_expansions:
            return CUT_OFF
        space.expanded += 1
        if is_goal(&task.goals, node):
            return node
        records[node].stamp = space.closed
        spend(&space.work, 4 + work_per_arc * degree(arcs, node))
        arc = arcs_from(arcs, node)
        while advance(arcs, &arc):
            neighbour = &records[arc.head]
            score = total = so_far + arc.cost
            if neighbour.stamp >= final:
                continue
            if neighbour.stamp < space.opened or total < neighbour.cost:
                reach(space, arc.head, node, total)
                if guided:
                    score = to_nearest(arcs, &task.goals, arc.head)
                    if not task.greedy:
                        score = total + task.scale * score
                tie += next_tie
                push(&space.heap, score, tie, arc.head)
    return ending(space, task.max_cost)


cdef int32_t ending(Workspace space, double limit) noexcept nogil:
    """Tell whether a search that has run dry left any node beyond its limit."""
    cdef Py_ssize_t place
    if limit < INFINITY:
        for place in range(space.reached.size):
            if space.records[space.reached.items[place]].cost > limit:
                return CUT_OFF
    return EXHAUSTED


cdef int32_t closest(const Arcs* arcs, Workspace space, const Task* task) except -1 nogil:
    """Return the reached node nearest a goal; among equals the cheapest, then the first."""
    cdef int32_t node, best = task.start
    cdef double gap, cost, least = INFINITY
    cdef Py_ssize_t place
    for place in range(space.reached.size):
        node = space.reached.items[place]
        spend(&space.work, 2 * task.goals.count)
        gap, cost = to_nearest(arcs, &task.goals, node), space.records[node].cost
        if cost <= task.max_cost:
            if gap < least or (gap == least and cost < space.records[best].cost):
                best, least = node, gap
    return best


cdef int32_t run(const Arcs* arcs, Workspace space, Task* task, Point* points) except -1 nogil:
    """Run the loop, and leave in `space.path` the way to the goal, or else towards it."""
    cdef int32_t end
    cdef Py_ssize_t goal
    if task.goals.metric != NO_METRIC:
        for goal in range(task.goals.count):
            points[goal] = point_of(arcs, task.goals.nodes[goal])
    if task.loop == QUEUE:
        end = breadth_first(arcs, space, task)
    elif task.loop == STACK:
        end = depth_first(arcs, space, task)
    else:
        end = best_first(arcs, space, task)
    space.path.size = 0
    if end >= 0:
        space.trace(end)
    elif task.goals.metric != NO_METRIC:
        space.trace(closest(arcs, space, task))
    return end


cdef Task task_for(Bound graph, view, query, double max_cost) except *:
    cdef Task task
    estimate = query.estimate
    task.loop = QUEUE if query.search == "bfs" else STACK if query.search == "dfs" else HEAP
    task.start = graph.node(view.index(query.start))
    task.max_expansions, task.max_depth = query.max_expansions, query.max_depth
    task.max_cost = max_cost
    task.greedy = query.search == "best_first"
    task.goals.metric = NO_METRIC if estimate is None else METRICS[estimate.metric]
    task.scale = 0 if estimate is None else estimate.scale
    task.consistent = estimate is None or estimate.consistent
    if estimate is not None and not graph.is_grid and graph.sparse.coordinates == NULL:
        raise ValueError("a metric needs coordinates")
    return task


def search(view, query, double max_cost):
    """Return `(found, cut_off, path, cost, keys, expanded)`; `path` may be the `closest`."""
    cdef Bound graph = bind(view)
    cdef Task task = task_for(graph, view, query, max_cost)
    cdef list goals = sorted([view.index(goal) for goal in query.goals])
    cdef Py_ssize_t place, count = len(goals)
    cdef Workspace space = graph.borrow()
    cdef Point* points = <Point*>resized(NULL, (count + 1) * (sizeof(Point) + sizeof(int32_t)))
    cdef int32_t* nodes = <int32_t*>(points + count)
    cdef int32_t end
    try:
        for place in range(count):
            nodes[place] = graph.node(goals[place])
        task.goals.nodes, task.goals.points, task.goals.count = nodes, points, count
        with nogil:
            if graph.is_grid:
                end = run(&graph.grid, space, &task, points)
            else:
                end = run(&graph.sparse, space, &task, points)
        path, cost = graph.labelled(&space.path), graph.cost_of(&space.path)
        return end >= 0, end == CUT_OFF, path, cost, graph.keys(&space.path), space.expanded
    finally:
        free(points)
        graph.give_back(space)
