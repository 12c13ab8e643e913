/* Bit scans and prefetching, which compilers spell differently. No word may be 0. */
#ifndef GRAPHSEARCH_INTRINSICS_H
#define GRAPHSEARCH_INTRINSICS_H
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static __inline int lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
static __inline int highest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int)bit;
}
#define prefetch(address) ((void)(address))
#else
#define lowest_bit(word) __builtin_ctzll(word)
#define highest_bit(word) (63 ^ __builtin_clzll(word))
#define prefetch(address) __builtin_prefetch(address)
#endif

#endif
