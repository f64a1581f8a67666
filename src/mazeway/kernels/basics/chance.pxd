# SplitMix64: random numbers of our own, so that a seed means the same everywhere.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t scramble(uint64_t number) noexcept nogil:
    """The random bits at this place in the sequence."""
    cdef uint64_t bits = (number + 1) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int scaled(uint64_t bits, uint64_t limit) noexcept nogil:
    """Random bits as a number from 0 to `limit` - 1: the high half of a 128-bit product."""
    return ((bits >> 32) * limit + (<uint32_t>bits * limit >> 32)) >> 32
