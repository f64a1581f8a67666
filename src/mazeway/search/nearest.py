"""`nearest=True`: the way to a goal, or else to the reachable cell closest to one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.grid import Progress
from mazeway.kernels.clearance import squared_clearance
from mazeway.kernels.fast.fastest import Answer, fastest
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.nearest import take_nearest
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.run import Run
from mazeway.quantities import ROUNDING

Cells = NDArray[np.integer[Any]]

# Roughly how many gaps between two cells can be measured in the time of these other jobs.
CLEARING_A_CELL = 16
LOOKING_ROUND_A_GOAL = 20_000


def approach(
    board: Board, start: Cell, goals: list[Cell], budget: float, progress: Progress | None
) -> Answer:
    """Head for the open cells closest to the goals. Only if none can be reached, try everywhere."""
    source, cells = board.open_cell(start), np.array(goals, np.intc)
    is_open = ~board.walls[cells[:, 0], cells[:, 1]]
    targets = np.unique(board.indices(cells[is_open] if is_open.any() else shore(board, cells)))
    best = None
    expanded = 0
    while len(targets):
        run = Run(board, source, targets, progress=progress)
        fastest(run, budget)
        found, path, cost, work = outcome(run)
        del run  # so that the next takes over its memory
        expanded += work
        if not found:
            break
        if is_open.any():
            return found, path, cost, work
        best = path, cost
        # A lower cell at the same cost would win the tie.
        targets, budget = targets[targets < board.indices(path[-1:])], min(budget, cost * ROUNDING)
    if best is None:
        run = Run(board, source, progress=progress)
        fastest(run, budget)
        settle_for_nearest(run, board, goals, turns=False)
        best = outcome(run)[1:3]
        expanded += run.expanded
    return False, *best, expanded


def settle_for_nearest(run: Run, board: Board, goals: list[Cell], turns: bool) -> None:
    """After a search that priced all it could reach: take the way to the cell closest to a goal."""
    cells = np.array(goals, np.intc)
    are_many = len(goals) * run.expanded > CLEARING_A_CELL * board.walls.size
    take_nearest(run, cells, squared_gaps(board, cells) if are_many else None, turns)


def shore(board: Board, goals: Cells) -> Cells:
    """The open cells that lie closest to the goals, all of which are walls."""
    walls = board.walls
    if (len(goals) - 1) * LOOKING_ROUND_A_GOAL > CLEARING_A_CELL * walls.size:
        gaps = np.where(walls, np.inf, squared_gaps(board, goals))
        return np.argwhere(gaps == gaps.min())
    reach = 2
    while True:
        nearby, spans = [], []
        for goal in goals.astype(np.int64):
            corner = np.maximum(goal - reach, 0)
            square = tuple(map(slice, corner, goal + reach + 1))
            nearby.append(np.argwhere(~walls[square]) + corner)
            spans.append(((nearby[-1] - goal) ** 2).sum(axis=1))
        gaps = np.concatenate(spans)
        if len(gaps) and gaps.min() <= reach**2:  # or a closer one could lie outside the squares
            closest: Cells = np.concatenate(nearby)[gaps == gaps.min()]
            return closest
        reach *= 2


def squared_gaps(board: Board, goals: Cells) -> NDArray[np.float64]:
    is_goal = np.zeros(board.shape, bool)
    is_goal[goals[:, 0], goals[:, 1]] = True
    gaps: NDArray[np.float64] = squared_clearance(is_goal, False)
    return gaps
