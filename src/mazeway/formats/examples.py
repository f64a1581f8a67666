"""The built-in mazes."""

from typing import Any, NamedTuple

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.reading import Options, Reading
from mazeway.grid import Grid


class Example(NamedTuple):
    rows: list[str]
    start: Cell
    goal: Cell
    order: str | None = None


EXAMPLES = {
    "corridors": Example([".#.....", ".#.#.#.", ".....#.", "####.#.", "####..."], (0, 0), (4, 6)),
    # With one order for both, BFS and DFS differ only in using a queue or a stack.
    "room": Example(["#" * 10, *["#........#"] * 8, "#" * 10], (3, 3), (7, 7), "LDRU"),
}


def load_example(address: str, keywords: dict[str, Any]) -> Grid:
    name = address.removeprefix("example:")
    if name not in EXAMPLES:
        known = " or ".join(f"example:{each}" for each in EXAMPLES)
        raise MazeError(f"there is no example {name!r}; choose {known}")
    Options.take(keywords).allow("a built-in example")
    rows, start, goal, order = EXAMPLES[name]
    # A string of U, D, L and R orders only the four straight moves.
    if keywords.get("order") is None and keywords.get("moves") in (None, 4):
        keywords["order"] = order
    walls = np.array([list(row) for row in rows]) == "#"
    return Reading(walls, start=start, goals=[goal]).to_grid(name, (), keywords)
