from libc.stdint cimport uint64_t


cdef extern from "intrinsics.h" nogil:
    int lowest_bit(uint64_t word)
    int highest_bit(uint64_t word)
    void prefetch(const void* address)
    void prefer_huge_pages(void* memory, size_t size)
