"""The options of `solve` and `trace`: checked, and handed to a run."""

from typing import Any

import numpy as np

from mazeway.cells import Cell, as_flag
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.grid.arrays import as_array, first_where
from mazeway.kernels.runs.run import Run
from mazeway.moves import heading_move, move_order
from mazeway.quantities import MAX_COST, as_cost, as_count, cost_limit
from mazeway.search.algorithms import HEURISTICS, Algorithm
from mazeway.wording import option

Options = dict[str, Any]

MAX_DEPTH = 2**31 - 2
MAX_WEIGHT = 1e6


def given_options(nearest: Any, turn_cost: Any, weight: Any, **others: Any) -> Options:
    """The options that are not at their defaults, by name."""
    options = {name: value for name, value in others.items() if value is not None}
    if nearest is not False and as_flag(nearest, "nearest"):
        options["nearest"] = True
    if (type(turn_cost) is not int or turn_cost) and as_cost(turn_cost, option("turn_cost")):
        options["turn_cost"] = float(turn_cost)
    if (type(weight) is not int or weight != 1) and as_cost(weight, option("weight")) != 1:
        if weight > MAX_WEIGHT:
            raise MazeError(
                f"{option('weight')} must be at most {MAX_WEIGHT:g}; beyond that, use greedy"
            )
        options["weight"] = float(weight)
    if "heading" in options and "turn_cost" not in options:
        heading, turn_cost = option("heading"), option("turn_cost")
        raise MazeError(f"{heading} matters only with {turn_cost}; give that, or leave it out")
    return options


def with_avoided_as_walls(grid: Grid, avoid: Any, exempt: list[Cell]) -> Grid:
    """The grid that `avoid` stands for, for the searches that are not run by `dispatch`."""
    if avoid is None:
        return grid
    numbers = np.setdiff1d(grid.numbers(avoid, "avoid"), grid.board.indices(exempt))
    walled = grid.copy()
    walled.update(grid.board.cells(numbers), wall=True)
    return walled


def order_of(grid: Grid, algorithm: Algorithm, order: Any) -> bytes:
    """The numbers of the moves in the order to try them; empty if the algorithm has no order."""
    if algorithm.order is None:
        return b""
    return move_order(grid.movement, grid.order if order is None else order, algorithm.order)


def set_options(run: Run, grid: Grid, options: Options) -> None:
    if "max_depth" in options:
        run.max_depth = min(as_count(options["max_depth"], option("max_depth")), MAX_DEPTH)
    if "max_cost" in options:
        run.max_cost = cost_limit(options["max_cost"])
    if "heading" in options:
        run.heading = heading_move(grid.movement, options["heading"])
    run.turn_cost, run.weight = options.get("turn_cost", 0), options.get("weight", 1)
    heuristic = options.get("heuristic")
    if isinstance(heuristic, str) and heuristic in HEURISTICS:
        run.metric = HEURISTICS.index(heuristic) + 1
    elif isinstance(heuristic, str) or callable(heuristic):
        raise MazeError(
            f"{option('heuristic')} must be {', '.join(HEURISTICS)} or an array with an estimate "
            f"for each cell, not {heuristic!r:.60}"
        )
    elif heuristic is not None:
        run.set_estimates(checked_estimates(grid, heuristic))


def checked_estimates(grid: Grid, given: Any) -> Any:
    """inf may mark a cell with no way to the goal, as in the array from `flow`."""
    estimates = as_array(given, "heuristic", grid.shape).astype(np.float64, order="C")
    if (bad := ~(estimates >= 0) & ~grid.walls).any():
        raise MazeError(
            f"heuristic has {first_where(estimates, bad)}; an estimate must be 0 or more"
        )
    return np.minimum(estimates, MAX_COST * 1e10, out=estimates)
