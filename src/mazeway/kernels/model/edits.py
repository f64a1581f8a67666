"""Change walls and costs, in time proportional to the change."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.cpython.ref import PyObject
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.intrinsics import reference_count
from cython.cimports.mazeway.kernels.model.bit_rows import flip
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.survey import has_open_square
from cython.cimports.mazeway.kernels.model.terrain import CLUTTERED, MAZE, NARROW
from cython.cimports.mazeway.kernels.model.ways import pave_around

cnp.import_array()


def edit(
    owner: Any, cell_array: cnp.ndarray, blocked_array: cnp.ndarray, cost_array: cnp.ndarray
) -> None:
    """On `owner.board`, set each cell's wall flag, and its cost too where that is finite.

    If anyone else holds the board, such as a search in another thread, the owner gets an edited
    copy. An edit in place keeps the GIL, so nobody can take hold of the board meanwhile.
    """
    board: Board = owner.board
    if reference_count(cython.cast(cython.pointer[PyObject], board)) > 2:  # the owner's, and ours
        board = board.twin()
    terrain = cython.address(board.terrain)
    cells = cython.cast(cython.p_int, cnp.PyArray_DATA(cell_array))
    blocked = cython.cast(cython.p_uchar, cnp.PyArray_DATA(blocked_array))
    costs = cython.cast(cython.p_double, cnp.PyArray_DATA(cost_array))
    board.index = None
    i: cython.Py_ssize_t
    for i in range(len(cell_array)):
        cell: cython.int = cells[i]
        if costs[i] < INFINITY:
            if not terrain.costs:
                board.set_unit_costs()
            terrain.costs[cell] = costs[i]
        if terrain.costs and not blocked[i]:
            if not 0 <= terrain.costs[cell] < INFINITY:  # a wall that never had a cost
                terrain.costs[cell] = 1
            terrain.lowest_cost = min(terrain.lowest_cost, terrain.costs[cell])
            terrain.highest_cost = max(terrain.highest_cost, terrain.costs[cell])
        if terrain.blocked[cell] != blocked[i]:
            terrain.blocked[cell] = blocked[i]
            if terrain.ways:
                pave_around(terrain, cell)
            flip(cython.address(terrain.lines[0]), cell // terrain.stride, cell % terrain.stride)
            flip(cython.address(terrain.lines[1]), cell % terrain.stride, cell // terrain.stride)
            if terrain.landscape in (NARROW, MAZE) and (
                has_open_square(terrain, cell - 1, 2)
                or has_open_square(terrain, cell - 1 - terrain.stride, 2)
            ):
                terrain.landscape = CLUTTERED
    owner.board = board
