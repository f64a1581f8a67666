"""Turn the trail of a finished search into a path of (row, col) pairs and its cost."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.leap import leap_length, write_leap
from cython.cimports.mazeway.kernels.model.move_table import HEX, MANHATTAN, OCTILE
from cython.cimports.mazeway.kernels.model.terrain import (
    Terrain,
    cell_at,
    col_of,
    follow,
    is_square,
    link_cost,
    link_count,
    row_of,
)
from cython.cimports.mazeway.kernels.runs.run import Run

cnp.import_array()


@cython.ccall
def outcome(run: Run) -> tuple[bool, Any, float, int]:
    """(found, path, cost, expanded)."""
    shape = cython.declare(cnp.npy_intp[2], [path_length(run), 2])
    path: cnp.ndarray = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, False)
    cost = write_path(run, cython.cast(cython.p_int, cnp.PyArray_DATA(path)))
    return run.found, path, cost, run.expanded


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def path_length(run: Run) -> cython.int:
    if not run.trail_leaps or not run.trail_length:
        return run.trail_length
    trail = cython.cast(cython.p_int, run.scratch.trail.data)
    length: cython.int = 1
    i: cython.int
    for i in range(1, run.trail_length):
        rows: cython.int = row_of(run.terrain, trail[i]) - row_of(run.terrain, trail[i - 1])
        cols: cython.int = col_of(run.terrain, trail[i]) - col_of(run.terrain, trail[i - 1])
        length += leap_length(rows, cols, run.terrain.moves.metric == OCTILE)
    return length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_path(run: Run, path: cython.p_int) -> cython.double:
    """Write `path_length(run)` pairs, and return their cost."""
    if not run.trail_length:
        return INFINITY
    terrain = run.terrain
    trail = cython.cast(cython.p_int, run.scratch.trail.data)
    end = path
    i: cython.int
    for i in range(run.trail_length - 1, -1, -1):
        row: cython.int = row_of(terrain, trail[i])
        col: cython.int = trail[i] - cell_at(terrain, row, 0)
        if run.trail_leaps and end != path:
            last = end - 2
            end = write_leap(end, row - last[0], col - last[1], terrain.moves.metric == OCTILE)
        else:
            end[0] = row
            end[1] = col
            end += 2
    return run.cost if run.cost >= 0 else path_cost(terrain, path, (end - path) // 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def path_cost(
    terrain: cython.pointer[cython.const[Terrain]],
    path: cython.p_const_int,
    length: cython.int,
) -> cython.double:
    """What a path costs, by the cheapest link between each cell and the next."""
    moves = terrain.moves
    i: cython.Py_ssize_t
    if terrain.lowest_cost == terrain.highest_cost and not terrain.portals[0].first:
        if moves.metric in (MANHATTAN, HEX):
            return terrain.lowest_cost * (length - 1)
        if moves.metric == OCTILE:
            # Counted, not summed, so that equally long routes cost exactly the same.
            diagonals: cython.int = 0
            for i in range(0, 2 * length - 2, 2):
                diagonals += (path[i] != path[i + 2]) & (path[i + 1] != path[i + 3])
            return terrain.lowest_cost * (length - 1 - diagonals + diagonals * moves.diagonal)
    total: cython.double = 0
    link: cython.int
    for i in range(0, 2 * length - 2, 2):
        cell: cython.int = cell_at(terrain, path[i], path[i + 1])
        following: cython.int = cell_at(terrain, path[i + 2], path[i + 3])
        if is_square(terrain):  # one move joins them, and the board need not be paved
            is_diagonal: cython.bint = path[i] != path[i + 2] and path[i + 1] != path[i + 3]
            total += (moves.diagonal if is_diagonal else 1) * terrain.costs[following]
            continue
        cheapest: cython.double = INFINITY
        for link in range(link_count(terrain, cell, False)):
            if follow(terrain, cell, link, False) == following:
                cheapest = min(cheapest, link_cost(terrain, cell, link, following, False))
        total += cheapest
    return total
