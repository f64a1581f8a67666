"""`mazeway solve`."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithm, SearchOptions, one_algorithm
from mazeway.cli.signatures import showing
from mazeway.results import Route, Trace
from mazeway.views import box_width
from mazeway.views.wording import counted, heading

Waypoints = NDArray[np.int32] | None


def run(
    maze: MazeOptions,
    algorithm: Algorithm = "auto",
    *,
    search: SearchOptions,
    visited: Annotated[bool, showing("Also show the cells that were searched.")] = False,
    smooth: Annotated[bool, showing("Also give any-angle waypoints; -o draws them.")] = False,
    picture: PictureOptions,
    json: Json = False,
) -> int:
    """Find one route, by default the cheapest.

    Try: mazeway solve example:room --algorithm bfs --visited
    """
    algorithm = one_algorithm(algorithm)
    picture.check(waypoints=smooth)
    grid = maze.load()
    trace = search.trace(grid, algorithm) if visited or picture.shows_search else None
    route = trace.route if trace else search.solve(grid, algorithm)
    waypoints = mazeway.smooth(grid, route) if smooth else None
    picture.save(trace or route, waypoints)
    searched = trace if visited else None
    if json:
        console.say_json(as_json(route, searched, waypoints))
    else:
        if picture.output is None and console.fits(box_width(grid)):
            console.draw("PATH", route)
            if searched:
                console.draw("VISITED", searched)
        describe(route, searched, waypoints, search.bound)
    return status.of_search(route.found)


def describe(route: Route, trace: Trace | None, waypoints: Waypoints, bound: str) -> None:
    if trace:
        console.say(f"{heading(trace)}: visited {counted(len(trace.visited), 'cell')}")
    console.say(reports.outcome(route, bound))
    if route.steps is None:
        return
    if waypoints is not None:
        length = reports.number(reports.length(waypoints))
        console.say(f"Waypoints, length {length}: {reports.cell_line(waypoints)}")
    if route.grid.resolution is not None:
        points = in_metres(route, corners(route.path) if waypoints is None else waypoints)
        console.say(f"In metres, length {reports.length(points):.3f}: {reports.cell_line(points)}")


def as_json(route: Route, trace: Trace | None, waypoints: Waypoints) -> dict[str, Any]:
    result = reports.trace_json(trace) if trace else reports.route_json(route)
    if waypoints is not None:
        result["waypoints"] = waypoints.tolist()
    if route.grid.resolution is not None:
        result["path_xy"] = in_metres(route, route.path).tolist()
        if waypoints is not None:
            result["waypoints_xy"] = in_metres(route, waypoints).tolist()
    return result


def corners(path: NDArray[np.int32]) -> NDArray[np.int32]:
    """The ends of a path, and the cells at which it turns."""
    is_kept = np.ones(len(path), bool)
    is_kept[1:-1] = np.diff(path, n=2, axis=0).any(axis=1)
    return path[is_kept]


def in_metres(route: Route, cells: NDArray[np.int32]) -> NDArray[np.float64]:
    return route.grid.to_world(cells).round(9)
