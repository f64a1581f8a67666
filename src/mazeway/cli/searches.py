"""One search that the command was asked for, and the ways to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

import mazeway
from mazeway.cli.console import printing_aside
from mazeway.cli.options.output import PictureOptions
from mazeway.cli.progress import progress_bar
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.moves import move_order, order_text
from mazeway.results import Route, Trace
from mazeway.search.algorithms import GUIDED, Algorithm

Result = TypeVar("Result")


class Summary(NamedTuple):
    """What a table or JSON needs of a search: far less than its trace."""

    search: "Search"
    algorithm: str
    """What ran: in a trace, `auto` gives way to a textbook search."""
    order: str | None
    route: Route
    visited: NDArray[np.int32] | None = None


@dataclass(eq=False, repr=False)
class Search:
    """An algorithm with its options."""

    algorithm: Algorithm
    keywords: dict[str, Any]
    """The options given, as `trace` takes them."""

    @property
    def choice(self) -> Any:
        """What the library takes as `algorithm`."""
        return self.algorithm.function or self.algorithm.name

    @property
    def guide(self) -> dict[str, Any]:
        """The heuristic and the weight, if given, which tell variants of one algorithm apart."""
        given = {name: self.keywords[name] for name in GUIDED if name in self.keywords}
        return {name: value if np.isscalar(value) else "array" for name, value in given.items()}

    @property
    def label(self) -> str:
        """Such as `astar (octile, weight 2)`, or `bfs (yours)`."""
        parts = ["yours"] if self.algorithm.function else []
        for name, value in self.guide.items():
            parts.append(f"weight {value:g}" if name == "weight" else value)
        return self.algorithm.name + (f" ({', '.join(parts)})" if parts else "")

    def solve(self, grid: Grid) -> Route:
        if "limit" in self.keywords:
            raise MazeError("--limit bounds a recorded search; add --visited, or leave it out")
        return self.run(mazeway.solve, grid)

    def between(self, grid: Grid, start: ArrayLike, goal: ArrayLike) -> Route:
        """One of many queries, so without a progress bar of its own."""
        return mazeway.solve(grid, start, goal, self.choice, **self.keywords)

    def trace(self, grid: Grid, *, visits_only: bool = False) -> Trace:
        return self.run(partial(mazeway.trace, visits_only=visits_only), grid)

    def summary(self, grid: Grid, *, with_visits: bool) -> Summary:
        """For a search that will not be shown: its visits are recorded only if they must be."""
        if with_visits or not self.algorithm.solves or "limit" in self.keywords:
            return self.summary_of(self.trace(grid, visits_only=True), with_visits=with_visits)
        route, order = self.solve(grid), None
        if default := self.algorithm.order:
            moves = move_order(grid.movement, self.keywords.get("order", grid.order), default)
            order = order_text(grid.movement, moves)
        return Summary(self, self.algorithm.name, order, route)

    def summary_of(self, trace: Trace, *, with_visits: bool) -> Summary:
        visited = trace.visited if with_visits else None
        return Summary(self, trace.algorithm, trace.order, trace.route, visited)

    def run(self, call: Callable[..., Result], grid: Grid) -> Result:
        with progress_bar("Searching") as progress, printing_aside():
            return call(grid, algorithm=self.choice, progress=progress, **self.keywords)


def summaries_of(
    grid: Grid, searches: list[Search], picture: PictureOptions, *, with_visits: bool
) -> list[Summary]:
    """Run the searches. Whole traces are kept only if there is a file to save them in."""
    if picture.output is None:
        return [search.summary(grid, with_visits=with_visits) for search in searches]
    traces = [search.trace(grid) for search in searches]
    picture.save(traces)
    pairs = zip(searches, traces, strict=True)
    return [search.summary_of(trace, with_visits=with_visits) for search, trace in pairs]
