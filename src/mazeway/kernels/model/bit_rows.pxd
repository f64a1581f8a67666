from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.model.board cimport Board
from mazeway.kernels.basics.intrinsics cimport highest_bit, load_word, lowest_bit
from mazeway.kernels.model.terrain cimport Lines

cdef struct Sight:
    int reach  # the cells from here to the jump point, or else to the last before a wall
    bint is_jump_point

cdef int pack_lines(Board board, bint transposed) except -1


cdef inline void flip(Lines* lines, int line, int position) noexcept nogil:
    if lines.bits != NULL:
        lines.bits[line * lines.pitch + (position >> 3)] ^= 1 << (position & 7)


# A look along a line stops at a wall, or where a wall beside the line ends: a route may have to
# turn there. If corners may be cut (`early` = 1), it turns one cell sooner. An unaligned word
# holds at least 57 cells, the first of which is the one looked from.

cdef inline Sight look_forward(const Lines* lines, int line, int position, int early) noexcept nogil:
    cdef const uint8_t* bits
    cdef uint64_t walls, left, right, turns, stops
    cdef int at = position
    while True:
        bits = lines.bits + line * lines.pitch + (at >> 3)
        walls = load_word(bits) >> (at & 7)
        left = load_word(bits - lines.pitch) >> (at & 7)
        right = load_word(bits + lines.pitch) >> (at & 7)
        turns = ((left << 1 & ~left) | (right << 1 & ~right)) >> early
        stops = (walls | turns) & 0x00FFFFFFFFFFFFFEULL
        if stops:
            walls = walls >> lowest_bit(stops) & 1
            return Sight(at - position + lowest_bit(stops) - <int>walls, walls ^ 1)
        at += 55


cdef inline Sight look_back(const Lines* lines, int line, int position, int early) noexcept nogil:
    cdef const uint8_t* bits
    cdef uint64_t walls, left, right, turns, stops
    cdef int at = position
    while True:
        bits = lines.bits + line * lines.pitch + (at >> 3) - 7
        walls = load_word(bits) << (~at & 7)
        left = load_word(bits - lines.pitch) << (~at & 7)
        right = load_word(bits + lines.pitch) << (~at & 7)
        turns = ((left >> 1 & ~left) | (right >> 1 & ~right)) << early
        stops = (walls | turns) & 0x7FFFFFFFFFFFFF00ULL
        if stops:
            walls = walls >> highest_bit(stops) & 1
            return Sight(position - at + 63 - highest_bit(stops) - <int>walls, walls ^ 1)
        at -= 55


cdef inline Sight look_along(const Lines* lines, int line, int position, int way, int early) noexcept nogil:
    if way > 0:
        return look_forward(lines, line, position, early)
    return look_back(lines, line, position, early)
