from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint32_t

from graphsearch.kernels.arrays cimport IntList, append
from graphsearch.kernels.buckets cimport Buckets, note_reopening
from graphsearch.kernels.heap cimport Heap


cdef struct Record:
    double cost  # or the depth, in the breadth-first and depth-first searches
    int32_t parent  # -1 at a start
    uint32_t stamp


cdef class Workspace:
    # A record counts only if its stamp is `opened` (on the frontier) or `closed` (expanded).
    # Each search takes two new, higher stamps, so nothing is ever cleared.
    cdef Record* records
    cdef Py_ssize_t size
    cdef uint32_t opened, closed
    cdef IntList reached, path
    cdef Heap heap
    cdef Buckets buckets
    cdef int64_t expanded, work
    cdef int64_t max_expansions  # a router gives up once it has expanded more than this

    cdef void begin(self) noexcept nogil
    cdef void trim(self) noexcept nogil
    cdef int trace(self, int32_t node) except -1 nogil
    cdef void drop_loops(self) noexcept nogil


cdef inline int reach(Workspace space, int32_t node, int32_t parent, double cost) except -1 nogil:
    """Put the node on the frontier, and list it if this is the first time."""
    if space.records[node].stamp < space.opened:
        append(&space.reached, node)
    space.records[node] = Record(cost, parent, space.opened)
    return 0


cdef inline double cost_at(Workspace space, int32_t node) noexcept nogil:
    return space.records[node].cost if space.records[node].stamp >= space.opened else INFINITY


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
