"""Work out a grid's traits, from its rules and a quick look at its walls and costs."""

import cython
from cython.cimports.libc.math import INFINITY, fabs
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.mazeway.kernels.basics.intrinsics import bits_of, double_of
from cython.cimports.mazeway.kernels.model.move_table import FACES, MANHATTAN, OCTILE
from cython.cimports.mazeway.kernels.model.survey import (
    CORRIDORS,
    DIAGONALS,
    EIGHT_WAY,
    EQUAL_COSTS,
    FEW_CORNERS,
    FEW_MOVES,
    JUMPABLE,
    LOCAL,
    MANY_TIES,
    NARROW_RANGE,
    NO_DIAGONALS,
    ONLY_WALLS,
    REGULAR,
    ROUGH,
    SHUT_SIDE,
    SHUT_TOP,
    STRAIGHT,
    SURVEYED,
    TINY,
)
from cython.cimports.mazeway.kernels.model.terrain import (
    BY_ENTRY,
    BY_MOVE,
    Terrain,
    cell_at,
    has_equal_costs,
    has_only_walls,
    has_square_moves,
    line_start,
    price,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def survey(terrain: cython.pointer[Terrain]) -> cython.uint:
    moves = terrain.moves
    lowest: cython.double = terrain.lowest_cost
    traits: cython.uint = SURVEYED | survey_ground(terrain)
    traits |= ONLY_WALLS * has_only_walls(terrain)
    traits |= LOCAL * (not moves.wrap and not terrain.portals[0].first)
    traits |= REGULAR * terrain.regular
    traits |= FEW_MOVES * (moves.count <= 32)
    traits |= (STRAIGHT | NO_DIAGONALS) * (moves.metric == MANHATTAN and moves.unit > 0)
    traits |= EIGHT_WAY * (moves.metric == OCTILE and has_square_moves(terrain))
    traits |= EQUAL_COSTS * has_equal_costs(terrain)
    is_narrow: cython.bint = lowest > 1e-200 and terrain.highest_cost < 250 * lowest
    traits |= NARROW_RANGE * (terrain.pricing == BY_ENTRY and is_narrow)
    traits |= TINY * (terrain.size < 1000)
    if has_square_moves(terrain) and has_few_corners(terrain):
        traits |= FEW_CORNERS
    elif moves.metric == MANHATTAN or (moves.metric in (OCTILE, FACES) and moves.open_sides == 2):
        traits |= CORRIDORS * (not seems_roomy(terrain) and not has_many_loops(terrain))
    if moves.metric in (OCTILE, FACES) and moves.unit:
        traits |= DIAGONALS * (traits & FEW_CORNERS != 0 or terrain.dimensions == 3)
        traits |= NO_DIAGONALS * (not traits & FEW_CORNERS and not has_room_for_diagonals(terrain))
    if has_square_moves(terrain) and moves.wrap:
        last: cython.int = cell_at(terrain, terrain.rows - 1, terrain.cols - 1)
        traits |= SHUT_TOP * is_shut(terrain, last, 1, terrain.cols)
        traits |= SHUT_SIDE * is_shut(terrain, last, terrain.stride, terrain.rows)
    return traits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def survey_ground(terrain: cython.pointer[Terrain]) -> cython.uint:
    """From a sample of the open cells: how alike they are."""
    lowest: cython.double = terrain.lowest_cost
    per_lowest: cython.double = 1 / max(lowest, 1e-300)
    sampled: cython.int = 0
    cheapest: cython.int = 0
    thin_walled: cython.int = 0
    speeds: cython.double = 0
    are_whole: cython.bint = True
    cell: cython.Py_ssize_t = 0
    while cell < terrain.size and (terrain.exits or not has_equal_costs(terrain)):
        if not terrain.blocked[cell]:
            times: cython.double = min(unit_cost(terrain, cell) * per_lowest, 1e9)
            sampled += 1
            cheapest += times < 1 + 1e-9
            thin_walled += terrain.exits != cython.NULL and terrain.exits[cell] != 15
            speeds += 1 / max(times, 1)
            are_whole &= fabs(times - cython.cast(cython.int, times + 0.5)) < 1e-9
        cell += terrain.size // 1021 + 3
    is_alike: cython.bint = (sampled - cheapest + thin_walled) * 24 <= sampled
    is_alike &= (
        terrain.portals[0].count <= terrain.size // 64 and lowest * terrain.moves.unit > 1e-20
    )
    # A diagonal that cuts a corner needs the exits of cells that a jump does not look at.
    cuts_past_exits: cython.bint = (
        terrain.exits and terrain.moves.count > 4 > 2 * terrain.moves.open_sides
    )
    has_rules: cython.bint = terrain.allowed or terrain.move_costs or cuts_past_exits
    traits: cython.uint = JUMPABLE * (is_alike and has_square_moves(terrain) and not has_rules)
    traits |= ROUGH * (2 * speeds < sampled)
    return traits | MANY_TIES * (are_whole and 3 * cheapest >= 2 * sampled)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def unit_cost(terrain: cython.pointer[cython.const[Terrain]], cell: cython.int) -> cython.double:
    """What a unit of length costs at a cell."""
    if terrain.pricing == BY_MOVE:
        return price(terrain, BY_MOVE, cell, 0, cell) / terrain.moves.length[0]
    return terrain.costs[cell] if terrain.costs else 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def typical_cost(terrain: cython.pointer[cython.const[Terrain]]) -> cython.double:
    """About the geometric mean of a sample of costs, which a few huge ones hardly move."""
    logs: uint64_t = 0  # the bits of a float grow as its logarithm does
    sampled: uint64_t = 0
    cell: cython.Py_ssize_t = 0
    while cell < terrain.size:
        if not terrain.blocked[cell] and 0 < unit_cost(terrain, cell) < INFINITY:
            logs += bits_of(unit_cost(terrain, cell)) >> 32
            sampled += 1
        cell += terrain.size // 61 + 3
    return double_of(logs // sampled << 32) if sampled else terrain.highest_cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_few_corners(terrain: cython.pointer[Terrain]) -> cython.bint:
    """From a sample of rows. A jump stops at each corner of a wall."""
    stride: cython.int = terrain.stride
    corners: cython.longlong = 0
    open_cells: cython.longlong = 0
    row: cython.int = terrain.rows // 32
    col: cython.Py_ssize_t
    while row < terrain.rows:
        above = terrain.blocked + (row + 1) * stride
        below = above + stride
        corners_here: cython.int = 0
        walls_here: cython.int = 0
        for col in range(stride - 1):
            walls: uint8_t = above[col] + above[col + 1] + below[col] + below[col + 1]
            corners_here += walls == 1
            walls_here += above[col]
        corners += corners_here
        open_cells += stride - 1 - walls_here
        row += terrain.rows // 16 | 1
    return corners * 8 < open_cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def seems_roomy(terrain: cython.pointer[Terrain]) -> cython.bint:
    """Whether a sample of rows has a square of four open cells."""
    lines: cython.int = terrain.levels * terrain.rows
    line: cython.int = lines // 32
    while line < lines:
        if count_open_squares(terrain, line_start(terrain, line), terrain.cols):
            return True
        line += lines // 16 | 1
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_room_for_diagonals(terrain: cython.pointer[Terrain]) -> cython.bint:
    if terrain.moves.open_sides < 2 or terrain.moves.wrap or seems_roomy(terrain):
        return True
    if terrain.open_squares < 0:  # counted once; edits keep the count true
        count: cython.int = terrain.size - terrain.level_stride - terrain.stride - 1
        terrain.open_squares = count_open_squares(terrain, 0, count)
    return terrain.open_squares > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_many_loops(terrain: cython.pointer[cython.const[Terrain]]) -> cython.bint:
    """A tree has as many links as cells, less one, and each loop adds a link."""
    stride: cython.int = terrain.stride
    deeper: cython.int = terrain.level_stride
    lines: cython.int = terrain.levels * terrain.rows - (terrain.rows + 1 if deeper else 1)
    surplus: cython.longlong = 0
    open_cells: cython.longlong = 0
    line: cython.int = lines // 32
    level: cython.int
    col: cython.Py_ssize_t
    while line < lines:
        for level in range(terrain.dimensions - 1):  # a maze's odd and even rows and levels differ
            here = terrain.blocked + line_start(terrain, line) - 1 + level * deeper
            for col in range(2 * stride):
                is_open: cython.int = 1 - here[col]
                links: cython.int = 2 - here[col + 1] - here[col + stride]
                links += 1 - here[col + deeper] if deeper else 0
                surplus += is_open * (links - 1)
                open_cells += is_open
        line += lines // 16 + 2
    return surplus * 16 > open_cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_open_squares(
    terrain: cython.pointer[cython.const[Terrain]], first: cython.int, count: cython.int
) -> cython.longlong:
    """How many squares of four open cells, along any two axes, begin at one of `count` cells."""
    cells = terrain.blocked + first
    squares: cython.longlong = squares_along(cells, count, 1, terrain.stride)
    if terrain.level_stride:
        squares += squares_along(cells, count, 1, terrain.level_stride)
        squares += squares_along(cells, count, terrain.stride, terrain.level_stride)
    return squares


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def squares_along(
    above: cython.p_const_uchar, count: cython.int, across: cython.Py_ssize_t, down: cython.int
) -> cython.int:
    below = above + down
    shut: cython.int = 0
    start: cython.Py_ssize_t
    col: cython.Py_ssize_t
    for start in range(0, count, 240):  # sums that fit a byte make the widest use of SIMD
        shut_here: uint8_t = 0
        for col in range(start, min(start + 240, count)):
            shut_here += above[col] | above[col + across] | below[col] | below[col + across]
        shut += shut_here
    return count - shut


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_shut(
    terrain: cython.pointer[Terrain], last: cython.int, step: cython.int, count: cython.int
) -> cython.bint:
    """Whether one of two opposite edges, which run from the first and last cell, is all wall."""
    near: cython.bint = True
    far: cython.bint = True
    i: cython.int
    for i in range(count):
        near &= terrain.blocked[cell_at(terrain, 0, 0) + i * step]
        far &= terrain.blocked[last - i * step]
    return near or far
