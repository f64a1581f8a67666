# The one model of movement.
#
# A cell is an index into the grid with a ring of walls round it, so 0 is never an open cell.
# The links of a cell are numbered: first the grid's moves, then the cell's own portals.

from libc.stdint cimport uint8_t

from mazeway.kernels.basics.intrinsics cimport unlikely
from mazeway.kernels.model.move_table cimport MANHATTAN, MAX_MOVES, OCTILE, Moves

cdef enum:
    NOWHERE = 0

cdef struct Portals:  # grouped by the cell at one end
    int* first  # for each cell, and one more; NULL without portals
    int* other_end
    double* cost

cdef struct Lines:  # the walls as bits; see `bit_rows`
    uint8_t* bits  # NULL until a jump point search needs them
    Py_ssize_t pitch  # bytes from one line to the next

cdef enum Landscape:  # see `survey`
    UNSURVEYED
    OPEN
    CLUTTERED
    NARROW  # cluttered, and with no room anywhere for a diagonal
    MAZE  # narrow, and with so few loops that estimates tell little
    LEVEL  # most cells cost the least, and the others whole multiples of that
    ROUGH  # most cells cost far more than the cheapest, so estimates tell little

cdef struct Terrain:
    int rows
    int cols
    int stride  # cols + 2
    int size  # the ring included
    uint8_t* blocked
    uint8_t* exits  # NULL without thin walls
    uint8_t* ways  # a bit for each move that leaves a cell, a plane for each 8; see `Board.pave`
    double* costs  # NULL when every cell costs 1
    double lowest_cost  # bounds on the costs of open cells
    double highest_cost
    Moves* moves
    bint regular  # every move adds a constant to the cell, as neither hex nor wrap do
    bint symmetric  # the rules alone show that every move, portals aside, has a way back
    int step[2][MAX_MOVES]  # what a move adds to a cell in an even row and in an odd row
    Portals portals[2]  # leaving, and arriving
    Lines lines[2]  # rows, and columns
    Landscape landscape
    int edits_since_survey


cdef inline bint has_only_walls(const Terrain* terrain) noexcept nogil:
    """No hex rows, wrap, thin walls or portals."""
    return terrain.regular and terrain.exits == NULL and terrain.portals[0].first == NULL


cdef inline bint is_straight(const Terrain* terrain) noexcept nogil:
    """4-way, with only walls."""
    return terrain.moves.metric == MANHATTAN and has_only_walls(terrain)


cdef inline bint is_square(const Terrain* terrain) noexcept nogil:
    """4-way or 8-way, with only walls."""
    return terrain.moves.metric in (MANHATTAN, OCTILE) and has_only_walls(terrain)


cdef inline bint is_plain(const Terrain* terrain) noexcept nogil:
    """Square, with equal costs."""
    return is_square(terrain) and terrain.lowest_cost == terrain.highest_cost


cdef inline int row_of(const Terrain* terrain, int cell) noexcept nogil:
    return <int>(<unsigned>cell // <unsigned>terrain.stride) - 1


cdef inline int col_of(const Terrain* terrain, int cell) noexcept nogil:
    return <int>(<unsigned>cell % <unsigned>terrain.stride) - 1


cdef inline int cell_at(const Terrain* terrain, int row, int col) noexcept nogil:
    return (row + 1) * terrain.stride + col + 1


cdef inline int shifted(const Terrain* terrain, int cell, int rows, int cols) noexcept nogil:
    """The cell so many rows and columns away, wall or not; NOWHERE off the map."""
    cdef int row = row_of(terrain, cell) + rows
    cdef int col = col_of(terrain, cell) + cols
    if terrain.moves.wrap:
        row = (row % terrain.rows + terrain.rows) % terrain.rows
        col = (col % terrain.cols + terrain.cols) % terrain.cols
    elif not (0 <= row < terrain.rows and 0 <= col < terrain.cols):
        return NOWHERE
    return cell_at(terrain, row, col)


cdef inline int ahead(const Terrain* terrain, int cell, int move) noexcept nogil:
    """Where a move from the cell would land, legal or not."""
    cdef int parity = row_of(terrain, cell) & 1
    return shifted(terrain, cell, terrain.moves.rows[move], terrain.moves.cols[parity][move])


cdef inline int behind(const Terrain* terrain, int cell, int move) noexcept nogil:
    """Where a move to the cell would start, legal or not."""
    cdef int parity = (row_of(terrain, cell) - terrain.moves.rows[move]) & 1
    return shifted(terrain, cell, -terrain.moves.rows[move], -terrain.moves.cols[parity][move])


cdef inline bint may_leave(const Terrain* terrain, int cell, int move) noexcept nogil:
    return terrain.ways[<size_t>(move >> 3) * terrain.size + cell] >> (move & 7) & 1


cdef inline int link_count(const Terrain* terrain, int cell, bint backward) noexcept nogil:
    cdef const int* first = terrain.portals[backward].first
    if unlikely(first != NULL):
        return terrain.moves.count + first[cell + 1] - first[cell]
    return terrain.moves.count


cdef inline int portal_of(const Terrain* terrain, int cell, int link, bint backward) noexcept nogil:
    return terrain.portals[backward].first[cell] + link - terrain.moves.count


cdef inline int follow(const Terrain* terrain, int cell, int link, bint backward) noexcept nogil:
    """The cell at the other end of a link; NOWHERE if the link is closed."""
    cdef int other
    if unlikely(link >= terrain.moves.count):
        other = terrain.portals[backward].other_end[portal_of(terrain, cell, link, backward)]
        return NOWHERE if terrain.blocked[other] else other
    if backward:
        other = behind(terrain, cell, link)
        return other if may_leave(terrain, other, link) else NOWHERE
    if not may_leave(terrain, cell, link):
        return NOWHERE
    return cell + terrain.step[0][link] if terrain.regular else ahead(terrain, cell, link)


cdef inline double link_cost(
    const Terrain* terrain, int cell, int link, int other, bint backward
) noexcept nogil:
    """What the link that `follow` took from `cell` to `other` costs."""
    if unlikely(link >= terrain.moves.count):
        return terrain.portals[backward].cost[portal_of(terrain, cell, link, backward)]
    if terrain.costs == NULL:
        return terrain.moves.length[link]
    return terrain.moves.length[link] * terrain.costs[cell if backward else other]
