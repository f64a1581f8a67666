"""`mazeway compare`."""

import time
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithms, SearchOptions
from mazeway.cli.progress import progress_bar
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views import box_width
from mazeway.views.wording import counted, heading

PATHS_DRAWN = 20
PATIENCE_SECONDS = 2


@dataclass
class AllPaths:
    first: list[NDArray[np.int32]] = field(default_factory=list)
    total: int | None = None
    reason: str | None = None
    """Why there is no total."""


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
    grid = maze.load()
    traces = search.traces(grid, algorithm)
    picture.save(traces)
    if json:
        paths = find_all_paths(grid, search)
        listed = {"paths": [path.tolist() for path in paths.first]}
        searches = {"searches": [reports.trace_json(trace) for trace in traces]}
        console.say_json(searches | listed | {"total": paths.total, "reason": paths.reason})
    else:
        draws = picture.output is None and console.fits(box_width(grid))
        if draws:
            draw_searches(traces, search.bound)
        report_paths(traces[0].route, find_all_paths(grid, search), draws)
        console.say("\n" + reports.summary_table(traces))
    return status.DONE if any(trace.route.found for trace in traces) else status.NO_ROUTE


def draw_searches(traces: list[Trace], bound: str) -> None:
    console.draw("MAP", traces[0].grid)
    for trace in traces:
        console.say(f"\n== {trace.algorithm.upper()}: {heading(trace)} ==")
        console.draw("PATH", trace.route)
        console.draw("VISITED", trace)
        visited = counted(len(trace.visited), "cell")
        console.say(f"{reports.outcome(trace.route, bound)}; visited {visited}")
    console.say("\n== All paths ==")


def report_paths(route: Route, paths: AllPaths, draws: bool) -> None:
    for place, path in enumerate(paths.first if draws else [], 1):
        console.say(console.path_box(route.grid, place, path))
    if paths.total is None:
        console.say(f"Total paths: out of reach ({paths.reason})")
    else:
        is_part = draws and paths.total > len(paths.first)
        drawn = f" (the first {len(paths.first)} are drawn)" if is_part else ""
        console.say(f"Total paths: {paths.total}{drawn}")
    if draws:
        console.draw("VISITED (every cell reachable from the start)", reachable(route))


def find_all_paths(grid: Grid, search: SearchOptions) -> AllPaths:
    """The first paths and the total, or as much of that as a few seconds allow."""
    paths = AllPaths()
    began = time.monotonic()
    with progress_bar("Counting paths") as progress:

        def check_time(_share: float = 0) -> None:
            spent = (time.monotonic() - began) / PATIENCE_SECONDS
            if spent > 1:
                raise MazeError(f"not done in {PATIENCE_SECONDS} s; `mazeway count` keeps trying")
            if progress:
                progress(spent)

        try:
            order, depth = values.order(search.order), search.max_depth
            listing = mazeway.all_paths(grid, order=order, max_depth=depth, progress=check_time)
            for path in islice(listing, PATHS_DRAWN):
                paths.first.append(path)
                check_time()
            if len(paths.first) == PATHS_DRAWN and depth is None and grid.two_way:
                paths.total = mazeway.count_paths(grid, progress=check_time)
            else:  # only listing knows of a depth limit and one-way moves
                total = len(paths.first)
                for _ in listing:
                    total += 1
                    check_time()
                paths.total = total
        except MazeError as error:
            paths.reason = str(error)
    return paths


def reachable(route: Route) -> Trace:
    """What backtracking through every path would visit, without waiting for it."""
    rows, cols = np.isfinite(mazeway.distances(route.grid, route.start)).nonzero()
    events = np.zeros(len(rows), EVENT_DTYPE)
    events["kind"], events["row"], events["col"] = Event.VISIT, rows, cols
    return Trace(route, events, "all-paths")
