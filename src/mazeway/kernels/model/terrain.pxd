# The one model of movement.
#
# A cell is an index into the grid with a ring of walls round it, so 0 is never an open cell.
# The links of a cell are numbered: first the grid's moves, then the cell's own portals.

from libc.stdint cimport uint8_t

from mazeway.kernels.basics.intrinsics cimport unlikely
from mazeway.kernels.model.move_table cimport HEX, MANHATTAN, MAX_MOVES, OCTILE, Moves, Point

cdef enum:
    NOWHERE = 0
    MOST_CHANGES = 8

cdef enum Pricing:  # what a move costs; see `price`
    BY_LENGTH, BY_ENTRY, BY_MEAN, BY_MOVE

cdef struct Portals:  # grouped by the cell at one end
    int* first  # for each cell, and one more; NULL without portals
    int count
    int* end
    int* other_end
    double* cost

cdef struct Lines:  # a bit for each cell, row by row or column by column; see `jump_tables`
    uint8_t* obstacles
    uint8_t* stops
    Py_ssize_t pitch  # bytes from one line to the next

cdef struct Change:  # a cell that differs from what it was when its edition began
    int cell
    int ground  # what it was; see `ground_at`

cdef struct Terrain:
    int dimensions
    int levels
    int rows
    int cols
    int stride  # from a cell to the one in the next row
    int level_stride  # to the one in the next level; 0 in 2D
    int size  # the ring included
    Moves* moves
    int step[2][MAX_MOVES]  # what a move adds to a cell in an even row and in an odd row
    bint regular  # every move adds a constant to the cell, as neither hex nor wrap do
    bint symmetric  # the rules alone show that every move, portals aside, has a way back
    int mask_bytes  # a move mask has a bit for each move

    uint8_t* blocked  # by a wall, or by a cost of inf
    uint8_t* exits  # this and the next three are NULL if the grid has none
    uint8_t* allowed  # a move mask for each cell, from a rule
    double* costs
    double* move_costs  # a whole grid of them for each move
    Portals portals[2]  # leaving, and arriving
    Pricing pricing
    double lowest_cost  # of a unit of length, over the open cells
    double highest_cost

    # Derived from the above when a search first needs them.
    uint8_t* move_masks  # for each cell, the moves that may leave it
    uint8_t* obstacles  # see `jump_tables`
    Lines lines[2]
    unsigned long long edition  # tells these jump tables from all others, and from their past; or 0
    Change changes[MOST_CHANGES]  # one more ends the edition
    int change_count
    int* regions  # by flat index; see `sealed`
    unsigned traits  # see `survey`
    long long open_squares


cdef inline bint has_only_walls(const Terrain* terrain) noexcept nogil:
    """No hex rows, wrap, thin walls, rules or portals."""
    cdef bint has_rules = terrain.exits != NULL or terrain.allowed != NULL
    return terrain.regular and not has_rules and terrain.portals[0].first == NULL


cdef inline bint has_square_moves(const Terrain* terrain) noexcept nogil:
    """4-way or 8-way, on square cells."""
    return terrain.moves.metric in (MANHATTAN, OCTILE) and terrain.dimensions == 2 and terrain.moves.unit


cdef inline bint has_equal_costs(const Terrain* terrain) noexcept nogil:
    return terrain.lowest_cost == terrain.highest_cost and terrain.pricing != BY_MOVE


cdef inline bint is_plain(const Terrain* terrain) noexcept nogil:
    return has_square_moves(terrain) and has_only_walls(terrain) and has_equal_costs(terrain)


