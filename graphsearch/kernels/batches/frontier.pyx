"""A heap of numbered states, which takes and gives whole batches."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from graphsearch.kernels.support.heap cimport Heap, pop, push_signed, release_heap
from graphsearch.kernels.support.memory cimport (
    IntList, address, append, as_array, release_list, resized,
)

cdef enum:  # a state's flags
    WAITING = 1
    TAKEN_BEFORE = 2


@cython.final
cdef class Frontier:
    """The twin of `algorithms.batch_parts.Frontier`."""

    cdef Heap heap
    cdef uint8_t* flags
    cdef size_t capacity
    cdef IntList fresh, again

    def __dealloc__(self):
        release_heap(&self.heap)
        release_list(&self.fresh)
        release_list(&self.again)
        free(self.flags)

    def push(self, numbers, scores, ties):
        cdef size_t count = len(numbers), at, capacity
        cdef const int32_t* states = <int32_t*>address(numbers, "int32", count)
        cdef const double* keys = <double*>address(scores, "float64", count)
        cdef const float* tie_breaks = <float*>address(ties, "float32", count)
        cdef uint32_t tie
        for at in range(count):
            if states[at] < 0:
                raise IndexError(f"no state has the number {states[at]}")
            if <size_t>states[at] >= self.capacity:
                capacity = <size_t>states[at] + states[at] // 2 + 64
                self.flags = <uint8_t*>resized(self.flags, capacity)
                memset(self.flags + self.capacity, 0, capacity - self.capacity)
                self.capacity = capacity
            memcpy(&tie, tie_breaks + at, 4)  # the bits of a float of 0 or more sort as it does
            push_signed(&self.heap, keys[at], tie & 0x7FFFFFFF, states[at])
            self.flags[states[at]] |= WAITING

    def pop(self, Py_ssize_t count, double below):
        cdef int32_t state
        self.fresh.size = self.again.size = 0
        while self.heap.size and self.fresh.size < count and least_score(&self.heap) < below:
            state = pop(&self.heap)
            if self.flags[state] & WAITING:
                append(&self.again if self.flags[state] & TAKEN_BEFORE else &self.fresh, state)
                self.flags[state] = TAKEN_BEFORE
        return as_array(&self.fresh), as_array(&self.again)


cdef inline double least_score(const Heap* heap) noexcept nogil:
    """Undo what `push_signed` did to the bits of the key."""
    cdef uint64_t bits = heap.entries[1].key
    cdef double score
    bits = bits ^ <uint64_t>1 << 63 if bits >> 63 else ~bits
    memcpy(&score, &bits, 8)
    return score
