"""A quick look at a grid's walls and costs, which decides the fastest way to search it."""

import cython
from cython.cimports.libc.math import fabs
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.mazeway.kernels.basics.intrinsics import bits_of, double_of
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import (
    CLUTTERED,
    LEVEL,
    MAZE,
    NARROW,
    OPEN,
    ROUGH,
    Landscape,
    Terrain,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def survey(terrain: cython.pointer[cython.const[Terrain]]) -> Landscape:
    if terrain.lowest_cost < terrain.highest_cost:
        return lie_of_the_costs(terrain)
    return lie_of_the_walls(terrain)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lie_of_the_costs(terrain: cython.pointer[cython.const[Terrain]]) -> Landscape:
    """Rough ground is crossed at under half of the best speed, on average over a sample."""
    speeds: cython.double = 0
    sampled: cython.int = 0
    cheapest: cython.int = 0
    are_whole: cython.int = True
    per_lowest: cython.double = 1 / max(terrain.lowest_cost, 1e-300)
    cell: cython.int = 0
    while cell < terrain.size:
        if not terrain.blocked[cell] and terrain.costs[cell]:
            speeds += terrain.lowest_cost / terrain.costs[cell]
            times: cython.double = min(terrain.costs[cell] * per_lowest, 1e9)
            cheapest += terrain.costs[cell] == terrain.lowest_cost
            are_whole &= fabs(times - cython.cast(cython.int, times + 0.5)) < 1e-9
            sampled += 1
        cell += terrain.size // 251 + 3
    if 2 * speeds < sampled:
        return ROUGH
    return LEVEL if are_whole and 3 * cheapest > 2 * sampled else CLUTTERED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def typical_cost(terrain: cython.pointer[cython.const[Terrain]]) -> cython.double:
    """About the geometric mean of a sample of costs, which a few huge ones hardly move."""
    logs: uint64_t = 0  # the bits of a float grow as its logarithm does
    sampled: uint64_t = 0
    cell: cython.int = 0
    while cell < terrain.size:
        if not terrain.blocked[cell] and terrain.costs[cell]:
            logs += bits_of(terrain.costs[cell]) >> 32
            sampled += 1
        cell += terrain.size // 61 + 3
    return double_of(logs // sampled << 32) if sampled else terrain.highest_cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lie_of_the_walls(terrain: cython.pointer[cython.const[Terrain]]) -> Landscape:
    """Count the corners of walls in a sample of rows: each is a place where a jump stops."""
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
    if corners * 8 < open_cells:
        return OPEN
    if terrain.moves.metric == OCTILE and terrain.moves.open_sides < 2:
        return CLUTTERED
    for row in range(1, terrain.rows):
        if has_open_square(terrain, row * stride, stride - 1):
            return CLUTTERED
    return NARROW if has_many_loops(terrain) else MAZE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_many_loops(terrain: cython.pointer[cython.const[Terrain]]) -> cython.bint:
    """A tree has as many links as cells, less one, and each loop adds a link."""
    stride: cython.int = terrain.stride
    surplus: cython.longlong = 0
    open_cells: cython.longlong = 0
    row: cython.int = terrain.rows // 32
    col: cython.Py_ssize_t
    while row < terrain.rows - 1:
        here = terrain.blocked + (row + 1) * stride
        for col in range(2 * stride):  # two rows, as a maze's odd and even rows differ
            is_open: cython.int = 1 - here[col]
            surplus += is_open * (1 - here[col + 1] - here[col + stride])
            open_cells += is_open
        row += terrain.rows // 16 + 2
    return surplus * 16 > open_cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_open_square(
    terrain: cython.pointer[cython.const[Terrain]], first: cython.int, count: cython.int
) -> cython.bint:
    """Whether any of `count` cells in a row is the top left of four open ones."""
    above = terrain.blocked + first
    below = above + terrain.stride
    all_blocked: uint8_t = 1
    col: cython.Py_ssize_t
    for col in range(count):
        all_blocked &= above[col] | above[col + 1] | below[col] | below[col + 1]
    return not all_blocked
