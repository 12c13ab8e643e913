# The goals of a search, and the distance to the nearest. The arithmetic repeats
# graphsearch/heuristics.py operation for operation, so that both engines round alike.

from libc.math cimport INFINITY, M_PI, asin, cos, fabs, sin, sqrt
from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs
from graphsearch.kernels.arcs.sources cimport MAX_AXES, GridArcs, LatticeArcs
from graphsearch.kernels.grids.ruler cimport (
    Bearing, place_cell, to_nearest_anchor, weigh_gaps, wrapped_gap,
)
from graphsearch.kernels.searches.goal_tree cimport (
    GOALS_IN_A_LEAF, Branch, GoalTree, corners_of, enclose, split, tree_in, tree_size,
)
from graphsearch.kernels.support.memory cimport IntList, resized, sort_list


cdef enum Metric:
    NO_METRIC, MANHATTAN, OCTILE, EUCLIDEAN, CHEBYSHEV, GREAT_CIRCLE, RULER


cdef struct Point:
    double x, y


cdef struct Goals:
    const int32_t* nodes  # in rising order
    const Point* points  # where the goals lie, each point once; or the memory of the tree
    Py_ssize_t count, point_count
    Metric metric
    Bearing bearing  # for `RULER`
    GoalTree tree  # its `axes` are 0 if the goals are so few that each is measured


cdef inline bint is_named_goal(const Goals* goals, int32_t node) noexcept nogil:
    cdef Py_ssize_t low = 0, high = goals.count, middle
    while high - low > 1:
        middle = (low + high) >> 1
        if goals.nodes[middle] <= node:
            low = middle
        else:
            high = middle
    return high > low and goals.nodes[low] == node