cdef inline int row_of(const Terrain* terrain, int cell) noexcept nogil:
    """In 2D."""
    return <int>(<unsigned>cell // <unsigned>terrain.stride) - 1


cdef inline int col_of(const Terrain* terrain, int cell) noexcept nogil:
    return <int>(<unsigned>cell % <unsigned>terrain.stride) - 1


cdef inline int cell_at(const Terrain* terrain, int row, int col) noexcept nogil:
    """In 2D."""
    return (row + 1) * terrain.stride + col + 1


cdef inline Point point_of(const Terrain* terrain, int cell) noexcept nogil:
    cdef int level = 0
    if terrain.level_stride:
        level = <int>(<unsigned>cell // <unsigned>terrain.level_stride) - 1
        cell = <unsigned>cell % <unsigned>terrain.level_stride
    return Point(level, row_of(terrain, cell), col_of(terrain, cell))


cdef inline int cell_of(const Terrain* terrain, Point point) noexcept nogil:
    return (point.level + 1) * terrain.level_stride + cell_at(terrain, point.row, point.col)


cdef inline int flat_index(const Terrain* terrain, int cell) noexcept nogil:
    """A cell's place in an array of the grid's shape."""
    cdef Point point = point_of(terrain, cell)
    return (point.level * terrain.rows + point.row) * terrain.cols + point.col


cdef inline int* write_point(const Terrain* terrain, int cell, int* out) noexcept nogil:
    """Write a cell's two or three coordinates. Returns the place after them."""
    cdef Point point = point_of(terrain, cell)
    out[0] = point.level
    out += terrain.dimensions - 2
    out[0] = point.row
    out[1] = point.col
    return out + 2


cdef inline Point read_point(const Terrain* terrain, const int* at) noexcept nogil:
    return Point(at[0], at[1], at[2]) if terrain.level_stride else Point(0, at[0], at[1])


cdef inline int line_start(const Terrain* terrain, int line) noexcept nogil:
    """The first cell of a row, where the rows of all levels are counted together."""
    if terrain.level_stride:
        return cell_of(terrain, Point(line // terrain.rows, line % terrain.rows, 0))
    return cell_at(terrain, line, 0)


cdef inline int step_by(const Terrain* terrain, Point offset) noexcept nogil:
    return offset.level * terrain.level_stride + offset.row * terrain.stride + offset.col


cdef inline const int* steps_from(const Terrain* terrain, int cell) noexcept nogil:
    return terrain.step[row_of(terrain, cell) & 1 if unlikely(terrain.moves.metric == HEX) else 0]


cdef inline int wrapped(int place, int count) noexcept nogil:
    return (place % count + count) % count


cdef inline int shifted(const Terrain* terrain, int cell, Point offset, int sign) noexcept nogil:
    """The cell at an offset times 1 or -1, wall or not; NOWHERE off the map."""
    cdef Point to = point_of(terrain, cell)
    to = Point(to.level + sign * offset.level, to.row + sign * offset.row, to.col + sign * offset.col)
    if not (0 <= to.level < terrain.levels and 0 <= to.row < terrain.rows and 0 <= to.col < terrain.cols):
        if not terrain.moves.wrap:
            return NOWHERE
        to = Point(wrapped(to.level, terrain.levels), wrapped(to.row, terrain.rows), wrapped(to.col, terrain.cols))
    return cell_of(terrain, to)


cdef inline int beside(const Terrain* terrain, int cell, Point offset, int sign) noexcept nogil:
    """As `shifted` but quicker, since off the map it may give any wall of the ring."""
    if terrain.moves.reach == 1 and not terrain.moves.wrap:
        return cell + sign * step_by(terrain, offset)
    return shifted(terrain, cell, offset, sign)


cdef inline Point offset_of(const Terrain* terrain, int cell, int move, bint arriving) noexcept nogil:
    """The offset of a move that leaves a cell, or arrives at it. On hexes it depends on the row."""
    cdef Point even = terrain.moves.offset[0][move]
    if terrain.moves.metric != HEX:
        return even
    return terrain.moves.offset[(row_of(terrain, cell) - arriving * even.row) & 1][move]


cdef inline int ahead(const Terrain* terrain, int cell, int move) noexcept nogil:
    """Where a move from the cell would land, legal or not; NOWHERE off the map."""
    return shifted(terrain, cell, offset_of(terrain, cell, move, False), 1)


cdef inline int behind(const Terrain* terrain, int cell, int move) noexcept nogil:
    """Where a move to the cell would start, legal or not; a wall if that is off the map."""
    return beside(terrain, cell, offset_of(terrain, cell, move, True), -1)


cdef inline bint has_move(const Terrain* terrain, const uint8_t* masks, int cell, int move) noexcept nogil:
    return masks[<size_t>cell * terrain.mask_bytes + (move >> 3)] >> (move & 7) & 1


cdef inline int link_count(const Terrain* terrain, int cell, bint backward) noexcept nogil:
    cdef const int* first = terrain.portals[backward].first
    if unlikely(first != NULL):
        return terrain.moves.count + first[cell + 1] - first[cell]
    return terrain.moves.count


cdef inline int portal_of(const Terrain* terrain, int cell, int link, bint backward) noexcept nogil:
    return terrain.portals[backward].first[cell] + link - terrain.moves.count


cdef inline int follow(const Terrain* terrain, int cell, int link, bint backward) noexcept nogil:
    """The cell at the other end of a link; NOWHERE if the link is closed. It needs `move_masks`."""
    cdef int other
    if unlikely(link >= terrain.moves.count):
        other = terrain.portals[backward].other_end[portal_of(terrain, cell, link, backward)]
        return NOWHERE if terrain.blocked[other] else other
    if backward:
        other = behind(terrain, cell, link)
        return other if has_move(terrain, terrain.move_masks, other, link) else NOWHERE
    if not has_move(terrain, terrain.move_masks, cell, link):
        return NOWHERE
    return cell + terrain.step[0][link] if terrain.regular else ahead(terrain, cell, link)


cdef inline double price(
    const Terrain* terrain, Pricing pricing, Py_ssize_t cell, int move, Py_ssize_t to
) noexcept nogil:
    """What a move costs. `pricing` is the terrain's own: a hot loop passes it as a constant."""
    if pricing == BY_ENTRY:
        return terrain.moves.length[move] * terrain.costs[to]
    if pricing == BY_LENGTH:
        return terrain.moves.length[move]
    if pricing == BY_MEAN:
        return terrain.moves.length[move] * ((terrain.costs[cell] + terrain.costs[to]) / 2)
    return terrain.move_costs[<size_t>move * terrain.size + cell]


cdef inline double link_cost(
    const Terrain* terrain, int cell, int link, int other, bint backward
) noexcept nogil:
    """What the link that `follow` took from `cell` to `other` costs."""
    if unlikely(link >= terrain.moves.count):
        return terrain.portals[backward].cost[portal_of(terrain, cell, link, backward)]
    if backward:
        return price(terrain, terrain.pricing, other, link, cell)
    return price(terrain, terrain.pricing, cell, link, other)
