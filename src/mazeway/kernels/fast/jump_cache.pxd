# What the jumps from a cell found, kept so that a grid in steady use need not scan again.
#
# The cache belongs to a scratch, and so to one thread at a time. It serves any number of grids,
# since a key names the grid as it was: its `edition`. When it is full, it starts afresh.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from mazeway.kernels.basics.buffer cimport reserve
from mazeway.kernels.model.move_table cimport Point
from mazeway.kernels.runs.scratch cimport Scratch

cdef enum:
    SLOT_BITS = 17
    MOST_BYTES = 8 << 20

cdef struct Box:  # round all that the jumps looked at
    int top
    int bottom
    int left
    int right

cdef struct Successor:
    double cost
    int row
    int col

cdef struct Expansion:  # its successors follow it
    uint64_t edition
    int cell
    unsigned char way  # the direction of the jump that led here
    unsigned short count
    Box box


cdef inline int depth_in(Box box, Point at) noexcept nogil:
    """0 on the box's edge, and below 0 outside it."""
    return min(at.row - box.top, box.bottom - at.row, at.col - box.left, box.right - at.col)


cdef inline uint32_t* slot_of(Scratch scratch, const Expansion* key) noexcept nogil:
    cdef uint64_t mixed = ((key.edition << 35) + 16 * <uint64_t>key.cell + key.way) * 0x9E3779B97F4A7C15ULL
    return <uint32_t*>scratch.jump_cache.data + (mixed >> (64 - SLOT_BITS))


cdef inline int make_room(Scratch scratch) except -1 nogil:
    """The memory holds a slot for each hash, with the offset of an expansion, and then those."""
    if not 0 < scratch.jump_cache_size < MOST_BYTES:
        scratch.jump_cache_size = 0
        memset(reserve(&scratch.jump_cache, 4 << SLOT_BITS), 0, 4 << SLOT_BITS)
        scratch.jump_cache_size = 4 << SLOT_BITS
    return 0


cdef inline Expansion* recall(Scratch scratch, const Expansion* key) noexcept nogil:
    cdef uint32_t offset = slot_of(scratch, key)[0]
    cdef Expansion* known = <Expansion*>(<char*>scratch.jump_cache.data + offset)
    if offset and known.edition == key.edition and known.cell == key.cell and known.way == key.way:
        return known
    return NULL


cdef inline Successor* draft(Scratch scratch, size_t count) except NULL nogil:
    """Room for the successors of the next expansion to be kept."""
    cdef size_t offset = scratch.jump_cache_size + sizeof(Expansion)
    return <Successor*>(<char*>reserve(&scratch.jump_cache, offset + count * sizeof(Successor)) + offset)


cdef inline int keep(Scratch scratch, const Expansion* expansion) except -1 nogil:
    (<Expansion*>draft(scratch, expansion.count) - 1)[0] = expansion[0]
    slot_of(scratch, expansion)[0] = scratch.jump_cache_size
    scratch.jump_cache_size += sizeof(Expansion) + expansion.count * sizeof(Successor)
    return make_room(scratch)
