"""`solve` and `trace`: one route from a start to a goal."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazeway.cells import Cell, as_flag
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels.fast import fastest
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.recorder import Recorder, TraceFullError
from mazeway.kernels.runs.run import Run
from mazeway.kernels.textbook import best_first, breadth_first, depth_first, jump_point
from mazeway.moves import Order, move_order, order_text
from mazeway.quantities import as_cost, as_count, checked_progress, cost_limit
from mazeway.results import Route, Trace
from mazeway.search.algorithms import algorithm_named
from mazeway.search.nearest import approach, settle_for_nearest

MAX_EVENTS = 20_000_000
MAX_NODES = 2**31 - 1

ORDERED_KERNELS = {
    "bfs": breadth_first.breadth_first,
    "dfs": depth_first.with_stack,
    "dfs-recursive": depth_first.recursive,
    "iddfs": depth_first.deepening,
}


class TraceTooLongError(MazeError):
    """The search takes more events than `trace` may keep."""


def solve(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    algorithm: str = "auto",
    order: Order | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
    nearest: bool = False,
    turn_cost: float = 0,
    progress: Progress | None = None,
) -> Route:
    """Find a route. By default it is the cheapest; no route is a result, not an error.

    >>> solve(Grid(walls=[[0, 1], [0, 0]])).cells
    [(0, 0), (1, 0), (1, 1)]

    Args:
        start, goal: (row, col) cells; by default the grid's own. With several goals, the
            search ends at the first that it reaches.
        algorithm: auto, bfs, dfs, dfs-recursive, iddfs, dijkstra, astar, bidirectional,
            greedy or jps.
        order: The order in which neighbours are tried, such as "UDLR".
        max_depth: Find a route only if one of at most this many steps exists.
        max_cost: Find a route only if one costs at most this much.
        nearest: Without a route, go to the reachable cell closest to the goal.
        turn_cost: What each change of direction adds.
        progress: Called now and then with the share of the grid searched.
    """
    # The everyday question skips the checks of options that it does not use.
    no_limits = order is None and max_depth is None and max_cost is None and progress is None
    are_plain = type(grid) is Grid and type(algorithm) is str and type(turn_cost) in (int, float)
    is_everyday = no_limits and are_plain and nearest is False and not turn_cost
    if is_everyday and algorithm == "auto" and (answer := fastest.route(grid.board, start, goal)):
        found, path, cost, expanded = answer
        return Route(found, path, cost, expanded, grid, start, [goal])  # type: ignore[arg-type,list-item]
    options = (order, max_depth, max_cost, nearest, turn_cost, progress)
    return search(checked_grid(grid), start, goal, algorithm, *options, recorder=None)[0]


def trace(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    algorithm: str = "bfs",
    order: Order | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
    nearest: bool = False,
    turn_cost: float = 0,
    progress: Progress | None = None,
    limit: int | None = None,
) -> Trace:
    """Search as `solve` does, with the same loops, and keep every step.

    >>> trace(Grid(walls=[[0, 0], [0, 0]]), algorithm="bfs").visited.tolist()
    [[0, 0], [1, 0], [0, 1], [1, 1]]

    A search of more than `limit` events (20 million by default) is refused. The extra algorithm
    "all-paths" backtracks through every path, and stops at `limit` (100,000 by default).
    """
    grid = checked_grid(grid).copy()
    if isinstance(algorithm, str) and algorithm == "all-paths":
        if max_cost is not None or as_flag(nearest, "nearest") or as_cost(turn_cost, "turn_cost"):
            raise MazeError("all-paths cannot honour max_cost, nearest or turn_cost")
        from mazeway.search.paths import trace_all_paths

        limit = as_count(100_000 if limit is None else limit, "limit", 1)
        return trace_all_paths(grid, start, goal, order, max_depth, limit, progress)
    limit = as_count(MAX_EVENTS if limit is None else limit, "limit", 1)
    recorder = Recorder(limit)
    options = (order, max_depth, max_cost, nearest, turn_cost, progress)
    try:
        route, method, moves = search(grid, start, goal, algorithm, *options, recorder=recorder)
    except TraceFullError:
        raise TraceTooLongError(
            f"this search takes more than the limit of {limit:,} events, too many to keep; "
            "trace a smaller map or a nearer goal, or raise limit="
        ) from None
    text = order_text(grid.movement, moves) if moves else None
    return Trace(route, recorder.events(EVENT_DTYPE), method, text)


def search(
    grid: Grid,
    start: ArrayLike | None,
    goal: ArrayLike | None,
    algorithm: str,
    order: Order | None,
    max_depth: int | None,
    max_cost: float | None,
    nearest: bool,
    turn_cost: float,
    progress: Progress | None,
    recorder: Recorder | None,
) -> tuple[Route, str, bytes]:
    """The route, the name of the algorithm that ran, and the order of its moves."""
    nearest, turn_cost = as_flag(nearest, "nearest"), as_cost(turn_cost, "turn_cost")
    given = {"order": order, "max_depth": max_depth, "max_cost": max_cost}
    given |= {"nearest": nearest or None, "turn_cost": turn_cost or None}
    entry = algorithm_named(algorithm, [name for name in given if given[name] is not None])
    if not entry.solves:
        raise MazeError(f"{entry.name} gives many routes; use trace or all_paths")
    default_order = entry.order
    budget = cost_limit(max_cost)
    progress = checked_progress(progress)
    board = grid.board  # held from here on, so that what is checked is what is searched
    first, goals = grid.endpoints(start, goal, nearest, board)

    if board.index is not None and algorithm == "auto" and len(goals) == 1:
        answer = None if recorder or turn_cost else fastest.route(board, first, goals[0])
        if answer and (answer[2] <= budget if answer[0] else not nearest):
            return Route(*answer, grid, first, goals), algorithm, b""

    if nearest and algorithm == "auto" and not (recorder or turn_cost):
        answer = approach(board, first, goals, budget, progress)
        return Route(*answer, grid, first, goals), algorithm, b""

    layers = len(grid.movement.offsets) if turn_cost else 2 if algorithm == "bidirectional" else 1
    if layers * (grid.shape[0] + 2) * (grid.shape[1] + 2) > MAX_NODES:
        raise MazeError(f"this search needs more than the limit of {MAX_NODES:,} states")
    ends = board.open_cell(first), goal_indices(board, goals)
    run = Run(board, *ends, recorder, progress, layers)
    moves = b""
    if default_order:
        moves = move_order(grid.movement, grid.order if order is None else order, default_order)
        depth = -1 if max_depth is None else min(as_count(max_depth, "max_depth"), MAX_NODES)
        ORDERED_KERNELS[algorithm](run, moves, depth)
    elif algorithm == "bidirectional":
        best_first.bidirectional(run)
    elif algorithm == "jps":
        check_jps(grid)
        jump_point.jump_point(run)
    elif algorithm == "auto" and not (turn_cost or nearest):
        algorithm = fastest.fastest(run, budget)
    else:
        algorithm = "astar" if algorithm == "auto" else algorithm
        best_first.best_first(run, algorithm, budget, turn_cost)
    if nearest and not run.found:
        settle_for_nearest(run, board, goals, turn_cost > 0)
    return Route(*outcome(run), grid, first, goals), algorithm, moves


def goal_indices(board: Board, goals: list[Cell]) -> Any:
    if len(goals) == 1:
        return board.open_cell(goals[0])
    return np.sort(board.indices(np.array(goals)))


def check_jps(grid: Grid) -> None:
    """Jumps are exact only where every stretch of open ground is alike."""
    needs = ["moves=8"] * (grid.moves != 8) + grid.irregularities()
    if needs:
        raise MazeError(f"jps needs {' and '.join(needs)} to be exact; use auto or astar here")
