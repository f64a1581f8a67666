"""A search that the user wrote: `def mine(start, goal, neighbours)`, with `cost` if it wants.

All that we see of it is its calls of `neighbours`, each of which is a visit, and what it returns.
"""

import inspect
import math
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway import wording
from mazeway.cells import Cell, as_inside
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid, Progress
from mazeway.moves import Order, move_order, order_text
from mazeway.quantities import as_count, checked_progress
from mazeway.results import Route
from mazeway.search.own.answers import as_path, check_path, unrolled
from mazeway.search.own.failures import Failure, OwnSearchError, place
from mazeway.search.own.watchdog import PATIENCE_SECONDS, Stop, supervised
from mazeway.search.question import with_avoided_as_walls

Function = Callable[..., Any]

# A search is taken to be going round in circles after this many visits in a row to cells that it
# has visited before. The part that grows with the cells leaves room for iterative deepening.
IDLE_VISITS, IDLE_VISITS_A_CELL = 5000, 20


@dataclass
class OwnSearch:
    """A finished run of a user's function."""

    route: Route
    order: str
    visits: list[Cell]
    """The cell of each call of `neighbours`."""
    neighbours: Callable[[Cell], list[Cell]]

    def events(self) -> NDArray[np.void]:
        """A cell is discovered when it is first handed out. Its costs are not known, so NaN."""
        route = self.route
        nowhere = (-1,) * len(route.start)
        seen = {route.start}
        rows = [(Event.DISCOVER, *route.start, *nowhere)]
        for cell in self.visits:
            seen.add(cell)
            rows.append((Event.VISIT, *cell, *nowhere))
            for neighbour in self.neighbours(cell):
                if neighbour not in seen:
                    seen.add(neighbour)
                    rows.append((Event.DISCOVER, *neighbour, *cell))
        if route.expanded > len(self.visits):
            rows.append((Event.VISIT, *route.goals[0], *nowhere))
        if route.found:
            rows.append((Event.FOUND, *route.goals[0], *nowhere))
        axes = ("level", "row", "col")[-len(nowhere) :]
        fields = ["kind", *axes, *(f"parent_{axis}" for axis in axes)]
        events = np.zeros(len(rows), EVENT_DTYPE)
        for field, column in zip(fields, np.array(rows, np.int32).T, strict=True):
            events[field] = column
        events["cost"] = np.nan
        return events


def search_with(
    function: Function,
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    order: Order | None = None,
    avoid: ArrayLike | None = None,
    progress: Progress | None = None,
    limit: int | None = None,
    patience: float = PATIENCE_SECONDS,
) -> OwnSearch:
    """Run the function. If it fails, never ends or returns an illegal route, say so in an error.

    `limit` is the most visits to allow, in place of the test for going round in circles.
    """
    name, wants_cost = name_of(function), takes_cost(function)
    first, goals = grid.endpoints(start, goal)
    if len(goals) > 1:
        raise MazeError(f"{name} takes one goal, not {len(goals)}; give one")
    ends = first, goals[0]
    avoided = None if avoid is None else grid.board.cells(grid.numbers(avoid, "avoid"))
    searched = with_avoided_as_walls(grid, avoided, [*ends])
    searched = searched if order is None else searched.replace(order=order)
    limit = None if limit is None else as_count(limit, wording.option("limit"), 1)
    log = VisitLog(name, searched, limit)
    arguments = [*ends, log.neighbours] + [searched.move_cost] * wants_cost
    report = checked_progress(progress)

    def pulse() -> int:
        if report:
            report(len(log.visited) / math.prod(grid.shape))
        return len(log.visits)

    try:
        answer = supervised(name, lambda: unrolled(function(*arguments)), pulse, patience)
    except OwnSearchError:
        if not log.error:
            raise
    if log.error:
        raise log.error
    path = as_path(name, answer, len(first))
    if path:
        check_path(name, path, searched, ends, log.neighbours_of)
    cost = float(sum(searched.move_cost(*step) for step in pairwise(path))) if path else math.inf
    # Our searches count the goal as visited, although they never ask for its neighbours.
    expanded = len(log.visits) + (bool(path) and goals[0] not in log.visited)
    cells = np.array(path, np.int32).reshape(-1, len(first))
    route = Route(bool(path), cells, cost, expanded, grid, first, goals, avoided)
    moves = move_order(grid.movement, searched.order, "UDLR")
    return OwnSearch(route, order_text(grid.movement, moves), log.visits, log.neighbours_of)


class VisitLog:
    """Gives the function its `neighbours`, and notes each call."""

    def __init__(self, name: str, grid: Grid, limit: int | None) -> None:
        self.name, self.shape, self.limit = name, grid.shape, limit
        self.neighbours_of: Callable[[Cell], list[Cell]] = cache(grid.neighbours)
        self.visits: list[Cell] = []
        self.visited: set[Cell] = set()
        self.allowed = limit or IDLE_VISITS
        self.error: OwnSearchError | None = None
        """Why the function was stopped. It stands even if the function swallows the `Stop`."""

    def neighbours(self, cell: Any) -> list[Cell]:
        """The open cells that are one move from this one."""
        cell = as_inside(cell, "the cell given to neighbours", self.shape)
        if len(self.visits) >= self.allowed:
            self.error = self.error or self.never_ends()
            raise Stop
        if cell not in self.visited:
            self.visited.add(cell)
            idle = IDLE_VISITS + IDLE_VISITS_A_CELL * len(self.visited)
            self.allowed = self.limit or len(self.visits) + idle
        self.visits.append(cell)
        return self.neighbours_of(cell).copy()

    def never_ends(self) -> OwnSearchError:
        stopped = f"stopped{place(traceback.walk_stack(None))}, after {len(self.visits):,} visits"
        if self.limit:
            reason = f"{self.name} was {stopped}; raise {wording.option('limit')} to let it go on"
        else:
            [(cell, times)] = Counter(self.visits).most_common(1)
            reason = (
                f"{self.name} seems never to end: it was {stopped}. It visits the same cells again "
                f"and again, {cell} {times:,} times. Keep a set of the cells that it has seen, "
                "and pass over those"
            )
        return OwnSearchError(Failure.NEVER_ENDS, reason)


def name_of(function: Function) -> str:
    return str(getattr(function, "__name__", "your search"))


def takes_cost(function: Function) -> bool:
    """Whether to pass `cost`. A fourth parameter such as `seen=None` is the function's own."""
    try:
        signature = inspect.signature(function)
        fourth = list(signature.parameters.values())[3:4]
        wanted = any(
            each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            and (each.default is each.empty or "cost" in each.name)
            for each in fourth
        )
        signature.bind(*range(3 + wanted))
    except (TypeError, ValueError):
        raise MazeError(
            f"{name_of(function)} must be a function of (start, goal, neighbours), "
            "or of (start, goal, neighbours, cost)"
        ) from None
    return wanted
