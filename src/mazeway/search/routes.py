"""`solve` and `trace`: one route from a start to a goal."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from mazeway.cells import as_flag
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels.everyday import everyday_route
from mazeway.kernels.runs.recorder import Recorder, TraceFullError
from mazeway.moves import Order, order_text
from mazeway.quantities import as_count, cost_limit
from mazeway.results import Route, Trace
from mazeway.search.algorithms import ALGORITHMS, GUIDED, Algorithm, algorithm_named
from mazeway.search.question import Options, given_options, order_of
from mazeway.search.running import needs_for_jps, run_search
from mazeway.wording import option

MAX_EVENTS = 20_000_000
NO_TURN_COST, PLAIN_WEIGHT = 0, 1


class TraceTooLongError(MazeError):
    """The search takes more events than `trace` may keep."""


def solve(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    algorithm: str | Callable[..., Any] = "auto",
    order: Order | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
    nearest: bool = False,
    turn_cost: float = NO_TURN_COST,
    progress: Progress | None = None,
    heuristic: str | ArrayLike | None = None,
    weight: float = PLAIN_WEIGHT,
    avoid: ArrayLike | None = None,
    heading: str | ArrayLike | None = None,
) -> Route:
    """Find a route. By default it is the cheapest; no route is a result, not an error.

    >>> solve(Grid(walls=[[0, 1], [0, 0]])).cells
    [(0, 0), (1, 0), (1, 1)]

    Args:
        start, goal: Cells; by default the grid's own. With several goals, the search ends at the
            first that it reaches.
        algorithm: auto, bfs, dfs, dfs-on-push, dfs-recursive, iddfs, dijkstra, astar,
            bidirectional, greedy, jps, or a function of your own.
        order: The order in which neighbours are tried, such as "UDLR".
        max_depth: Find a route only if one of at most this many steps exists.
        max_cost: Find a route only if one costs at most this much.
        nearest: Without a route, go to the reachable cell closest to the goal.
        turn_cost: What each change of direction adds.
        progress: Called now and then with the share of the grid searched.
        heuristic: For astar and greedy: "manhattan", "euclidean", "octile", "chebyshev", "zero",
            or an array with an estimate for each cell.
        weight: astar multiplies its estimates by this. With a weight of 2, the route costs at
            most twice as much as the cheapest.
        avoid: Cells that are blocked for this query alone. The start and goals are exempt.
        heading: For turn_cost, the way that the start faces: "U", "D", "L", "R" or an offset.
    """
    # The everyday question skips the checks of options that it does not use.
    if (
        (order is None and max_depth is None and progress is None)
        and (heuristic is None and heading is None)
        and nearest is False
        and turn_cost is NO_TURN_COST
        and weight is PLAIN_WEIGHT
        and type(grid) is Grid
        and type(algorithm) is str
        and algorithm == "auto"
    ):
        limit = None if max_cost is None else cost_limit(max_cost)
        route: Route | None = everyday_route(Route, grid, grid.board, start, goal, limit, avoid)
        if route is not None:
            return route
    options = given_options(
        nearest,
        turn_cost,
        weight,
        order=order,
        max_depth=max_depth,
        max_cost=max_cost,
        heuristic=heuristic,
        avoid=avoid,
        heading=heading,
    )
    method = method_for(algorithm, options)
    if not method.solves:
        raise MazeError(f"{method.name} gives many routes; use trace, or all_paths")
    grid = checked_grid(grid)
    if method.function:
        from mazeway.search.own import search_with

        return search_with(method.function, grid, start, goal, progress=progress, **options).route
    return run_search(grid, start, goal, method, options, progress)


def trace(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    algorithm: str | Callable[..., Any] = "bfs",
    order: Order | None = None,
    max_depth: int | None = None,
    max_cost: float | None = None,
    nearest: bool = False,
    turn_cost: float = NO_TURN_COST,
    progress: Progress | None = None,
    limit: int | None = None,
    *,
    heuristic: str | ArrayLike | None = None,
    weight: float = PLAIN_WEIGHT,
    avoid: ArrayLike | None = None,
    heading: str | ArrayLike | None = None,
    visits_only: bool = False,
) -> Trace:
    """Search as `solve` does, and keep every step.

    >>> trace(Grid(walls=[[0, 0], [0, 0]]), algorithm="bfs").visited.tolist()
    [[0, 0], [1, 0], [0, 1], [1, 1]]

    A search of more than `limit` events (20 million by default) is refused. The extra algorithm
    "all-paths" backtracks through every path, and stops at `limit` (100,000 by default).
    `visits_only` saves memory where only `visited` and `route` are wanted.
    """
    grid, visits_only = checked_grid(grid).copy(), as_flag(visits_only, "visits_only")
    options = given_options(
        nearest,
        turn_cost,
        weight,
        order=order,
        max_depth=max_depth,
        max_cost=max_cost,
        heuristic=heuristic,
        avoid=avoid,
        heading=heading,
    )
    method = method_for(algorithm, options)
    if avoid is not None:
        options["avoid"] = grid.board.cells(grid.numbers(avoid, "avoid"))
    if method.name == "auto" and not method.function:
        can_jump = options.keys() <= {"avoid"} and not needs_for_jps(grid)
        method = ALGORITHMS["jps" if can_jump else "astar"]
    if method.function:
        from mazeway.search.own import search_with

        own = search_with(
            method.function, grid, start, goal, progress=progress, limit=limit, **options
        )
        result = Trace(own.route, own.events(), method.name, own.order)
    elif not method.solves:
        from mazeway.search.paths import trace_all_paths

        result = trace_all_paths(grid, start, goal, options, limit, progress)
    else:
        limit = as_count(MAX_EVENTS if limit is None else limit, option("limit"), 1)
        recorder = Recorder(limit, visits_only)
        try:
            route = run_search(grid, start, goal, method, options, progress, recorder)
        except TraceFullError:
            raise TraceTooLongError(
                f"{method.name} takes more than the limit of {limit:,} events, too many to keep; "
                f"use a smaller map or a nearer goal, or raise {option('limit')}"
            ) from None
        moves = order_of(grid, method, order)
        text = order_text(grid.movement, moves) if moves else None
        result = Trace(route, recorder.events(EVENT_DTYPE), method.name, text)
    options.pop("order", None)
    result.options, result.frontier, result.title = options, method.frontier, method.title
    return result


def method_for(algorithm: Any, options: Options) -> Algorithm:
    """With a heuristic or a weight of the user's choice, `auto` is A*."""
    is_guided = options and not options.keys().isdisjoint(GUIDED)
    is_auto = isinstance(algorithm, str) and algorithm == "auto"
    return algorithm_named("astar" if is_auto and is_guided else algorithm, options)
