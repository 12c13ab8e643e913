# The default heuristic of a lattice that is not flat: the twin of arrays/ruler.py.

from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint32_t

from graphsearch.kernels.arcs.sources cimport MAX_AXES, LatticeArcs
from graphsearch.kernels.support.memory cimport address

cdef enum:
    MAX_LINK_ENDS = 48


cdef struct Bearing:
    const double* weights
    const double* periods
    const double* anchors  # each is a cost to go, and then a point
    Py_ssize_t row_count, anchor_count
    bint is_hex


cdef inline int hold_ruler(Bearing* bearing, const LatticeArcs* arcs, object ruler) except -1:
    """Point at the ruler's arrays. The caller keeps it alive."""
    bearing.row_count, bearing.is_hex = len(ruler.weights), ruler.is_hex and arcs.axes == 2
    bearing.weights = <const double*>address(
        ruler.weights, "float64", bearing.row_count * arcs.axes
    )
    bearing.periods = <const double*>address(ruler.periods, "float64", arcs.axes)
    return 0


cdef inline void place_cell(
    const Bearing* bearing, const LatticeArcs* arcs, int axes, uint32_t cell, double* point
) noexcept nogil:
    cdef int axis
    cdef uint32_t side
    for axis in range(axes - 1, 0, -1):
        side = arcs.shape[axis]
        point[axis] = cell % side
        cell //= side
    point[0] = cell
    if bearing.is_hex:
        point[1] = 2 * point[1] + (cell & 1)


cdef inline double to_nearest_anchor(
    const Bearing* bearing, const LatticeArcs* arcs, int32_t cell
) noexcept nogil:
    if arcs.axes == 2:  # so that the compiler unrolls the loops
        return measure_along(bearing, arcs, 2, cell)
    if arcs.axes == 3:
        return measure_along(bearing, arcs, 3, cell)
    return measure_along(bearing, arcs, arcs.axes, cell)


cdef inline double measure_along(
    const Bearing* bearing, const LatticeArcs* arcs, int axes, int32_t cell
) noexcept nogil:
    cdef double here[MAX_AXES]
    cdef double gaps[MAX_AXES]
    cdef const double* anchor = bearing.anchors
    cdef double least = INFINITY
    cdef Py_ssize_t axis, left = bearing.anchor_count
    place_cell(bearing, arcs, axes, cell, here)
    while left and anchor[0] < least:
        for axis in range(axes):
            gaps[axis] = wrapped_gap(bearing, axis, here[axis], anchor[axis + 1])
        least = min(least, anchor[0] + weigh_gaps(bearing, axes, gaps))
        anchor += axes + 1
        left -= 1
    return least


cdef inline double wrapped_gap(const Bearing* bearing, int axis, double a, double b) noexcept nogil:
    return min(fabs(a - b), bearing.periods[axis] - fabs(a - b))


cdef inline double weigh_gaps(const Bearing* bearing, int axes, const double* gaps) noexcept nogil:
    cdef double total, most = 0
    cdef Py_ssize_t row, axis
    for row in range(bearing.row_count):
        total = 0
        for axis in range(axes):
            total += bearing.weights[row * axes + axis] * gaps[axis]
        most = max(most, total)
    return most
