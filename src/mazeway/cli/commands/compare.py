"""`mazeway compare`."""

import math
from collections.abc import Sequence

import numpy as np

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.census import Census, take_census
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithms, SearchOptions, several_algorithms
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views import box_width
from mazeway.views.wording import counted, heading

PATHS_DRAWN = 20
MOST_CELLS_DRAWN = 1024 * 1024
"""The report has up to 28 boxes, so even a pipe is spared those of a larger map."""


def run(
    maze: MazeOptions,
    algorithm: Algorithms = "bfs,dfs,dfs-recursive",
    *,
    search: SearchOptions,
    picture: PictureOptions,
    json: Json = False,
) -> int:
    """Compare BFS with both forms of DFS, then show all paths.

    Try: mazeway compare example:corridors
    """
    picture.check()
    names, grid = several_algorithms(algorithm), maze.load()
    draws = not json and picture.output is None and can_draw(grid)
    is_shown = draws or json or picture.output is not None
    traces = [search.trace(grid, name) for name in names if is_shown]
    searches: Sequence[reports.Summary | Trace] = traces or [
        search.summary(grid, name) for name in names
    ]
    picture.save(traces)
    if draws:
        draw_searches(traces, search.bound)
    keeps = PATHS_DRAWN if draws or json else 0
    paths = take_census(grid, keeps, values.order(search.order), search.max_depth)
    if json:
        listed = {"paths": [path.tolist() for path in paths.first]}
        traced = {"searches": [reports.trace_json(trace) for trace in traces]}
        console.say_json(traced | listed | {"total": paths.total, "reason": paths.reason})
    else:
        report_paths(grid, paths)
        if draws:
            console.draw(
                "VISITED (every cell reachable from the start)", reachable(traces[0].route)
            )
        console.say("\n" + reports.summary_table(searches))
    return status.of_search(any(each.route.found for each in searches))


def can_draw(grid: Grid) -> bool:
    if math.prod(grid.shape) <= MOST_CELLS_DRAWN:
        return console.fits(box_width(grid))
    console.note(f"a map of over {MOST_CELLS_DRAWN:,} cells gets only the summary")
    return False


def draw_searches(traces: list[Trace], bound: str) -> None:
    console.draw("MAP", traces[0].grid)
    for trace in traces:
        console.say(f"\n== {trace.algorithm.upper()}: {heading(trace)} ==")
        console.draw("PATH", trace.route)
        console.draw("VISITED", trace)
        visited = counted(len(trace.visited), "cell")
        console.say(f"{reports.outcome(trace.route, bound)}; visited {visited}")
    console.say("\n== All paths ==")


def report_paths(grid: Grid, paths: Census) -> None:
    for place, path in enumerate(paths.first, 1):
        console.say(console.path_box(grid, place, path))
    if paths.total is None:
        console.say(f"Total paths: out of reach ({paths.reason})")
    else:
        is_part = 0 < len(paths.first) < paths.total
        drawn = f" (the first {len(paths.first)} are drawn)" if is_part else ""
        console.say(f"Total paths: {paths.total}{drawn}")


def reachable(route: Route) -> Trace:
    """What backtracking through every path would visit, without waiting for it."""
    rows, cols = np.isfinite(mazeway.distances(route.grid, route.start)).nonzero()
    events = np.zeros(len(rows), EVENT_DTYPE)
    events["kind"], events["row"], events["col"] = Event.VISIT, rows, cols
    return Trace(route, events, "all-paths")
