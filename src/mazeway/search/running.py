"""Run a built-in algorithm on a grid: by its index, by `nearest`, or by a kernel's loop."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress
from mazeway.kernels import dispatch
from mazeway.kernels.everyday import everyday_route
from mazeway.kernels.model.board import Board
from mazeway.kernels.model.edits import Avoiding
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.recorder import Recorder
from mazeway.kernels.runs.run import Run
from mazeway.quantities import checked_progress, cost_limit
from mazeway.results import Route
from mazeway.search.algorithms import Algorithm
from mazeway.search.question import Options, order_of, set_options
from mazeway.wording import setting

MAX_NODES = 2**31 - 1


def run_search(
    grid: Grid,
    start: ArrayLike | None,
    goal: ArrayLike | None,
    algorithm: Algorithm,
    options: Options,
    progress: Progress | None,
    recorder: Recorder | None = None,
) -> Route:
    board = grid.board  # held from here on, so that what is checked is what is searched
    first, goals = grid.endpoints(start, goal, "nearest" in options, board)
    if algorithm.name == "jps" and (needs := needs_for_jps(grid)):
        grid.require_2d("jps")
        raise MazeError(f"jps needs {' and '.join(needs)} to be exact; use auto or astar here")
    question = grid, algorithm, options, checked_progress(progress), recorder
    if "avoid" not in options:
        return Route(*answer(board, first, goals, *question), grid, first, goals)
    avoided = grid.numbers(options["avoid"], "avoid")
    with Avoiding(board, avoided, board.indices([first, *goals])) as crowded:
        route = Route(*answer(crowded, first, goals, *question), grid, first, goals)
    route.avoided = board.cells(avoided)
    return route


def answer(
    board: Board,
    start: tuple[int, ...],
    goals: list[tuple[int, ...]],
    grid: Grid,
    algorithm: Algorithm,
    options: Options,
    progress: Progress | None,
    recorder: Recorder | None,
) -> dispatch.Answer:
    is_auto, nearest = algorithm.name == "auto", "nearest" in options
    layers = 2 if algorithm.frontier == "heaps" else 1
    layers = len(grid.movement.offsets) + 1 if "turn_cost" in options else layers
    if layers * board.size > MAX_NODES:
        raise MazeError(f"this search needs more than the limit of {MAX_NODES:,} states")
    source = board.number(start)

    def new_run(targets: Any) -> Run:
        run = Run(board, source, targets, recorder, progress, layers)
        if options:
            set_options(run, grid, options)
        if algorithm.order:
            run.set_order(order_of(grid, algorithm, options.get("order")))
        return run

    if board.index is not None and is_auto and len(goals) == 1 and "turn_cost" not in options:
        limit = cost_limit(options.get("max_cost"))
        known = everyday_route(Route, grid, board, start, goals[0], limit, None)
        if known is not None and (known.found or not nearest):
            return known.found, known.path, known.cost, known.expanded
    if nearest:
        from mazeway.search.nearest import nearest_route, retrace_to_nearest

        if is_auto and "turn_cost" not in options:
            return nearest_route(board, new_run, source, np.array(goals), grid.spacing)
    run = new_run(board.number(goals[0]) if len(goals) == 1 else board.indices(sorted(goals)))
    dispatch.search(run, "astar" if is_auto and nearest else algorithm.name)
    if nearest and not run.found:
        retrace_to_nearest(board, run, np.array(goals), grid.spacing)
    return outcome(run)


def needs_for_jps(grid: Grid) -> list[str]:
    """What the grid lacks for jump point search, which is exact only on plain open ground."""
    return ([] if grid.moves == 8 else [setting("moves", 8)]) + grid.irregularities()
