"""`mazeway compare`."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithms, SearchOptions, several_algorithms
from mazeway.cli.progress import progress_bar
from mazeway.errors import MazeError
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views import box_width
from mazeway.views.wording import counted, heading

PATHS_DRAWN = 20
PATIENCE_SECONDS = 2
MOST_CELLS_DRAWN = 1024 * 1024
"""The report has up to 28 boxes, so even a pipe is spared those of a larger map."""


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
    paths = find_all_paths(grid, search, keeps=PATHS_DRAWN if draws or json else 0)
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


def report_paths(grid: Grid, paths: AllPaths) -> None:
    for place, path in enumerate(paths.first, 1):
        console.say(console.path_box(grid, place, path))
    if paths.total is None:
        console.say(f"Total paths: out of reach ({paths.reason})")
    else:
        is_part = 0 < len(paths.first) < paths.total
        drawn = f" (the first {len(paths.first)} are drawn)" if is_part else ""
        console.say(f"Total paths: {paths.total}{drawn}")


def find_all_paths(grid: Grid, search: SearchOptions, keeps: int) -> AllPaths:
    """The first `keeps` paths and the total, or as much of that as a few seconds allow."""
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
            is_countable = depth is None and grid.two_way
            listing = (
                mazeway.all_paths(grid, order=order, max_depth=depth, progress=check_time)
                if keeps or not is_countable
                else iter(())
            )
            for path in islice(listing, keeps):
                paths.first.append(path)
                check_time()
            if len(paths.first) == keeps and is_countable:
                paths.total = mazeway.count_paths(grid, progress=check_time)
            else:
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
