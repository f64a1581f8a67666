"""The options that say how to search."""

from dataclasses import dataclass
from typing import Annotated, Any

import mazeway
from mazeway.cli.options import values
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import Help, searching
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.search.algorithms import ALGORITHMS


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


@dataclass
class SearchOptions:
    order: Order = None
    max_depth: MaxDepth = None
    max_cost: MaxCost = None
    nearest: Annotated[
        bool, searching("Without a route, get as close to the goal as possible.")
    ] = False
    turn_cost: Annotated[float, searching("What each change of direction adds.", "COST")] = 0
    limit: Annotated[int | None, searching("The most events to record of a search.", "EVENTS")] = (
        None
    )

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
        with progress_bar("Searching") as progress:
            return mazeway.trace(
                grid, algorithm=algorithm, progress=progress, limit=self.limit, **self.keywords()
            )

    def traces(self, grid: Grid, algorithms: str) -> list[Trace]:
        return [self.trace(grid, name) for name in values.words(algorithms) or [algorithms]]
