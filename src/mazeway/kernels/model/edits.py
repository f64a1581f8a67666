"""Change walls and costs, in time proportional to the change."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.cpython.ref import PyObject
from cython.cimports.libc.math import INFINITY, fabs
from cython.cimports.mazeway.kernels.basics.intrinsics import bits_of, reference_count
from cython.cimports.mazeway.kernels.model.bit_rows import flip
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.survey import has_open_square
from cython.cimports.mazeway.kernels.model.terrain import (
    CLUTTERED,
    MAZE,
    NARROW,
    UNSURVEYED,
    Terrain,
)
from cython.cimports.mazeway.kernels.model.ways import pave_around

cnp.import_array()

# Any sum along a route of the largest grid then stays far below the largest float.
MAX_COST = 1e280
highest_allowed = cython.declare(cython.double, MAX_COST)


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
    count: cython.Py_ssize_t = len(cell_array)
    if count > terrain.size // 128 + 16:  # paving afresh is quicker than so many repairs
        terrain.ways = cython.NULL
        board.ways_array = None
    board.index = None
    lowest: cython.double = terrain.lowest_cost
    highest: cython.double = terrain.highest_cost
    i: cython.Py_ssize_t
    for i in range(count):
        if costs[i] < INFINITY and not terrain.costs:
            board.set_unit_costs()
        if terrain.costs:
            reprice(terrain, cells[i], costs[i], blocked[i])
        if terrain.blocked[cells[i]] != blocked[i]:
            toggle(terrain, cells[i])
    terrain.edits_since_survey += min(count, terrain.size // 2)
    has_drifted: cython.bint = terrain.edits_since_survey > terrain.size // 256 + 16
    if has_drifted or terrain.lowest_cost != lowest or terrain.highest_cost != highest:
        terrain.landscape = UNSURVEYED
        terrain.edits_since_survey = 0
    owner.board = board


@cython.cfunc
@cython.exceptval(check=False)
def reprice(
    terrain: cython.pointer[Terrain], cell: cython.int, cost: cython.double, blocked: cython.bint
) -> cython.void:
    """An infinite `cost` keeps the cell's own; a wall that never had one opens at 1.

    Many maps write a wall as 0, which is then no cost. So a wall keeps a true 0 as -0.0.
    """
    if cost == INFINITY:
        cost = terrain.costs[cell]
        is_priced: cython.bint = 0 < cost <= highest_allowed or bits_of(cost) == bits_of(-0.0)
        if terrain.blocked[cell] and not is_priced:
            cost = 1
    terrain.costs[cell] = -0.0 if blocked and cost == 0 else fabs(cost)
    if not blocked:
        terrain.lowest_cost = min(terrain.lowest_cost, terrain.costs[cell])
        terrain.highest_cost = max(terrain.highest_cost, terrain.costs[cell])


@cython.cfunc
@cython.exceptval(check=False)
def toggle(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    """Open a wall or block an open cell, and repair the tables that depend on it."""
    terrain.blocked[cell] ^= 1
    if terrain.ways:
        pave_around(terrain, cell)
    flip(cython.address(terrain.lines[0]), cell // terrain.stride, cell % terrain.stride)
    flip(cython.address(terrain.lines[1]), cell % terrain.stride, cell // terrain.stride)
    if terrain.landscape in (NARROW, MAZE) and (
        has_open_square(terrain, cell - 1, 2)
        or has_open_square(terrain, cell - 1 - terrain.stride, 2)
    ):
        terrain.landscape = CLUTTERED
