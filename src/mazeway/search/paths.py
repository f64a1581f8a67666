"""`all_paths`, and its traced form: every path from a start to a goal, by backtracking."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import as_flag
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels.basics.job import Job
from mazeway.kernels.paths.adjacency import adjacency, path_along
from mazeway.kernels.paths.backtracking import Backtracker
from mazeway.kernels.runs.recorder import Recorder, TraceFullError
from mazeway.kernels.runs.run import Run
from mazeway.moves import Order, move_order, order_text
from mazeway.quantities import as_count, checked_progress
from mazeway.results import Route, Trace
from mazeway.search.question import Options, with_avoided_as_walls
from mazeway.search.ties import exact_prices
from mazeway.wording import option

MAX_EDGES = 2**31 - 1
TRACED_EVENTS = 100_000  # unless the caller gives a limit
MAX_TRACED_CELLS = 20_000_000  # a few events can add a whole long path to a trace


def all_paths(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    order: Order | None = None,
    max_depth: int | None = None,
    shortest: bool = False,
    progress: Progress | None = None,
) -> Iterator[NDArray[np.int32]]:
    """Every path that visits no cell twice, one at a time, in backtracking order.

    >>> [path.tolist() for path in all_paths(Grid(walls=[[0, 0], [0, 0]]))]
    [[[0, 0], [0, 1], [1, 1]], [[0, 0], [1, 0], [1, 1]]]

    Dead ends are pruned, so the wait for the next path is short however many there are.

    Args:
        start, goal: Cells; by default the grid's own. With several goals, a path
            ends at the first that it reaches.
        order: The order in which neighbours are tried: the grid's own, or else "LRUD".
        max_depth: Only the paths of at most this many steps.
        shortest: Only the cheapest paths. Costs must be whole numbers, 1 or more.
        progress: Called now and then with 0, since the total is not known.
    """
    grid = checked_grid(grid).copy()  # later updates must not reach a listing under way
    board, job = grid.board, Job(checked_progress(progress))
    source, targets = graph_ends(grid, start, goal)
    moves, depth = checked_options(grid, order, max_depth)
    prices = exact_prices(job, grid, source, targets) if as_flag(shortest, "shortest") else None
    graph = adjacency(job, board, moves, prices)
    reverse = adjacency(job, board, moves, prices, backward=True)
    return Backtracker(job, Run(board, source), graph, reverse, targets, depth).paths()


def trace_all_paths(
    grid: Grid,
    start: ArrayLike | None,
    goal: ArrayLike | None,
    options: Options,
    limit: int | None,
    progress: Progress | None,
) -> Trace:
    """The loop of `all_paths` with pruning off, for at most `limit` events."""
    first, goals = grid.endpoints(start, goal)
    avoided = options.get("avoid")
    board = with_avoided_as_walls(grid, avoided, [first, *goals]).board
    source, targets = graph_ends(grid, first, goals)
    moves, depth = checked_options(grid, options.get("order"), options.get("max_depth"))
    job = Job(checked_progress(progress))
    recorder = Recorder(as_count(TRACED_EVENTS if limit is None else limit, option("limit"), 1))
    graph = adjacency(job, board, moves, closed_too=True)
    backtracker = Backtracker(job, Run(board, source, None, recorder), graph, None, targets, depth)
    paths: list[NDArray[np.int32]] = []
    cells_kept = 0
    try:
        for path in backtracker.paths():
            paths.append(path)
            cells_kept += len(path)
            if cells_kept > MAX_TRACED_CELLS:
                raise TraceFullError
        truncated = False
    except TraceFullError:
        truncated = True
    events = recorder.events(EVENT_DTYPE)
    path = paths[0] if paths else np.empty((0, len(grid.shape)), np.int32)
    cost = path_along(board, board.indices(path))[1] if paths else math.inf
    expanded = int(np.count_nonzero(events["kind"] == Event.VISIT))
    route = Route(bool(paths), path, cost, expanded, grid, first, goals, avoided)
    return Trace(route, events, "all-paths", order_text(grid.movement, moves), paths, truncated)


def graph_ends(
    grid: Grid, start: ArrayLike | None, goal: ArrayLike | None
) -> tuple[int, list[int]]:
    """The start and the goals, as nodes of the graph that `adjacency` will make."""
    edges = math.prod(grid.shape) * len(grid.movement.offsets) + len(grid.portals)
    if edges > MAX_EDGES:
        raise MazeError(
            f"listing and counting paths take at most {MAX_EDGES:,} moves (cells times moves a "
            f"cell), and this grid has {edges:,}; use a smaller one"
        )
    first, goals = grid.endpoints(start, goal)
    return grid.board.number(first), list(map(grid.board.number, goals))


def checked_options(
    grid: Grid, order: Order | None, max_depth: int | None
) -> tuple[bytes, int | None]:
    moves = move_order(grid.movement, grid.order if order is None else order, "LRUD")
    return moves, None if max_depth is None else as_count(max_depth, option("max_depth"))
