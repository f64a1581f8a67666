"""What one saved page shows: mazes, and the searches that ran on them."""

import math
from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.events import Event
from mazeway.formats.page import page_stamp
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.captions import race_titles, search_title
from mazeway.views.replay.flat_map import FlatMap
from mazeway.views.replay.page import render_page
from mazeway.views.replay.searches import describe_trace, walk

MAX_SEARCHES = 4
MAX_EVENTS = 12_000_000
MAX_CELLS = 4096 * 4096


class Replay:
    """Up to four searches, side by side. The page stores their grids, which load back whole."""

    def __init__(self, title: str = "") -> None:
        self.title = title
        self.terrain: dict[str, Any] | None = None
        """The ground that all the searches met, if that is not the maze as it is drawn."""
        self.extras: dict[str, Any] | None = None
        """Settings to store with the grid."""
        self._grids: list[Grid] = []
        self._searches: list[dict[str, Any]] = []
        self._traces: list[Trace] = []
        self._shows = "map"
        self._events = self._visits = 0

    @property
    def steps_a_visit(self) -> float:
        return self._events / max(1, self._visits)

    def add(self, shown: Grid | Route | Trace, maze: Grid | None = None, **notes: Any) -> None:
        """`maze` is drawn in place of the grid that was searched. `notes` go to the player."""
        if len(self._searches) == MAX_SEARCHES:
            raise MazeError(
                f"a page races at most {MAX_SEARCHES} searches: save the others in another file"
            )
        if isinstance(shown, Grid):
            self._searches.append(self._place(shown, shown))
            return
        trace = shown if isinstance(shown, Trace) else walk(shown)
        self._shows = "search" if trace is shown else "route"
        self._count(trace)
        self._traces.append(trace)
        maze = maze or _with_endpoints(trace.route)
        place = self._place(maze, trace.route)
        self._searches.append({**place, **describe_trace(trace, maze), **notes})

    def page(self, labels: str, heat: bool, speed: float | None) -> str:
        """`speed` is in steps a second."""
        titles = race_titles(self._traces)
        for search, trace, title in zip(self._searches, self._traces, titles, strict=False):
            search["variant"] = title.removeprefix(search_title(trace)).lstrip(", ")
        opening = {
            "mazes": [FlatMap(grid).unfolded() for grid in self._grids],
            "searches": self._searches,
            "terrain": self.terrain,
            "shows": self._shows,
            "display": {"labels": labels, "heat": heat, "speed": speed},
        }
        stamps = "\n".join(page_stamp(grid, self.extras) for grid in self._grids)
        return render_page(self.title, opening, stamps=stamps)

    def _count(self, trace: Trace) -> None:
        self._events += len(trace.events)
        self._visits += int(np.count_nonzero(trace.events["kind"] == Event.VISIT))
        if self._events > MAX_EVENTS:
            raise MazeError(
                f"a page replays at most {MAX_EVENTS:,} events, and this has {self._events:,}: "
                "save a .png or .gif, or trace a shorter search"
            )

    def _place(self, grid: Grid, ends: Grid | Route) -> dict[str, Any]:
        """Which of the page's mazes a search is on, and where it starts and ends there."""
        if math.prod(grid.shape) > MAX_CELLS:
            raise MazeError(
                f"a page shows at most {MAX_CELLS:,} cells, and this map is "
                f"{' by '.join(map(str, grid.shape))}: save a .png instead"
            )
        if self._grids and _layout(grid) != _layout(self._grids[0]):
            raise MazeError(
                "searches race only on maps of one size and cell shape: save them in separate files"
            )
        same = [index for index, other in enumerate(self._grids) if other.equals(grid)]
        if not same:
            self._grids.append(grid)
        self.title = self.title or grid.source.name
        numbers = FlatMap(grid).numbers
        start = ends.start and int(numbers(ends.start)[0])
        return {
            "maze": same[0] if same else len(self._grids) - 1,
            "ends": {"start": start, "goals": numbers(ends.goals).tolist()},
        }


def _layout(grid: Grid) -> tuple[tuple[int, ...], bool]:
    return grid.shape, grid.moves == "hex"


def _with_endpoints(route: Route) -> Grid:
    """The route's grid, such that a search of it asks the question that the route answers."""
    try:
        if route.grid.endpoints(nearest=True) == (route.start, route.goals):
            return route.grid
    except MazeError:
        pass  # It has no endpoints of its own.
    return route.grid.replace(start=route.start, goal=route.goals)
