"""What a search returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.events import Event
from mazeway.grid import Grid


@dataclass(slots=True, eq=False, repr=False)
class Route:
    """The result of a search. It is true if it reaches a goal."""

    found: bool
    path: NDArray[np.int32]
    """Every cell from start to goal, a row for each; no rows without a route."""
    cost: float
    """The true cost of the path, whichever algorithm chose it; inf without a route."""
    expanded: int
    """How many cells the search took from its frontier."""
    grid: Grid
    start: Cell
    goals: list[Cell]
    avoided: NDArray[np.integer] | None = None
    """The cells that this query was told to avoid, a row for each."""
    stops: NDArray[np.integer] | None = None
    """For a tour: its stops in the order visited, a row for each."""

    @property
    def cells(self) -> list[Cell]:
        """The path as a list of tuples."""
        return list(zip(*self.path.T.tolist(), strict=True))

    @property
    def steps(self) -> int | None:
        """The number of moves; None without a route."""
        return len(self.path) - 1 if len(self.path) else None

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"{type(self).__name__}(found={self.found}, steps={self.steps}, cost={self.cost:g})"


@dataclass(eq=False, repr=False)
class Trace:
    """A search and every step that it took."""

    route: Route
    """For `all-paths`: the first path."""
    events: NDArray[np.void]
    """One record a step; `mazeway.events` describes the fields."""
    algorithm: str
    """The algorithm that ran. `auto` gives way to the textbook search that it picked."""
    order: str | None = None
    """The neighbour order as text, for the algorithms that have one."""
    paths: list[NDArray[np.int32]] = field(default_factory=list)
    """For `all-paths`: the paths found, one for each FOUND event."""
    truncated: bool = False
    """For `all-paths`: whether the search was cut short by the limit on events."""
    options: dict[str, Any] = field(default_factory=dict)
    """The options that the search was given, such as `max_depth` or `weight`, by keyword."""
    frontier: str = ""
    """What held the cells still to visit, as `Algorithm.frontier` names it."""
    title: str = ""
    """The algorithm's name in words, such as "Breadth-first search"."""

    @property
    def grid(self) -> Grid:
        """The trace's own copy of the grid, as it was when the search ran."""
        return self.route.grid

    @cached_property
    def visited(self) -> NDArray[np.int32]:
        """The cells in the order first visited, a row for each. A goal that was reached is last."""
        is_visit = self.events["kind"] == Event.VISIT
        axes = [
            self.events[axis][is_visit] for axis in ("level", "row", "col")[-len(self.grid.shape) :]
        ]
        _, first = np.unique(np.ravel_multi_index(axes, self.grid.shape), return_index=True)
        cells = np.column_stack(axes)[np.sort(first)]
        if self.frontier == "heaps" and self.route:  # One of its searches sets out from the goal.
            goal = self.route.path[-1]
            cells = np.vstack([cells[(cells != goal).any(axis=1)], goal])
        return cells

    def table(self) -> list[dict[str, Any]]:
        """A dict for each visit: its "cell", its "cost", and the "frontier" after it.

        The frontier lists the next cell to leave first. A search with a heap adds the visit's
        "priority" and the frontier's "priorities", and one with a heuristic its "estimate".
        `bidirectional` adds the visit's "side", and its two heaps apart as "frontiers".
        """
        from mazeway.playback.table import table
        from mazeway.playback.timeline import Timeline

        return table(Timeline(self))

    def __repr__(self) -> str:
        return f"Trace({self.algorithm}, {len(self.events)} events, {self.route!r})"
