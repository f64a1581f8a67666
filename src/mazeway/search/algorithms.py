"""The registry of algorithms: all that the library, the command and the views know about each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from mazeway import wording
from mazeway.errors import MazeError

ORDERED = ("order", "max_depth")
PRICED = ("max_cost", "nearest", "turn_cost", "heading")
GUIDED = ("heuristic", "weight")
HEURISTICS = ("manhattan", "euclidean", "octile", "chebyshev", "zero")


@dataclass(frozen=True, eq=False, repr=False)
class Algorithm:
    """One row of the registry."""

    name: str
    title: str
    frontier: str
    """What holds the cells still to visit: "queue", "stack", "calls", "heap", "heaps" (one for
    each end), or "unknown" for a user's own function."""
    options: tuple[str, ...] = ()
    """The options of `solve` that it honours, besides `avoid`, which all do."""
    order: str | None = None
    """Its default neighbour order, if it has one."""
    solves: bool = True
    """Whether it ends with one route. If not, only `trace` takes it."""
    function: Callable[..., Any] | None = None
    """A user's own search."""


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("auto", "Cheapest route", "heap", PRICED),
        Algorithm("bfs", "Breadth-first search", "queue", ORDERED, "UDLR"),
        Algorithm("dfs", "Depth-first search", "stack", ORDERED, "LRUD"),
        Algorithm("dfs-on-push", "Depth-first search, marking on push", "stack", ORDERED, "LRUD"),
        Algorithm("dfs-recursive", "Recursive depth-first search", "calls", ORDERED, "LRUD"),
        Algorithm("iddfs", "Iterative deepening", "calls", ORDERED, "LRUD"),
        Algorithm("dijkstra", "Dijkstra's algorithm", "heap", PRICED),
        Algorithm("astar", "A* search", "heap", PRICED + GUIDED),
        Algorithm("bidirectional", "Bidirectional Dijkstra", "heaps"),
        Algorithm("greedy", "Greedy best-first search", "heap", ("heuristic",)),
        Algorithm("jps", "Jump point search", "heap"),
        Algorithm("all-paths", "All paths", "calls", ORDERED, "LRUD", solves=False),
    )
}


def algorithm_named(name: Any, options: Iterable[str] = ()) -> Algorithm:
    """Look up a name or wrap a user's function, and refuse any option that it cannot honour."""
    if callable(name):
        own = getattr(name, "__name__", type(name).__name__)
        algorithm = Algorithm(own, f"Your {own}", "unknown", ("order",), "UDLR", function=name)
    elif isinstance(name, str) and name in ALGORITHMS:
        algorithm = ALGORITHMS[name]
    else:
        raise MazeError(f"unknown algorithm {name!r:.60}; choose from {', '.join(ALGORITHMS)}")
    for option in options:
        if option != "avoid" and option not in algorithm.options:
            solvers = [other for other in ALGORITHMS.values() if other.solves]
            able = ", ".join(other.name for other in solvers if option in other.options)
            raise MazeError(
                f"{algorithm.name} cannot honour {wording.option(option)}; "
                f"leave it out, or use one of {able}"
            )
    return algorithm
