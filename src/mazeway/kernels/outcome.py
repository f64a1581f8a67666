"""Turn the trail of a finished search into a path of (row, col) pairs and its cost."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.move_table import HEX, MANHATTAN, OCTILE
from cython.cimports.mazeway.kernels.run import Run
from cython.cimports.mazeway.kernels.terrain import (
    Terrain,
    cell_at,
    col_of,
    follow,
    link_cost,
    link_count,
    row_of,
)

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
        rows: cython.int = abs(row_of(run.terrain, trail[i]) - row_of(run.terrain, trail[i - 1]))
        cols: cython.int = abs(col_of(run.terrain, trail[i]) - col_of(run.terrain, trail[i - 1]))
        length += max(rows, cols) if run.terrain.moves.metric == OCTILE else rows + cols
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
def write_leap(
    end: cython.p_int, rows: cython.int, cols: cython.int, diagonals: cython.bint
) -> cython.p_int:
    """Fill in a jump: diagonally, then up or down, then sideways."""
    down: cython.int = (rows > 0) - (rows < 0)
    right: cython.int = (cols > 0) - (cols < 0)
    both: cython.int = min(abs(rows), abs(cols)) if diagonals else 0
    end = write_line(end, down, right, both)
    end = write_line(end, down, 0, abs(rows) - both)
    return write_line(end, 0, right, abs(cols) - both)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def write_line(
    end: cython.p_int, down: cython.int, right: cython.int, count: cython.Py_ssize_t
) -> cython.p_int:
    row: cython.int = (end - 2)[0]
    col: cython.int = (end - 2)[1]
    i: cython.Py_ssize_t
    for i in range(count):
        row += down
        col += right
        end[2 * i] = row
        end[2 * i + 1] = col
    return end + 2 * count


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
        cheapest: cython.double = INFINITY
        for link in range(link_count(terrain, cell, False)):
            if follow(terrain, cell, link, False) == following:
                cheapest = min(cheapest, link_cost(terrain, cell, link, following, False))
        total += cheapest
    return total
