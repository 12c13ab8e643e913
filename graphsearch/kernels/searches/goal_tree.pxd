# A k-d tree of goals (Bentley, 1975): the twin of core/goal_tree.py.
# A box is split only when a search first looks inside it, so a short search builds little.

from libc.math cimport INFINITY

cdef enum:
    GOALS_IN_A_LEAF = 8


cdef struct GoalTree:
    double* points  # `axes` numbers for each goal
    double* boxes  # for each box: its low corner, its high corner, and 1 if it has been split
    Py_ssize_t* last_nearest  # the place of some point; it lies in box 0, which is unused
    int axes


cdef struct Branch:
    Py_ssize_t box  # the root is box 1, and the halves of box `n` are `2n` and `2n + 1`
    Py_ssize_t first, end  # the range of the points in the box
    double bound  # no point in the box is nearer than this


cdef inline size_t tree_size(Py_ssize_t count, int axes) noexcept nogil:
    """Return the bytes that the points and boxes need. A leaf holds at least 4 points."""
    return (count * axes + (count // 2 + 2) * (2 * axes + 1)) * sizeof(double)


cdef inline GoalTree tree_in(double* memory, Py_ssize_t count, int axes) noexcept nogil:
    cdef double* boxes = memory + count * axes
    (<Py_ssize_t*>boxes)[0] = 0
    return GoalTree(memory, boxes, <Py_ssize_t*>boxes, axes)


cdef inline double* corners_of(const GoalTree* tree, int axes, Py_ssize_t box) noexcept nogil:
    return tree.boxes + box * (2 * axes + 1)


cdef inline void enclose(const GoalTree* tree, Py_ssize_t box, Py_ssize_t first, Py_ssize_t end) \
        noexcept nogil:
    """Make the box the smallest that holds its points."""
    cdef int axis, axes = tree.axes
    cdef double* corners = corners_of(tree, axes, box)
    cdef double low, high
    cdef Py_ssize_t point
    for axis in range(axes):
        low, high = INFINITY, -INFINITY
        for point in range(first, end):
            low = min(low, tree.points[point * axes + axis])
            high = max(high, tree.points[point * axes + axis])
        corners[axis], corners[axes + axis] = low, high
    corners[2 * axes] = 0


cdef inline void split(
    const GoalTree* tree, Py_ssize_t box, Py_ssize_t first, Py_ssize_t middle, Py_ssize_t end
) noexcept nogil:
    """Make the box's two halves, which lie on either side along its widest axis."""
    cdef int axis, widest = 0, axes = tree.axes
    cdef double* low = corners_of(tree, axes, box)
    cdef double* high = low + axes
    for axis in range(1, axes):
        if high[axis] - low[axis] > high[widest] - low[widest]:
            widest = axis
    partition_at(tree, widest, first, middle, end - 1)
    enclose(tree, 2 * box, first, middle)
    enclose(tree, 2 * box + 1, middle, end)
    high[axes] = 1


cdef inline void partition_at(
    const GoalTree* tree, int axis, Py_ssize_t first, Py_ssize_t middle, Py_ssize_t last
) noexcept nogil:
    """Move the points that are lower along the axis before `middle`, by Hoare's quickselect."""
    cdef double* points = tree.points
    cdef Py_ssize_t left, right, part, axes = tree.axes
    cdef double pivot
    while first < last:
        left, right, pivot = first, last, points[middle * axes + axis]
        while left <= right:
            while points[left * axes + axis] < pivot:
                left += 1
            while points[right * axes + axis] > pivot:
                right -= 1
            if left <= right:
                for part in range(axes):
                    points[left * axes + part], points[right * axes + part] = (
                        points[right * axes + part], points[left * axes + part]
                    )
                left, right = left + 1, right - 1
        if right < middle:
            first = left
        if left > middle:
            last = right