cdef inline Point point_of(const ArrayArcs* arcs, int32_t node) noexcept nogil:
    if ArrayArcs is GridArcs:
        return Point(<uint32_t>node // <uint32_t>arcs.width, <uint32_t>node % <uint32_t>arcs.width)
    elif ArrayArcs is LatticeArcs:  # of two axes
        return Point(node // arcs.shape[1], node % arcs.shape[1])
    else:
        return (<const Point*>arcs.coordinates)[node]


cdef inline double octile(double across, double along) noexcept nogil:
    return max(across, along) + (sqrt(2.0) - 1) * min(across, along)


cdef inline double great_circle(Point a, Point b) noexcept nogil:
    cdef double radians = M_PI / 180
    cdef double east = sin((b.x - a.x) * radians / 2), north = sin((b.y - a.y) * radians / 2)
    cdef double haversine = north * north + cos(a.y * radians) * cos(b.y * radians) * east * east
    return arc_length(haversine)


cdef inline double arc_length(double haversine) noexcept nogil:
    return 2 * 6371009.0 * asin(sqrt(min(haversine, 1.0)))


cdef inline double in_a_plane(Metric metric, double across, double along) noexcept nogil:
    if metric == OCTILE:
        return octile(across, along)
    if metric == MANHATTAN:
        return across + along
    if metric == EUCLIDEAN:
        return sqrt(across * across + along * along)
    return max(across, along)


cdef inline double distance(Metric metric, Point a, Point b) noexcept nogil:
    if metric == GREAT_CIRCLE:
        return great_circle(a, b)
    return in_a_plane(metric, fabs(a.x - b.x), fabs(a.y - b.y))


cdef inline double to_nearest(const ArrayArcs* arcs, const Goals* goals, int32_t node) \
        noexcept nogil:
    if goals.tree.axes:
        return to_nearest_of_many(arcs, goals, node)
    if ArrayArcs is LatticeArcs:
        if goals.metric == RULER:
            return to_nearest_anchor(&goals.bearing, arcs, node)
    cdef Point here = point_of(arcs, node)
    cdef double least = INFINITY
    cdef Py_ssize_t goal
    for goal in range(goals.point_count):
        least = min(least, distance(goals.metric, here, goals.points[goal]))
    return least


cdef inline void place_in_tree(
    const ArrayArcs* arcs, const Goals* goals, int32_t node, double* place
) noexcept nogil:
    """Store the node's point. On the Earth it is on a sphere of diameter 1, in three axes."""
    if ArrayArcs is LatticeArcs:
        if goals.metric == RULER:
            place_cell(&goals.bearing, arcs, arcs.axes, node, place)
            return
    cdef Point point = point_of(arcs, node)
    cdef double east = point.x * (M_PI / 180), north = point.y * (M_PI / 180)
    if goals.metric == GREAT_CIRCLE:
        place[0], place[1] = cos(north) * cos(east) / 2, cos(north) * sin(east) / 2
        place[2] = sin(north) / 2
    else:
        place[0], place[1] = point.x, point.y


cdef inline double to_nearest_of_many(const ArrayArcs* arcs, const Goals* goals, int32_t node) \
        noexcept nogil:
    """Search the tree. The calls pass constants, so that the compiler makes a loop for each."""
    cdef double here[MAX_AXES]
    cdef double least
    place_in_tree(arcs, goals, node, here)
    if ArrayArcs is LatticeArcs:
        if goals.metric == RULER:
            least = to_nearest_anchor(&goals.bearing, arcs, node)
            if arcs.axes == 2:
                return min(least, search_tree(goals, RULER, 2, here))
            return min(least, search_tree(goals, RULER, arcs.axes, here))
    if goals.metric == GREAT_CIRCLE:
        return arc_length(search_tree(goals, GREAT_CIRCLE, 3, here))
    if goals.metric == EUCLIDEAN:
        return sqrt(search_tree(goals, EUCLIDEAN, 2, here))
    if goals.metric == OCTILE:
        return search_tree(goals, OCTILE, 2, here)
    return search_tree(goals, goals.metric, 2, here)


cdef inline double search_tree(const Goals* goals, Metric metric, int axes, const double* here) \
        noexcept nogil:
    """Return the least `to_box` of any goal. The nearer half of a box is searched first."""
    cdef const GoalTree* tree = &goals.tree
    cdef Branch waiting[64]
    cdef Py_ssize_t box = 1, first = 0, end = goals.count, middle, point, size = 0
    cdef double lower, upper, gap
    # Nodes are measured near one another, so the last nearest goal rules most boxes out.
    cdef const double* low = tree.points + tree.last_nearest[0] * axes
    cdef double least = to_box(goals, metric, axes, here, low, low)
    while True:
        if end - first > GOALS_IN_A_LEAF:
            middle = (first + end) // 2
            if not corners_of(tree, axes, box)[2 * axes]:
                split(tree, box, first, middle, end)
            low = corners_of(tree, axes, 2 * box)
            lower = to_box(goals, metric, axes, here, low, low + axes)
            low = corners_of(tree, axes, 2 * box + 1)
            upper = to_box(goals, metric, axes, here, low, low + axes)
            if lower <= upper:
                waiting[size] = Branch(2 * box + 1, middle, end, upper)
                box, end = 2 * box, middle
            else:
                waiting[size] = Branch(2 * box, first, middle, lower)
                box, first = 2 * box + 1, middle
            size += max(lower, upper) < least
            if min(lower, upper) < least:
                continue
        else:
            for point in range(first, end):
                low = tree.points + point * axes
                gap = to_box(goals, metric, axes, here, low, low)
                if gap < least:
                    least, tree.last_nearest[0] = gap, point
        while size and waiting[size - 1].bound >= least:
            size -= 1
        if not size:
            return least
        size -= 1
        box, first, end = waiting[size].box, waiting[size].first, waiting[size].end


cdef inline double to_box(
    const Goals* goals, Metric metric, int axes, const double* here,
    const double* low, const double* high,
) noexcept nogil:
    """Measure to the nearest point of a box. Return a straight line squared, or a haversine."""
    cdef double gaps[MAX_AXES]
    cdef int axis
    for axis in range(axes):
        gaps[axis] = fabs(here[axis] - min(max(here[axis], low[axis]), high[axis]))
        if metric == RULER and goals.bearing.periods[axis] < INFINITY:
            # The box's far side may be nearer, by way of the border.
            gaps[axis] = min(
                gaps[axis],
                wrapped_gap(&goals.bearing, axis, here[axis], low[axis]),
                wrapped_gap(&goals.bearing, axis, here[axis], high[axis]),
            )
    if metric == RULER:
        return weigh_gaps(&goals.bearing, axes, gaps)
    if metric == GREAT_CIRCLE:
        return gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2]
    if metric == EUCLIDEAN:
        return gaps[0] * gaps[0] + gaps[1] * gaps[1]
    return in_a_plane(metric, gaps[0], gaps[1])


cdef inline Py_ssize_t work_to_measure(const Goals* goals) noexcept nogil:
    """Return about how many distances `to_nearest` takes."""
    return min(goals.count, 8 * GOALS_IN_A_LEAF)


cdef inline Metric metric_named(object name) except *:
    return {
        "manhattan": MANHATTAN,
        "octile": OCTILE,
        "euclidean": EUCLIDEAN,
        "chebyshev": CHEBYSHEV,
        "great_circle": GREAT_CIRCLE,
    }.get(name, NO_METRIC)


cdef inline int aim_at(const ArrayArcs* arcs, IntList* nodes, Goals* goals) except -1:
    """Make the nodes the goals. The caller must free `goals.points`."""
    sort_list(nodes)
    goals.nodes, goals.count = nodes.items, nodes.size
    if goals.metric == RULER:
        return plant_tree(arcs, goals) if goals.count > GOALS_IN_A_LEAF else 0
    if goals.metric != NO_METRIC:
        goals.points = <Point*>resized(NULL, GOALS_IN_A_LEAF * sizeof(Point))
        if not list_points(arcs, goals):
            plant_tree(arcs, goals)
    return 0


cdef inline bint list_points(const ArrayArcs* arcs, Goals* goals) noexcept:
    """List the goals' distinct points. Return false if they are more than a leaf holds.

    Points are counted, as in Python, because a goal of a graph with turns is several nodes here.
    """
    cdef Point* points = <Point*>goals.points
    cdef Point point
    cdef Py_ssize_t goal, known
    for goal in range(goals.count):
        point = point_of(arcs, goals.nodes[goal])
        for known in range(goals.point_count):
            if points[known].x == point.x and points[known].y == point.y:
                break
        else:
            if goals.point_count == GOALS_IN_A_LEAF:
                return False
            points[goals.point_count] = point
            goals.point_count += 1
    return True


cdef inline int plant_tree(const ArrayArcs* arcs, Goals* goals) except -1:
    cdef int axes = 3 if goals.metric == GREAT_CIRCLE else 2
    cdef Py_ssize_t goal
    if ArrayArcs is LatticeArcs:
        if goals.metric == RULER:
            axes = arcs.axes
    cdef double* points = <double*>resized(<void*>goals.points, tree_size(goals.count, axes))
    goals.points, goals.tree = <Point*>points, tree_in(points, goals.count, axes)
    for goal in range(goals.count):
        place_in_tree(arcs, goals, goals.nodes[goal], points + goal * axes)
    enclose(&goals.tree, 1, 0, goals.count)
    return 0
