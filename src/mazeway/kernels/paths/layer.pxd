from libc.stdint cimport uint32_t, uint64_t

from mazeway.kernels.basics.intrinsics cimport fetch_early
from mazeway.kernels.basics.job cimport Arena

# A state holds a 5-bit field for each slot of the frontier, 12 to a word.
cpdef enum:
    SLOTS = 24

cdef struct State:
    uint64_t low
    uint64_t high

cdef enum:
    BATCH = 64

cdef struct Credit:
    State state
    const uint64_t* tally
    size_t home  # where the table is tried first


cdef class Layer:
    cdef Arena arena
    cdef bint keeps_greatest  # of a state's tallies, which have one limb; else their sum
    cdef size_t count
    cdef size_t capacity
    cdef size_t limbs
    cdef uint64_t* entries  # each is a state, then its tally in 64-bit limbs, the lowest first
    cdef size_t entry_words  # allocated
    cdef uint32_t* table  # open addressing: the number of an entry plus one, or 0
    cdef size_t table_size  # allocated
    cdef int shift  # the table in use has 2**(64 - shift) places
    cdef Credit credits[BATCH]
    cdef int waiting
    cdef size_t credit_limbs

    cdef int restart(self, size_t limbs, size_t credit_limbs, size_t capacity) except -1 nogil
    cdef int reserve(self, size_t capacity) except -1 nogil
    cdef int settle(self) except -1 nogil


cdef inline int field(State state, int slot) noexcept nogil:
    return (state.high if slot & 1 else state.low) >> 5 * (slot >> 1) & 31


cdef inline State with_field(State state, int slot, int value) noexcept nogil:
    cdef uint64_t change = <uint64_t>(field(state, slot) ^ value) << 5 * (slot >> 1)
    cdef uint64_t is_high = -<uint64_t>(slot & 1)
    state.low ^= change & ~is_high
    state.high ^= change & is_high
    return state


cdef inline uint64_t* entry_at(Layer layer, size_t number) noexcept nogil:
    return layer.entries + number * (2 + layer.limbs)


cdef inline void add_limbs(
    uint64_t* total, size_t limbs, const uint64_t* tally, size_t tally_limbs
) noexcept nogil:
    cdef uint64_t carry = 0, term
    cdef size_t i
    for i in range(limbs):
        term = (tally[i] if i < tally_limbs else 0) + carry
        total[i] += term
        carry = (term < carry) | (total[i] < term)


cdef inline int credit(Layer layer, State state, const uint64_t* tally) except -1 nogil:
    """Add to the tally of a state, which may be new. It takes effect by the next `settle`."""
    layer.credits[layer.waiting].state = state
    layer.credits[layer.waiting].tally = tally
    layer.waiting += 1
    return layer.settle() if layer.waiting == BATCH else 0
