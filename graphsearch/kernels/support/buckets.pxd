# A queue that sorts only roughly: a ring of buckets, each one `width` of cost wide, and a heap
# for what lies beyond the ring. A node may therefore come out before its cost is final. A loop
# stays exact by expanding such a node again, and by trusting only costs up to `floor`.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from graphsearch.kernels.support.intrinsics cimport highest_bit
from graphsearch.kernels.support.memory cimport IntList, append, release_list, reserve
from graphsearch.kernels.support.heap cimport Heap, least_key, pop, push, release_heap

cdef enum:
    RING = 256
    GROUPS = 4096
    EMPTY = -2  # in place of a node; -1 stands for an exception


cdef struct Buckets:
    IntList ring[RING]
    Heap beyond
    IntList* bucket  # the one being emptied
    Py_ssize_t taken  # from the front of it
    int64_t turn  # its number, which is floor / width
    int64_t waiting  # entries in the ring
    int64_t reopened
    double width, per_width  # powers of two, so that no product with them is rounded
    double floor  # no key still in the queue is lower
    double horizon  # keys from here on go to the heap; 0 once the ring is given up


cdef inline void reset(Buckets* queue, double width) noexcept nogil:
    """Empty the queue. With a width of 0 it is a plain heap."""
    cdef int slot
    if queue.waiting or queue.taken:
        for slot in range(RING):
            queue.ring[slot].size = 0
    queue.beyond.size = queue.taken = queue.waiting = queue.reopened = 0
    queue.width, queue.per_width = width, 1 / width if width else 0
    turn_to(queue, 0)


cdef inline void turn_to(Buckets* queue, int64_t turn) noexcept nogil:
    queue.turn, queue.bucket = turn, &queue.ring[turn & (RING - 1)]
    queue.floor, queue.horizon = turn * queue.width, (turn + RING) * queue.width


cdef inline int put(Buckets* queue, double key, int32_t node) except -1 nogil:
    if not key < queue.horizon:
        return push(&queue.beyond, key, 0, node)
    queue.waiting += 1
    # A rounded estimate can leave a key just under the floor.
    return append(&queue.ring[max(<int64_t>(key * queue.per_width), queue.turn) & (RING - 1)], node)


cdef inline int32_t take(Buckets* queue, bint newest_first) except -1 nogil:
    """Remove a node from the lowest bucket, and return it or `EMPTY`."""
    if queue.taken == queue.bucket.size and not refill(queue):
        queue.floor = least_key(&queue.beyond) if queue.beyond.size else INFINITY
        return pop(&queue.beyond) if queue.beyond.size else EMPTY
    queue.waiting -= 1
    if newest_first:
        queue.bucket.size -= 1
        return queue.bucket.items[queue.bucket.size]
    queue.taken += 1
    return queue.bucket.items[queue.taken - 1]


cdef inline bint refill(Buckets* queue) except -1 nogil:
    """Turn to the next bucket that holds anything. Return false if the ring has no more."""
    cdef double key
    queue.bucket.size = queue.taken = 0
    while queue.horizon and not queue.bucket.size:
        if queue.waiting:
            turn_to(queue, queue.turn + 1)
        elif queue.beyond.size and least_key(&queue.beyond) * queue.per_width < 1e15:
            turn_to(queue, <int64_t>(least_key(&queue.beyond) * queue.per_width))
        else:
            queue.horizon = 0  # nothing is left, or only keys too large to number a bucket
        while queue.beyond.size and least_key(&queue.beyond) < queue.horizon:
            key = least_key(&queue.beyond)
            put(queue, key, pop(&queue.beyond))
    return queue.bucket.size


cdef inline int group_bucket(Buckets* queue, Py_ssize_t node_count, IntList* spare) except -1 nogil:
    """Roughly sort the rest of a large bucket, so that nodes near in memory go together."""
    cdef IntList* bucket = queue.bucket
    cdef int32_t starts[GROUPS + 1]
    cdef int32_t node, group
    if bucket.size < GROUPS // 4:
        return 0
    cdef int shift = highest_bit(node_count // GROUPS | 1) + 1
    reserve(spare, bucket.size)
    memset(starts, 0, sizeof(starts))
    for node in bucket.items[1:bucket.size]:
        starts[(node >> shift) + 1] += 1
    for group in range(GROUPS):
        starts[group + 1] += starts[group]
    for node in bucket.items[1:bucket.size]:
        spare.items[starts[node >> shift]] = node
        starts[node >> shift] += 1
    memcpy(bucket.items + 1, spare.items, (bucket.size - 1) * sizeof(int32_t))
    return 0


cdef inline int note_reopening(Buckets* queue, int64_t expanded) except -1 nogil:
    """Count a node that came out too early. If many do, the costs are too spread for buckets."""
    cdef int64_t turn
    cdef IntList* bucket
    cdef Py_ssize_t place
    queue.reopened += 1
    if queue.horizon and 4 * queue.reopened > expanded + 256:
        for turn in range(queue.turn, queue.turn + RING):
            bucket = &queue.ring[turn & (RING - 1)]
            for place in range(queue.taken, bucket.size):
                push(&queue.beyond, turn * queue.width, 0, bucket.items[place])
            bucket.size = queue.taken = 0
        queue.horizon = queue.waiting = 0
    return 0


cdef inline void release_buckets(Buckets* queue, Py_ssize_t kept) noexcept nogil:
    """Free each part that has room for more than `kept` entries."""
    cdef int slot
    for slot in range(RING):
        if queue.ring[slot].capacity > kept:
            release_list(&queue.ring[slot])
    if queue.beyond.capacity > kept:
        release_heap(&queue.beyond)
