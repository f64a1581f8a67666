from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.basics.intrinsics cimport highest_bit, load_word, lowest_bit
from mazeway.kernels.model.board cimport Board
from mazeway.kernels.model.terrain cimport Lines, Terrain

cdef struct Sight:
    int reach  # the cells from here to the jump point, or else to the last before an obstacle
    bint is_jump_point

cdef int build_jump_tables(Board board) except -1
cdef void drop_jump_tables(Board board) noexcept
cdef void repair_jump_tables(Terrain* terrain, int cell, int old_ground) noexcept nogil


cdef inline int ground_at(const Terrain* terrain, int cell) noexcept nogil:
    """All that a jump can tell about a cell: 0 if plain, 1 if another open cell, 2 if blocked."""
    return terrain.obstacles[cell] + terrain.blocked[cell]


cdef inline bint is_stop(const Lines* lines, int line, int position) noexcept nogil:
    return lines.stops != NULL and lines.stops[line * lines.pitch + (position >> 3)] >> (position & 7) & 1


# A look along a line ends at an obstacle, at a stop, or where an obstacle beside the line ends: a
# route may have to turn there. If corners may be cut (`early` = 1), it turns one cell sooner.
# An unaligned word holds at least 57 cells, the first of which is the one looked from.

cdef inline Sight look_forward(const Lines* lines, int line, int position, int early, bint stops) noexcept nogil:
    cdef Py_ssize_t byte
    cdef uint64_t walls, left, right, ends
    cdef int at = position
    while True:
        byte = line * lines.pitch + (at >> 3)
        walls = load_word(lines.obstacles + byte) >> (at & 7)
        left = load_word(lines.obstacles + byte - lines.pitch) >> (at & 7)
        right = load_word(lines.obstacles + byte + lines.pitch) >> (at & 7)
        ends = walls | ((left << 1 & ~left) | (right << 1 & ~right)) >> early
        if stops and lines.stops != NULL:
            ends |= load_word(lines.stops + byte) >> (at & 7)
        ends &= 0x00FFFFFFFFFFFFFEULL
        if ends:
            walls = walls >> lowest_bit(ends) & 1
            return Sight(at - position + lowest_bit(ends) - <int>walls, walls ^ 1)
        at += 55


cdef inline Sight look_back(const Lines* lines, int line, int position, int early, bint stops) noexcept nogil:
    cdef Py_ssize_t byte
    cdef uint64_t walls, left, right, ends
    cdef int at = position
    while True:
        byte = line * lines.pitch + (at >> 3) - 7
        walls = load_word(lines.obstacles + byte) << (~at & 7)
        left = load_word(lines.obstacles + byte - lines.pitch) << (~at & 7)
        right = load_word(lines.obstacles + byte + lines.pitch) << (~at & 7)
        ends = walls | ((left >> 1 & ~left) | (right >> 1 & ~right)) << early
        if stops and lines.stops != NULL:
            ends |= load_word(lines.stops + byte) << (~at & 7)
        ends &= 0x7FFFFFFFFFFFFF00ULL
        if ends:
            walls = walls >> highest_bit(ends) & 1
            return Sight(position - at + 63 - highest_bit(ends) - <int>walls, walls ^ 1)
        at -= 55


cdef inline Sight look_along(const Lines* lines, int line, int position, int way, int early, bint stops) noexcept nogil:
    if way > 0:
        return look_forward(lines, line, position, early, stops)
    return look_back(lines, line, position, early, stops)
