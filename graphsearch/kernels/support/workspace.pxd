from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint32_t

from graphsearch.kernels.support.buckets cimport Buckets, note_reopening
from graphsearch.kernels.support.heap cimport Heap
from graphsearch.kernels.support.memory cimport IntList, append


cdef struct Record:
    double cost  # or the depth, in the breadth-first and depth-first searches
    int32_t parent  # -1 at a start
    uint32_t stamp


cdef struct Step:  # the arc from a node's parent, which in Python objects cannot be looked up again
    double cost
    bint is_float
    bint total_is_float  # whether any arc on the way from the start is a float


cdef class Workspace:
    # A record counts only if its stamp is `opened` (on the frontier), `closed` (expanded), or one
    # of the two above those. Each search takes four new stamps, so nothing is ever cleared.
    cdef Record* records
    cdef Step* steps  # only in a workspace that grows
    cdef Py_ssize_t size
    cdef uint32_t opened, closed
    cdef IntList reached, path
    cdef Heap heap
    cdef Buckets buckets
    cdef int64_t expanded, work
    cdef int64_t max_expansions  # a router gives up once it has expanded more than this

    cdef void begin(self) noexcept nogil
    cdef int grow(self, Py_ssize_t size) except -1
    cdef void trim(self) noexcept nogil
    cdef int trace(self, int32_t node) except -1 nogil
    cdef void drop_loops(self) noexcept nogil


cdef inline bint is_reached(Workspace space, int32_t node) noexcept nogil:
    return space.records[node].stamp >= space.opened


cdef inline int reach(Workspace space, int32_t node, int32_t parent, double cost) except -1 nogil:
    """Put the node on the frontier, and list it if this is the first time."""
    if space.records[node].stamp < space.opened:
        append(&space.reached, node)
    space.records[node] = Record(cost, parent, space.opened)
    return 0


cdef inline double cost_at(Workspace space, int32_t node) noexcept nogil:
    return space.records[node].cost if is_reached(space, node) else INFINITY


cdef inline bint improve(Workspace space, int32_t node, int32_t parent, double cost) \
        except -1 nogil:
    """In a search that uses the buckets, `reach` the node if this way to it is the best yet."""
    cdef Record* record = &space.records[node]
    if record.stamp >= space.opened:
        if not cost < record.cost:
            return False
        if record.stamp == space.closed:
            note_reopening(&space.buckets, space.expanded)
    reach(space, node, parent, cost)
    return True
