from libc.stdint cimport uint32_t, uint64_t

from mazeway.kernels.paths.job cimport Arena

# A state holds a 5-bit field for each slot of the frontier, 12 to a word.
cpdef enum:
    SLOTS = 24

cdef struct State:
    uint64_t low
    uint64_t high


cdef class Layer:
    cdef Arena arena
    cdef size_t count
    cdef size_t capacity
    cdef size_t limbs
    cdef uint64_t* entries  # each is a state, then its tally in 64-bit limbs, the lowest first
    cdef size_t entry_words  # allocated
    cdef uint32_t* table  # open addressing: the number of an entry plus one, or 0
    cdef size_t table_size  # allocated
    cdef int shift  # the table in use has 2**(64 - shift) places

    cdef int restart(self, size_t limbs, size_t capacity) except -1 nogil
    cdef int reserve(self, size_t capacity) except -1 nogil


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


cdef inline uint32_t* place_of(Layer layer, uint64_t low, uint64_t high) noexcept nogil:
    """Where a state is in the table, or else the empty place where it belongs."""
    cdef uint64_t mixed = low * 0x9E3779B97F4A7C15ULL + high * 0xC2B2AE3D27D4EB4FULL
    cdef size_t place = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL >> layer.shift
    cdef uint64_t* entry
    while layer.table[place]:
        entry = entry_at(layer, layer.table[place] - 1)
        if (entry[0] ^ low) | (entry[1] ^ high) == 0:
            break
        place = (place + 1) & (~0ULL >> layer.shift)
    return layer.table + place


cdef inline void add_limbs(
    uint64_t* total, size_t limbs, const uint64_t* tally, size_t tally_limbs
) noexcept nogil:
    cdef uint64_t carry = 0, term
    cdef size_t i
    for i in range(limbs):
        term = (tally[i] if i < tally_limbs else 0) + carry
        total[i] += term
        carry = (term < carry) | (total[i] < term)


cdef inline int credit(Layer layer, State state, const uint64_t* tally, size_t limbs) except -1 nogil:
    """Add to the tally of a state, which may be new."""
    if layer.count == layer.capacity:
        layer.reserve(layer.count + layer.count // 2)
    cdef uint32_t* place = place_of(layer, state.low, state.high)
    if place[0]:
        add_limbs(entry_at(layer, place[0] - 1) + 2, layer.limbs, tally, limbs)
        return 0
    cdef uint64_t* entry = entry_at(layer, layer.count)
    cdef size_t i
    entry[0] = state.low
    entry[1] = state.high
    for i in range(layer.limbs):
        entry[2 + i] = tally[i] if i < limbs else 0
    layer.count += 1
    place[0] = layer.count
    return 0
