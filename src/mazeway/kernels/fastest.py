"""Pick the fastest exact search for a board."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.best_first import ASTAR, best_first_search
from cython.cimports.mazeway.kernels.board import Board
from cython.cimports.mazeway.kernels.outcome import outcome
from cython.cimports.mazeway.kernels.run import Run

Answer = tuple[bool, Any, float, int]


def route(board: Board, start: Any, goal: Any) -> Answer | None:
    """(found, path, cost, expanded) in one call; None unless both ends are plain open cells."""
    first: cython.int = board.open_cell(start)
    last: cython.int = board.open_cell(goal)
    if not first or not last:
        return None
    if board.index is not None:
        answer: Answer | None = board.index.route(board, first, last)
        if answer is not None:
            return answer
    run: Run = Run.__new__(Run)
    run.begin(board, 1)
    run.aim(first, last)
    get_ready(run)
    with cython.nogil:
        fastest_search(run, INFINITY)
    answer = outcome(run)
    return answer


def fastest(run: Run, max_cost: cython.double) -> str:
    """Search, and return the name of the method."""
    get_ready(run)
    with cython.nogil:
        fastest_search(run, max_cost)
    return "astar"


@cython.cfunc
@cython.exceptval(-1, check=False)
def get_ready(run: Run) -> cython.int:
    return run.board.pave()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def fastest_search(run: Run, max_cost: cython.double) -> cython.int:
    return best_first_search(run, cython.address(run.start), 1, ASTAR, False, max_cost, 0)
