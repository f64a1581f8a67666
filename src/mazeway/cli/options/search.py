"""The options that say how to search."""

import re
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any

from mazeway.cli.options import values
from mazeway.cli.searches import Search
from mazeway.cli.signatures import Help, searching
from mazeway.errors import MazeError
from mazeway.search.algorithms import ALGORITHMS, GUIDED, HEURISTICS, Algorithm, algorithm_named

SOLVERS = [name for name, algorithm in ALGORITHMS.items() if algorithm.solves]

TUNING = ("order", "heuristic", "weight")
"""These say how to search, not what to find, so each goes to the algorithms that have it."""


def choosing(help: str, metavar: str, choices: list[str]) -> Help:
    text = f"{help} {', '.join(choices)}; or your own function, as FILE.py:FUNCTION."
    return searching(text, metavar, names=["-a", "--algorithm"], completions=choices)


OneAlgorithm = Annotated[str, choosing("One of", "NAME", SOLVERS)]
Solvers = Annotated[str, choosing("Any of", "NAME,...", SOLVERS)]
Algorithms = Annotated[str, choosing("Any of", "NAME,...", list(ALGORITHMS))]
Order = Annotated[
    str | None,
    searching("The order in which neighbours are tried, such as UDLR.", "ORDER"),
]
MaxDepth = Annotated[int | None, searching("Take at most this many steps.", "STEPS")]
MaxCost = Annotated[float | None, searching("Search no further than this cost.", "COST")]
Avoid = Annotated[tuple[str, ...], searching("Keep off this cell. Repeat for more.", "ROW,COL")]
Shortest = Annotated[bool, searching("Only the cheapest paths.")]
Threads = Annotated[int | None, searching("How many threads; by default one for each core.", "N")]


def algorithms_in(text: str) -> list[Algorithm]:
    """All are looked up before any runs, so that a misspelt name is reported at once."""
    found = []
    for piece in map(str.strip, text.split(",")):
        if re.search(r"\.py(:[^:\\/]*)?$", piece, re.IGNORECASE):
            from mazeway.cli.options.functions import load_function

            found.append(algorithm_named(load_function(piece)))
        else:
            found += [algorithm_named(values.algorithm(word)) for word in values.words(piece)]
    return found or [algorithm_named(text)]


@dataclass(eq=False, repr=False)
class GuideOptions:
    """How A* and greedy search are led to the goal."""

    heuristic: Annotated[
        str | None,
        searching(
            f"For astar and greedy: {', '.join(HEURISTICS)}, or a .npy file of estimates.",
            "NAME",
            completions=HEURISTICS,
        ),
    ] = None
    weight: Annotated[
        str | None, searching("For astar: multiply the heuristic by this number.", "W")
    ] = None

    def choices(self) -> dict[str, list[Any]]:
        """The values given for each keyword of `solve`. Several make variants to compare."""
        heuristics = [] if self.heuristic is None else self.heuristic.split(",")
        form = "a number such as 1.5, or several with commas"
        weights = [] if self.weight is None else values.numbers(self.weight, "--weight", form)
        return {"heuristic": list(map(values.heuristic, heuristics)), "weight": weights}

    def searches(self, names: str) -> list[Search]:
        """One for each algorithm, and for each heuristic and weight that it can take."""
        algorithms = algorithms_in(names)
        choices = {name: given for name, given in self.choices().items() if given}
        # An option that no algorithm has goes to all of them, so that it is refused.
        shared = {name for name in TUNING if any(name in each.options for each in algorithms)}
        searches = []
        for algorithm in algorithms:
            own = [name for name in choices if name in algorithm.options or name not in shared]
            if algorithm.name == "auto" and set(own) & set(GUIDED):  # as in the library
                algorithm = ALGORITHMS["astar"]
            algorithm_named(algorithm.function or algorithm.name, set(own) - {"limit"})
            for chosen in product(*(choices[name] for name in own)):
                searches.append(Search(algorithm, dict(zip(own, chosen, strict=True))))
        return searches

    def solvers(self, names: str) -> list[Search]:
        """Searches that each end with one route."""
        searches = self.searches(names)
        for algorithm in (search.algorithm for search in searches):
            if not algorithm.solves:
                raise MazeError(
                    f"{algorithm.name} gives many routes; use `mazeway paths` or `mazeway watch`"
                )
        return searches

    def one_search(self, name: str) -> Search:
        first, *others = self.solvers(name)
        if others:
            raise MazeError(
                "give one algorithm, heuristic and weight here; "
                "`mazeway compare` and `watch` take several"
            )
        return first


@dataclass(eq=False, repr=False)
class SearchOptions(GuideOptions):
    """The other keywords of `solve` and `trace`."""

    order: Order = None
    max_depth: MaxDepth = None
    max_cost: MaxCost = None
    avoid: Avoid = ()
    nearest: Annotated[
        bool, searching("Without a route, get as close to the goal as possible.")
    ] = False
    turn_cost: Annotated[float, searching("What each change of direction adds.", "COST")] = 0
    heading: Annotated[
        str | None,
        searching(
            "With --turn-cost: the way the agent faces at first: U, D, L, R or an offset.", "WAY"
        ),
    ] = None
    limit: Annotated[int | None, searching("Record at most this many events of a search.", "N")] = (
        None
    )

    @property
    def bound(self) -> str:
        if self.max_depth is not None:
            return f"--max-depth {self.max_depth}"
        return "" if self.max_cost is None else f"--max-cost {self.max_cost}"

    def choices(self) -> dict[str, list[Any]]:
        given = {
            "order": values.order(self.order),
            "max_depth": self.max_depth,
            "max_cost": self.max_cost,
            "avoid": values.cells(self.avoid, "--avoid") or None,
            "nearest": self.nearest or None,
            "turn_cost": self.turn_cost or None,
            "heading": values.heading(self.heading),
            "limit": self.limit,
        }
        single = {name: [value] for name, value in given.items() if value is not None}
        return super().choices() | single
