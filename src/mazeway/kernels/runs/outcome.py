"""Turn the trail of a finished search into a path of coordinates and its cost."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.leap import leap_length, write_leap
from cython.cimports.mazeway.kernels.model.move_table import (
    HEX,
    MANHATTAN,
    OCTILE,
    Point,
    move_between,
)
from cython.cimports.mazeway.kernels.model.terrain import (
    Terrain,
    cell_of,
    col_of,
    follow,
    has_equal_costs,
    has_square_moves,
    link_cost,
    link_count,
    price,
    read_point,
    row_of,
    write_point,
)
from cython.cimports.mazeway.kernels.runs.run import Run

cnp.import_array()


@cython.ccall
def outcome(run: Run) -> tuple[bool, Any, float, int]:
    """(found, path, cost, expanded)."""
    shape = cython.declare(cnp.npy_intp[2], [path_length(run), run.terrain.dimensions])
    path: cnp.ndarray = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, False)
    cost = write_path(run, cython.cast(cython.p_int, cnp.PyArray_DATA(path)))
    return run.found, path, cost, run.expanded


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def path_length(run: Run) -> cython.int:
    terrain = run.terrain
    trail = cython.cast(cython.p_int, run.scratch.trail.data)
    length: cython.int = run.trail_length
    i: cython.int
    for i in range(run.trail_length if terrain.obstacles else 0):
        if trail[i] < 0:
            rows: cython.int = row_of(terrain, -trail[i]) - row_of(terrain, abs(trail[i + 1]))
            cols: cython.int = col_of(terrain, -trail[i]) - col_of(terrain, abs(trail[i + 1]))
            length += leap_length(rows, cols, terrain.moves.metric == OCTILE) - 1
    return length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_path(run: Run, path: cython.p_int) -> cython.double:
    """Write `path_length(run)` cells, and return their cost."""
    if not run.trail_length:
        return INFINITY
    terrain = run.terrain
    trail = cython.cast(cython.p_int, run.scratch.trail.data)
    end = path
    i: cython.int
    for i in range(run.trail_length - 1, -1, -1):
        if trail[i] > 0:
            end = write_point(terrain, trail[i], end)
        else:
            rows: cython.int = row_of(terrain, -trail[i]) - (end - 2)[0]
            cols: cython.int = col_of(terrain, -trail[i]) - (end - 2)[1]
            end = write_leap(end, rows, cols, terrain.moves.metric == OCTILE)
    return (
        run.cost if run.cost >= 0 else path_cost(terrain, path, (end - path) // terrain.dimensions)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def path_cost(
    terrain: cython.pointer[cython.const[Terrain]], path: cython.p_const_int, length: cython.int
) -> cython.double:
    """What a path costs, by the cheapest link between each cell and the next."""
    moves = terrain.moves
    i: cython.Py_ssize_t
    if has_equal_costs(terrain) and not terrain.portals[0].first and moves.unit:
        # Counted, not summed, so that equally long routes cost exactly the same.
        if moves.metric in (MANHATTAN, HEX):
            return terrain.lowest_cost * moves.unit * (length - 1)
        if has_square_moves(terrain):
            diagonals: cython.int = 0
            for i in range(0, 2 * length - 2, 2):
                diagonals += (path[i] != path[i + 2]) & (path[i + 1] != path[i + 3])
            straights: cython.int = length - 1 - diagonals
            return terrain.lowest_cost * moves.unit * (straights + diagonals * moves.diagonal)
    has_one_link: cython.bint = (
        terrain.regular and moves.reach == 1 and not terrain.portals[0].first
    )
    total: cython.double = 0
    link: cython.int
    for i in range(length - 1):
        here: Point = read_point(terrain, path + i * terrain.dimensions)
        there: Point = read_point(terrain, path + (i + 1) * terrain.dimensions)
        cell: cython.int = cell_of(terrain, here)
        to: cython.int = cell_of(terrain, there)
        if has_one_link:  # then there may be no move masks
            total += price(terrain, terrain.pricing, cell, move_between(moves, here, there), to)
            continue
        cheapest: cython.double = INFINITY
        for link in range(link_count(terrain, cell, False)):
            if follow(terrain, cell, link, False) == to:
                cheapest = min(cheapest, link_cost(terrain, cell, link, to, False))
        total += cheapest
    return total
