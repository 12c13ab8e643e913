# A binary heap of nodes. An improved node is pushed again, and its old entry skipped later.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from graphsearch.kernels.support.memory cimport resized


cdef struct Entry:
    uint64_t key  # the bits of a double of 0 or more, which sort as the double does
    uint64_t tie  # the tie-breaker above, the node below


cdef struct Heap:
    Entry* entries  # from index 1, so that the children of i are 2i and 2i + 1
    Py_ssize_t size
    Py_ssize_t capacity


cdef inline bint before(Entry a, Entry b) noexcept nogil:
    # Compares (key, tie) with no branch, which the processor would mispredict half the time.
    return a.key < b.key + (a.tie < b.tie)


cdef inline void sift_up(Entry* entries, size_t hole, Entry entry) noexcept nogil:
    while hole > 1 and before(entry, entries[hole >> 1]):
        entries[hole] = entries[hole >> 1]
        hole >>= 1
    entries[hole] = entry


cdef inline int push_bits(Heap* heap, uint64_t key, uint32_t tie, int32_t node) except -1 nogil:
    if heap.size + 2 >= heap.capacity:
        heap.entries = <Entry*>resized(heap.entries, (2 * heap.size + 64) * sizeof(Entry))
        heap.capacity = 2 * heap.size + 64
    heap.size += 1
    sift_up(heap.entries, heap.size, Entry(key, <uint64_t>tie << 32 | <uint32_t>node))
    return 0


cdef inline int push(Heap* heap, double key, uint32_t tie, int32_t node) except -1 nogil:
    """Add a node whose key is 0 or more."""
    cdef uint64_t bits
    memcpy(&bits, &key, 8)
    return push_bits(heap, bits & ~(<uint64_t>1 << 63), tie, node)  # -0.0 would sort last


cdef inline int push_signed(Heap* heap, double key, uint32_t tie, int32_t node) except -1 nogil:
    """Add a node with any key, to a heap that uses neither `push` nor `least_key`."""
    cdef uint64_t bits
    memcpy(&bits, &key, 8)
    return push_bits(heap, ~bits if key < 0 else bits | <uint64_t>1 << 63, tie, node)


cdef inline int32_t least_node(const Heap* heap) noexcept nogil:
    return <int32_t>heap.entries[1].tie


cdef inline double least_key(const Heap* heap) noexcept nogil:
    cdef double key
    memcpy(&key, &heap.entries[1].key, 8)
    return key


cdef inline uint32_t least_tie(const Heap* heap) noexcept nogil:
    return heap.entries[1].tie >> 32


cdef inline int32_t pop(Heap* heap) noexcept nogil:
    """Sink the hole to a leaf, then lift the last entry from there: one comparison a level."""
    cdef Entry* entries = heap.entries
    cdef int32_t node = <int32_t>entries[1].tie
    cdef size_t last = heap.size, hole = 1, child = 2
    while child < last:
        child += before(entries[child + 1], entries[child])
        entries[hole] = entries[child]
        hole = child
        child *= 2
    sift_up(entries, hole, entries[last])
    heap.size -= 1
    return node


cdef inline void release_heap(Heap* heap) noexcept nogil:
    free(heap.entries)
    heap[0] = Heap(NULL, 0, 0)
