"""The algorithms by name."""

from dataclasses import dataclass
from typing import Any

from mazeway.errors import MazeError

ORDERED = ("order", "max_depth")
PRICED = ("max_cost", "nearest", "turn_cost")


@dataclass(frozen=True)
class Algorithm:
    summary: str
    frontier: str
    """What holds the cells still to visit: "queue", "stack", "calls" or "heap"."""
    options: tuple[str, ...] = ()
    """The options of `solve` that it honours."""
    order: str | None = None
    """Its default neighbour order, if it has one."""


ALGORITHMS = {
    "auto": Algorithm("cheapest route, by the fastest exact method", "heap", PRICED),
    "bfs": Algorithm("fewest steps; a queue", "queue", ORDERED, "UDLR"),
    "dfs": Algorithm("some route; a stack", "stack", ORDERED, "LRUD"),
    "dfs-recursive": Algorithm("some route; recursive order", "calls", ORDERED, "LRUD"),
    "iddfs": Algorithm("fewest steps, by deepening a recursive search", "calls", ORDERED, "LRUD"),
    "dijkstra": Algorithm("cheapest route; cheapest cell first", "heap", PRICED),
    "astar": Algorithm("cheapest route; guided by an estimate", "heap", PRICED),
    "bidirectional": Algorithm("cheapest route; Dijkstra from both ends", "heap"),
    "greedy": Algorithm("some route; closest to the goal first", "heap"),
    "jps": Algorithm("cheapest route; jumps over open ground, 8-way", "heap"),
}


def algorithm_named(name: Any, **options_given: bool) -> Algorithm:
    """Look up an algorithm, and refuse any given option that it cannot honour."""
    if not isinstance(name, str) or name not in ALGORITHMS:
        raise MazeError(f"unknown algorithm {name!r:.60}; choose from {', '.join(ALGORITHMS)}")
    for option, is_given in options_given.items():
        if is_given and option not in ALGORITHMS[name].options:
            able = ", ".join(key for key, other in ALGORITHMS.items() if option in other.options)
            raise MazeError(f"{name} cannot honour {option}; leave it out, or use one of {able}")
    return ALGORITHMS[name]
