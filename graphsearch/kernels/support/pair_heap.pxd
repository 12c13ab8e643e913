# A binary heap of items with two keys. The second key breaks ties, and after it the item.

from libc.stdint cimport int32_t

from graphsearch.kernels.support.memory cimport resized


cdef struct Pair:
    double first, second
    int32_t item


cdef struct PairHeap:
    Pair* entries  # from index 1, so that the children of i are 2i and 2i + 1
    Py_ssize_t size, capacity


cdef inline bint precedes(const Pair* a, const Pair* b) noexcept nogil:
    if a.first != b.first:
        return a.first < b.first
    return a.second < b.second or (a.second == b.second and a.item < b.item)


cdef inline void lift(Pair* entries, size_t hole, Pair pair) noexcept nogil:
    while hole > 1 and precedes(&pair, &entries[hole >> 1]):
        entries[hole] = entries[hole >> 1]
        hole >>= 1
    entries[hole] = pair


cdef inline int push(PairHeap* heap, Pair pair) except -1 nogil:
    if heap.size + 2 >= heap.capacity:
        heap.entries = <Pair*>resized(heap.entries, (2 * heap.size + 64) * sizeof(Pair))
        heap.capacity = 2 * heap.size + 64
    heap.size += 1
    lift(heap.entries, heap.size, pair)
    return 0


cdef inline Pair pop(PairHeap* heap) noexcept nogil:
    """Sink the hole to a leaf, then lift the last entry from there."""
    cdef Pair least = heap.entries[1]
    cdef size_t last = heap.size, hole = 1, child = 2
    while child < last:
        child += precedes(&heap.entries[child + 1], &heap.entries[child])
        heap.entries[hole] = heap.entries[child]
        hole, child = child, 2 * child
    lift(heap.entries, hole, heap.entries[last])
    heap.size -= 1
    return least
