# The goals of a search, and the distance to the nearest. The arithmetic repeats
# graphsearch/heuristics.py operation for operation, so that both engines round alike.

from libc.math cimport INFINITY, M_PI, asin, cos, fabs, sin, sqrt
from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.arcs.cursor cimport ArrayArcs
from graphsearch.kernels.arcs.sources cimport GridArcs, LatticeArcs
from graphsearch.kernels.grids.ruler cimport Bearing, to_nearest_anchor
from graphsearch.kernels.support.memory cimport IntList, resized, sort_list


cdef enum Metric:
    NO_METRIC, MANHATTAN, OCTILE, EUCLIDEAN, CHEBYSHEV, GREAT_CIRCLE, RULER


cdef struct Point:
    double x, y


cdef struct Goals:
    const int32_t* nodes  # in rising order
    const Point* points
    Py_ssize_t count
    Metric metric
    Bearing bearing  # in place of the points, for `RULER`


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
    return 2 * 6371009.0 * asin(sqrt(min(haversine, 1.0)))


cdef inline double distance(Metric metric, Point a, Point b) noexcept nogil:
    cdef double across = fabs(a.x - b.x), along = fabs(a.y - b.y)
    if metric == OCTILE:
        return octile(across, along)
    if metric == MANHATTAN:
        return across + along
    if metric == EUCLIDEAN:
        return sqrt(across * across + along * along)
    if metric == CHEBYSHEV:
        return max(across, along)
    return great_circle(a, b)


cdef inline double to_nearest(const ArrayArcs* arcs, const Goals* goals, int32_t node) \
        noexcept nogil:
    if ArrayArcs is LatticeArcs:
        if goals.metric == RULER:
            return to_nearest_anchor(&goals.bearing, arcs, node)
    cdef Point here = point_of(arcs, node)
    cdef double least = INFINITY
    cdef Py_ssize_t goal
    for goal in range(goals.count):
        least = min(least, distance(goals.metric, here, goals.points[goal]))
    return least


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
    cdef Point* points
    cdef Py_ssize_t goal
    sort_list(nodes)
    goals.nodes, goals.count = nodes.items, nodes.size
    if goals.metric != NO_METRIC and goals.metric != RULER:
        goals.points = points = <Point*>resized(NULL, (nodes.size + 1) * sizeof(Point))
        for goal in range(nodes.size):
            points[goal] = point_of(arcs, nodes.items[goal])
    return 0
