from mazeway.kernels.model.terrain cimport Terrain

# What a loop may rely on. These depend on the grid alone, never on what was done with it before.
cdef enum Trait:
    SURVEYED = 1 << 0
    ONLY_WALLS = 1 << 1  # no hex rows, wrap, thin walls, rules or portals
    LOCAL = 1 << 2  # no wrap or portals
    FEW_MOVES = 1 << 3  # their mask fits in 32 bits
    STRAIGHT = 1 << 4  # 4-way or 6-way, with cells as wide as they are high
    EIGHT_WAY = 1 << 5  # in 2D, on square cells
    EQUAL_COSTS = 1 << 6
    NARROW_RANGE = 1 << 7  # a move costs what the cell entered does, and none is vastly dearer
    NO_DIAGONALS = 1 << 8  # STRAIGHT, or with no room anywhere for a diagonal
    JUMPABLE = 1 << 9  # 4-way or 8-way, and nearly all the ground is alike; see `jump_tables`
    SHUT_TOP = 1 << 10  # no move wraps between the top and the bottom
    SHUT_SIDE = 1 << 11
    REGULAR = 1 << 12  # no hex rows or wrap
    # The rest come from a sample, and only say what will be quick.
    FEW_CORNERS = 1 << 13
    CORRIDORS = 1 << 14  # a maze with so few loops that estimates tell little
    TINY = 1 << 15
    MANY_TIES = 1 << 16  # most cells cost the least, and the others whole multiples of that
    ROUGH = 1 << 17  # most cells cost far more than the cheapest, so estimates tell little
    DIAGONALS = 1 << 18  # 8, 18 or 26 moves, and in 2D few corners

cdef unsigned survey(Terrain* terrain) noexcept nogil
cdef double typical_cost(const Terrain* terrain) noexcept nogil
cdef long long count_open_squares(const Terrain* terrain, int first, int count) noexcept nogil


cdef inline unsigned traits_of(Terrain* terrain) noexcept nogil:
    if not terrain.traits:
        terrain.traits = survey(terrain)  # threads that race here agree
    return terrain.traits
