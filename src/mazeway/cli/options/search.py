"""The options that say how to search."""

from dataclasses import dataclass
from typing import Annotated, Any

import mazeway
from mazeway.cli.options import values
from mazeway.cli.progress import progress_bar
from mazeway.cli.reports import Summary
from mazeway.cli.signatures import Help, searching
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.moves import move_order, order_text
from mazeway.results import Route, Trace
from mazeway.search.algorithms import ALGORITHMS, algorithm_named
from mazeway.search.routes import MAX_EVENTS, TraceTooLongError


def choosing(help: str, metavar: str, choices: list[str]) -> Help:
    text = f"{help} {', '.join(choices)}."
    return searching(text, metavar, names=["-a", "--algorithm"], completions=choices)


Algorithm = Annotated[str, choosing("One of", "NAME", list(ALGORITHMS))]
Algorithms = Annotated[str, choosing("Any of", "NAME,...", [*ALGORITHMS, "all-paths"])]
Order = Annotated[
    str | None,
    searching("The order in which neighbours are tried, such as UDLR.", "ORDER"),
]
MaxDepth = Annotated[int | None, searching("Take at most this many steps.", "STEPS")]
MaxCost = Annotated[float | None, searching("Search no further than this cost.", "COST")]
Shortest = Annotated[bool, searching("Only the cheapest paths.")]


def one_algorithm(text: str) -> str:
    if len(values.words(text)) > 1:
        raise MazeError("give one algorithm here; `mazeway compare` and `watch` take several")
    name = values.algorithm(text)
    algorithm_named(name)
    return name


def several_algorithms(text: str) -> list[str]:
    """All are checked first, so that a slip in the last does not wait for the others' searches."""
    names = map(values.algorithm, values.words(text) or [text])
    return [name if name == "all-paths" else one_algorithm(name) for name in names]


@dataclass
class SearchOptions:
    order: Order = None
    max_depth: MaxDepth = None
    max_cost: MaxCost = None
    nearest: Annotated[
        bool, searching("Without a route, get as close to the goal as possible.")
    ] = False
    turn_cost: Annotated[float, searching("What each change of direction adds.", "COST")] = 0
    limit: Annotated[int | None, searching("The most events to record of a search.", "N")] = None

    @property
    def bound(self) -> str:
        if self.max_depth is not None:
            return f"--max-depth {self.max_depth}"
        return "" if self.max_cost is None else f"--max-cost {self.max_cost}"

    def keywords(self) -> dict[str, Any]:
        return {
            "order": values.order(self.order),
            "max_depth": self.max_depth,
            "max_cost": self.max_cost,
            "nearest": self.nearest,
            "turn_cost": self.turn_cost,
        }

    def solve(self, grid: Grid, algorithm: str) -> Route:
        if self.limit is not None:
            raise MazeError("--limit bounds a recorded search; add --visited, or leave it out")
        with progress_bar("Searching") as progress:
            return mazeway.solve(grid, algorithm=algorithm, progress=progress, **self.keywords())

    def trace(self, grid: Grid, algorithm: str) -> Trace:
        keywords: dict[str, Any] = self.keywords() | {"algorithm": algorithm, "limit": self.limit}
        try:
            with progress_bar("Searching") as progress:
                return mazeway.trace(grid, progress=progress, **keywords)
        except TraceTooLongError:
            raise MazeError(
                f"{algorithm} takes more than the limit of {self.limit or MAX_EVENTS:,} events, "
                "too many to show; use a smaller map or a nearer goal, or raise --limit"
            ) from None

    def summary(self, grid: Grid, algorithm: str) -> Summary | Trace:
        """For a search that will not be shown: its steps are recorded only if they must be."""
        if algorithm == "all-paths" or self.limit is not None:
            return self.trace(grid, algorithm)
        route = self.solve(grid, algorithm)
        if (default := ALGORITHMS[algorithm].order) is None:
            return Summary(algorithm, None, route)
        moves = move_order(grid.movement, values.order(self.order) or grid.order, default)
        return Summary(algorithm, order_text(grid.movement, moves), route)
