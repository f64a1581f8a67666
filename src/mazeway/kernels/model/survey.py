"""A quick look at a grid's walls and costs, which decides the fastest way to search it."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import (
    CLUTTERED,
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
        return ROUGH if is_rough(terrain) else CLUTTERED
    return lie_of_the_walls(terrain)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_rough(terrain: cython.pointer[cython.const[Terrain]]) -> cython.bint:
    """Whether a sample of cells is crossed at under half of the best speed, on average."""
    speeds: cython.double = 0
    sampled: cython.int = 0
    cell: cython.int = 0
    while cell < terrain.size:
        if not terrain.blocked[cell] and terrain.costs[cell]:
            speeds += terrain.lowest_cost / terrain.costs[cell]
            sampled += 1
        cell += terrain.size // 251 + 3
    return 2 * speeds < sampled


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
