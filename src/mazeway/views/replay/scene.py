"""What the player shows, as JSON: mazes, and the searches that ran on them."""

from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.replay.packing import pack
from mazeway.views.replay.recording import describe_events

MAX_SEARCHES = 4
MAX_EVENTS = 12_000_000
MAX_CELLS = 4096 * 4096


class Scene:
    """Up to four searches, side by side."""

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.mazes: list[dict[str, Any]] = []
        self.searches: list[dict[str, Any]] = []
        self._events = 0

    def add(self, x: Grid | Route | Trace, **details: Any) -> None:
        """`details` go to the player with the search."""
        if len(self.searches) == MAX_SEARCHES:
            raise MazeError(f"a page races at most {MAX_SEARCHES} searches: save the rest apart")
        if isinstance(x, Grid):
            self.searches.append({"maze": self._place(x, x), **details})
            return
        trace = x if isinstance(x, Trace) else _walk(x)
        self._count(trace)
        maze = self._place(trace.grid, trace.route)
        self.searches.append({"maze": maze, **describe_trace(trace), **details})

    def _count(self, trace: Trace) -> None:
        self._events += len(trace.events)
        if self._events > MAX_EVENTS:
            raise MazeError(
                f"a page replays at most {MAX_EVENTS:,} events, and this has {self._events:,}: "
                "save a .png or .gif, or trace a shorter search"
            )

    def _place(self, grid: Grid, ends: Grid | Route) -> int:
        """The index of the grid among the mazes. Searches of the same maze share it."""
        rows, cols = grid.shape
        if rows * cols > MAX_CELLS:
            raise MazeError(
                f"a page shows at most {MAX_CELLS:,} cells, and this map is {rows} by {cols}: "
                "save a .png instead"
            )
        maze = {**describe_grid(grid, rounded=True), "start": ends.start, "goals": ends.goals}
        if self.mazes and _layout(maze) != _layout(self.mazes[0]):
            raise MazeError(
                "searches race only on maps of one size and cell shape: save them apart"
            )
        if maze not in self.mazes:
            self.mazes.append(maze)
        self.title = self.title or grid.source.name
        return self.mazes.index(maze)


def _layout(maze: dict[str, Any]) -> tuple[int, int, bool]:
    return maze["rows"], maze["cols"], maze["moves"] == "hex"


def describe_grid(grid: Grid, rounded: bool = False) -> dict[str, Any]:
    """With `rounded`, costs have only the digits that are shown, and take far less room."""
    layers: dict[str, Any] = {"walls": grid.walls}
    if grid.exits is not None:
        layers["exits"] = grid.exits
    if (costs := grid.costs) is not None:
        costs[grid.walls] = 1
        layers["costs"] = np.where(costs < 0.1, costs, costs.round(2)) if rounded else costs
    return {
        "rows": grid.shape[0],
        "cols": grid.shape[1],
        "layers": pack(layers, tabled=["costs"]),
        "start": grid.start,
        "goals": grid.goals,
        "moves": grid.moves,
        "corners": grid.corners,
        "diagonal_cost": grid.diagonal_cost,
        "wrap": grid.wrap,
        "portals": grid.portals,
    }


def describe_trace(trace: Trace) -> dict[str, Any]:
    route, cols = trace.route, trace.grid.shape[1]
    cells = route.path[:, 0] * cols + route.path[:, 1]
    return {
        "algorithm": trace.algorithm,
        "order": trace.order,
        "truncated": trace.truncated,
        "events": describe_events(trace.events, cols),
        "route": {
            "found": route.found,
            "steps": route.steps,
            "cost": route.cost if len(cells) else None,
            "path": pack({"moves": np.diff(cells, prepend=0)}),
        },
    }


def _walk(route: Route) -> Trace:
    """A route as a search that visits its cells in turn."""
    events = np.zeros(len(route.path), EVENT_DTYPE)
    events["kind"] = Event.VISIT
    events["row"], events["col"] = route.path.T
    events["parent_row"], events["parent_col"] = np.vstack([(-1, -1), route.path])[:-1].T
    events["cost"] = np.arange(len(events))
    return Trace(route, events, "route")
