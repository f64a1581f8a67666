"""`mazeway solve`."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway import wording
from mazeway.cli import console, reports, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import OneAlgorithm, SearchOptions
from mazeway.cli.progress import progress_bar
from mazeway.cli.searches import Search, Summary
from mazeway.cli.signatures import searching, showing
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views import box_width
from mazeway.views.captions import counted, search_title

Waypoints = NDArray[np.int32] | None


@dataclass(eq=False, repr=False)
class Task:
    """The options that ask for another kind of route."""

    stops: Annotated[
        tuple[str, ...],
        searching(
            "Pass through this cell on the way. Repeat for more.",
            "ROW,COL",
            names=["--stop", "--stops"],
        ),
    ] = ()
    in_order: Annotated[bool, searching("Take the stops as given, not in the best order.")] = False
    longest: Annotated[bool, searching("Take the most steps, with no cell twice.")] = False
    max_memory: Annotated[
        str | None, searching("With --longest: the most memory to use, such as 4G.", "SIZE")
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.stops) or self.longest

    def check(self, search: Search, needs_trace: bool) -> None:
        if self.in_order and not self.stops:
            raise MazeError("--in-order is for a tour; give its cells with --stop")
        if self.max_memory is not None and not self.longest:
            raise MazeError("--max-memory is for --longest; add that, or leave it out")
        if self.stops and self.longest:
            raise MazeError("give --stop or --longest, not both")
        if self.is_given:
            task = "--stop" if self.stops else "--longest"
            if search.keywords or search.choice != "auto":
                other = wording.option(next(iter(search.keywords), "algorithm"))
                raise MazeError(f"{task} cannot honour {other}; leave one out")
            if needs_trace:
                raise MazeError(f"{task} has no search to show; draw or save only the route")

    def route(self, grid: Grid, search: Search) -> Route:
        if not self.is_given:
            return search.solve(grid)
        start, goals = grid.endpoints()
        budget = {}
        if self.max_memory is not None:
            budget["max_memory"] = values.size(self.max_memory, "--max-memory")
        with progress_bar("Searching") as progress:
            if self.longest:
                return mazeway.longest_path(grid, start, goals, progress=progress, **budget)
            stops = values.cells(self.stops, "--stop")
            return mazeway.tour(grid, start, stops, goals, self.in_order, progress=progress)


def run(
    maze: MazeOptions,
    algorithm: OneAlgorithm = "auto",
    *,
    search: SearchOptions,
    task: Task,
    visited: Annotated[bool, showing("Also show the cells that were searched.")] = False,
    smooth: Annotated[bool, showing("Also give any-angle waypoints; -o draws them.")] = False,
    picture: PictureOptions,
    json: Json = False,
) -> int:
    """Find one route, by default the cheapest.

    Try: mazeway solve example:room --algorithm bfs --visited
    """
    chosen = search.one_search(algorithm)
    picture.check(waypoints=() if smooth else None)
    task.check(chosen, needs_trace=visited or picture.needs_trace)
    is_traced = (visited or picture.shows_search) and not task.is_given
    grid = maze.load()
    trace = chosen.trace(grid, visits_only=picture.output is None) if is_traced else None
    route = trace.route if trace else task.route(grid, chosen)
    waypoints = mazeway.smooth(grid, route) if smooth else None
    if picture.suffix == ".npz":
        console.note("a .npz file holds the maze and not the route; --json gives that")
    picture.save(grid if picture.suffix == ".npz" else trace or route, waypoints)
    searched = trace if visited else None
    if json:
        summary = chosen.summary_of(searched, with_visits=True) if searched else None
        console.say_json(as_json(route, summary, waypoints))
    else:
        if picture.output is None and console.can_draw(grid, box_width(grid)):
            console.draw("PATH", route)
            if searched:
                console.draw("VISITED", searched)
        describe(route, searched, waypoints, search.bound)
    return status.of_search(route.found)


def describe(route: Route, trace: Trace | None, waypoints: Waypoints, bound: str) -> None:
    if trace:
        console.say(f"{search_title(trace)}: visited {counted(len(trace.visited), 'cell')}")
    console.say(reports.outcome(route, bound))
    if route.steps is None:
        return
    if waypoints is not None:
        length = reports.number(reports.length(waypoints))
        console.say(f"Waypoints, length {length}: {reports.cell_line(waypoints)}")
    if frame := route.grid.source.frame:
        points = in_the_world(route, corners(route.path) if waypoints is None else waypoints)
        length = f"{reports.length(points):.3f}"
        console.say(f"In {frame.unit}, length {length}: {reports.cell_line(points)}")


def as_json(route: Route, search: Summary | None, waypoints: Waypoints) -> dict[str, Any]:
    result = reports.search_json(search) if search else reports.route_json(route)
    if waypoints is not None:
        result["waypoints"] = waypoints
    if route.grid.resolution is not None:
        result["path_xy"] = in_the_world(route, route.path)
        if waypoints is not None:
            result["waypoints_xy"] = in_the_world(route, waypoints)
    return result


def corners(path: NDArray[np.int32]) -> NDArray[np.int32]:
    """The ends of a path, and the cells at which it turns."""
    is_kept = np.ones(len(path), bool)
    is_kept[1:-1] = np.diff(path, n=2, axis=0).any(axis=1)
    return path[is_kept]


def in_the_world(route: Route, cells: NDArray[np.int32]) -> NDArray[np.float64]:
    return route.grid.to_world(cells).round(9)
