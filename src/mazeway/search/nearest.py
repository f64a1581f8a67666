"""`nearest=True`: the way to a goal, or else to the reachable cell closest to one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mazeway.grid.closest import Box, Cells, closest_cells
from mazeway.kernels import fields
from mazeway.kernels.dispatch import Answer, search
from mazeway.kernels.fast.sealed import regions_of
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.run import Run
from mazeway.quantities import ROUNDING

NewRun = Callable[[Any], Run]
Spacing = tuple[float, ...]


def nearest_route(
    board: Board, new_run: NewRun, start: int, goals: Cells, spacing: Spacing
) -> Answer:
    """Head for the open cells closest to the goals. Only if none can be reached, try everywhere."""
    expanded = 0

    def attempt(targets: Any, limit: float = np.inf) -> Answer:
        nonlocal expanded
        run = new_run(targets)
        run.max_cost = min(run.max_cost, limit)
        search(run, "auto")
        expanded += run.expanded
        return outcome(run)

    def best_of_closest(regions: Any) -> int:
        """The cheapest of the closest cells that may be in reach; 0 if none of them is."""

        def may_be_reached(box: Box) -> Any:
            return ~walls[box] if regions is None else regions[box] == regions[board.cell(start)]

        targets = board.indices(closest_cells(goals, may_be_reached, walls.shape, spacing))
        end, limit = 0, np.inf
        while len(targets) and (answer := attempt(targets, limit))[0]:
            end, limit = board.number(answer[1][-1]), answer[2] * ROUNDING
            targets = targets[targets < end]  # a lower cell at the same cost would win the tie
        return end

    walls = board.walls
    is_open = ~walls[*goals.T]
    if is_open.any() and (answer := attempt(np.sort(board.indices(goals[is_open]))))[0]:
        return answer
    regions = regions_of(board, build=False)
    end = 0 if regions is None and is_open.any() else best_of_closest(regions)
    is_confined = 0 < expanded * 1000 < walls.size  # the start reaches little, so try it all
    if not end and regions is None and not is_confined:
        end = best_of_closest(regions_of(board, build=True))
    if not end:
        run = new_run(None)
        search(run, "field")
        end, expanded = closest_reached(board, run, goals, spacing), expanded + run.expanded
        del run  # so that the next takes over its memory
    _, path, cost, _ = attempt(end)  # the same way, however the cell was found
    return False, path, cost, expanded


def retrace_to_nearest(board: Board, run: Run, goals: Cells, spacing: Spacing) -> None:
    """After a search that reached no goal: make its answer the way to the closest cell."""
    fields.retrace(run, closest_reached(board, run, goals, spacing))


def closest_reached(board: Board, run: Run, goals: Cells, spacing: Spacing) -> int:
    """After a search that priced all it could reach: the node closest to a goal.

    Ties go to the cheapest, then to the lowest cell.
    """
    nodes, costs = fields.reached(run)
    numbers = nodes % board.size
    cells = board.cells(numbers)
    if len(goals) <= 16:
        gaps = np.min([(((cells - goal) * spacing) ** 2).sum(axis=1) for goal in goals], axis=0)
        is_closest = gaps <= gaps.min() * ROUNDING
    else:
        is_reached = np.zeros(board.shape, bool)
        is_reached[*cells.T] = True
        closest = closest_cells(goals, is_reached.__getitem__, board.shape, spacing)
        is_closest = np.isin(numbers, board.indices(closest))
    best = np.flatnonzero(is_closest & (costs <= costs[is_closest].min() * ROUNDING))
    return int(nodes[best[np.lexsort((costs[best], numbers[best]))[0]]])
