from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from graphsearch.kernels.support.buckets cimport Buckets, group_bucket, note_reopening
from graphsearch.kernels.support.heap cimport Heap
from graphsearch.kernels.support.memory cimport IntList, append, reserve


cdef struct Record:
    double cost  # or the depth, in the breadth-first and depth-first searches
    int32_t parent  # -1 at a start
    uint32_t stamp


# The arc from a node's parent, which in Python objects cannot be looked up again.
cdef packed struct Step:
    double cost
    uint8_t is_float
    uint8_t total_is_float  # whether any arc on the way from the start is a float


cdef class Workspace:
    # A record counts only if its stamp is `opened` (on the frontier), `closed` (expanded), or one
    # of the two above those. Each search takes four new stamps, so nothing is ever cleared.
    cdef Record* records
    cdef Step* steps  # NULL in arrays, and where every arc costs the int 1
    cdef Py_ssize_t size
    cdef uint32_t opened, closed
    cdef IntList reached, path, spare
    cdef Heap heap
    cdef Buckets buckets
    cdef int64_t expanded, work
    cdef int64_t max_expansions  # a router gives up once it has expanded more than this

    cdef void begin(self) noexcept nogil
    cdef int grow(self, Py_ssize_t size) except -1
    cdef int keep_steps(self, bint is_needed) except -1
    cdef void trim(self) noexcept nogil
    cdef int trace(self, int32_t node) except -1 nogil
    cdef void drop_loops(self) noexcept nogil


cdef inline bint is_reached(Workspace space, int32_t node) noexcept nogil:
    return space.records[node].stamp >= space.opened


cdef inline Step step_into(Workspace space, int32_t node) noexcept nogil:
    """In a search of Python objects, return the arc from the node's parent."""
    if space.steps == NULL:
        return Step(1, False, False)
    return space.steps[node]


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
    cdef bint is_new = record.stamp < space.opened
    if not (is_new | (cost < record.cost)):
        return False
    if record.stamp == space.closed:
        note_reopening(&space.buckets, space.expanded)
    if space.reached.size == space.reached.capacity:
        reserve(&space.reached, space.reached.size * 3 // 2 + 16)
    space.reached.items[space.reached.size] = node  # with no branch on whether it is new
    space.reached.size += is_new
    record[0] = Record(cost, parent, space.opened)
    return True


cdef inline int tidy_bucket(Workspace space) except -1 nogil:
    """If the node just taken was the first of its bucket, drop the expanded ones from the rest."""
    cdef IntList* bucket = space.buckets.bucket
    cdef Py_ssize_t kept = 1
    cdef int32_t node
    if space.buckets.taken != 1:
        return 0
    group_bucket(&space.buckets, space.size, &space.spare)
    for node in bucket.items[1:bucket.size]:
        bucket.items[kept] = node
        kept += space.records[node].stamp != space.closed
    space.buckets.waiting -= bucket.size - kept
    bucket.size = kept
    return 0
