"""The everyday question, from one cell to another by `auto`, answered in a single call."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.dispatch import find_cheapest
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.numbering import as_plain_cell
from cython.cimports.mazeway.kernels.runs.outcome import outcome
from cython.cimports.mazeway.kernels.runs.run import Run

from mazeway.kernels.model.edits import Avoiding


def everyday_route(
    make_route: Any,
    grid: Any,
    board: Board,
    start: Any,
    goal: Any,
    limit: Any,
    avoid: Any,
) -> Any:
    """None unless each end is one open cell, and all cells are in forms that `numbering` knows."""
    first: cython.int = board.open_cell(start)
    last: cython.int = board.open_cell(goal)
    if not first or not last:
        return None
    terrain = cython.address(board.terrain)
    max_cost: cython.double = INFINITY if limit is None else limit
    start, goal = as_plain_cell(terrain, start, first), as_plain_cell(terrain, goal, last)
    if avoid is None:
        found, path, cost, expanded = answer(board, first, last, max_cost)
        return make_route(found, path, cost, expanded, grid, start, [goal])
    if (avoided := board.indices(avoid)) is None:
        return None
    with Avoiding(board, avoided, board.indices([start, goal])) as crowded:
        result = answer(crowded, first, last, max_cost)
    return make_route(*result, grid, start, [goal], board.cells(avoided))


@cython.cfunc
def answer(board: Board, first: cython.int, last: cython.int, max_cost: cython.double) -> Any:
    known = None if board.index is None else board.index.route(board, first, last)
    if known is not None and not (known[0] and known[2] > max_cost):
        return known
    run: Run = Run.__new__(Run)
    run.begin(board, 1)
    run.aim(first, last)
    run.max_cost = max_cost
    with cython.nogil:
        find_cheapest(run)
    return outcome(run)
