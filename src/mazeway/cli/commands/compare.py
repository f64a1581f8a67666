"""`mazeway compare`."""

import math
from dataclasses import replace
from functools import partial
from typing import Annotated

import numpy as np

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import SearchOptions, choosing
from mazeway.cli.path_count import PathCount, count_briefly
from mazeway.cli.searches import Search, Summary, summaries_of
from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.search.algorithms import ALGORITHMS
from mazeway.search.question import with_avoided_as_walls
from mazeway.views import box_width
from mazeway.views.captions import counted, search_title

USUAL_SEARCHES = "bfs,dfs,dfs-recursive"
PATHS_DRAWN = 20
MOST_CELLS_DRAWN = 1024 * 1024
"""The report has up to 28 boxes, so even a pipe is spared those of a larger map."""


def run(
    maze: MazeOptions,
    algorithm: Annotated[
        str | None, choosing("Show just these: any of", "NAME,...", list(ALGORITHMS))
    ] = None,
    *,
    search: SearchOptions,
    picture: PictureOptions,
    json: Json = False,
) -> int:
    """Compare BFS with both forms of DFS, then show all paths.

    Try: mazeway compare example:corridors
    """
    picture.check()
    searches = search.searches(USUAL_SEARCHES if algorithm is None else algorithm)
    grid = maze.load()
    draws = not json and picture.output is None and can_draw(grid)
    if draws:
        summaries = draw_searches(grid, searches, search.bound)
    else:
        summaries = summaries_of(grid, searches, picture, with_visits=json)
    count_paths = partial(
        count_briefly, order=values.order(search.order), max_depth=search.max_depth
    )
    start, goals = grid.endpoints(nearest=True)
    grid = with_avoided_as_walls(grid, values.cells(search.avoid, "--avoid"), [start, *goals])
    if json:
        paths = count_paths(grid, PATHS_DRAWN)
        counted_paths = {"paths": paths.first, "total": paths.total, "reason": paths.reason}
        console.say_json({"searches": list(map(reports.search_json, summaries))} | counted_paths)
    else:
        if algorithm is None:
            route = replace(summaries[0].route, grid=grid)
            report_paths(route, count_paths(grid, PATHS_DRAWN * draws), draws)
        console.say("\n" * (draws or algorithm is None) + reports.summary_table(summaries))
    return status.of_search(any(summary.route.found for summary in summaries))


def can_draw(grid: Grid) -> bool:
    if math.prod(grid.shape) <= MOST_CELLS_DRAWN:
        return console.can_draw(grid, box_width(grid))
    console.note(f"a map of over {MOST_CELLS_DRAWN:,} cells gets only the summary")
    return False


def draw_searches(grid: Grid, searches: list[Search], bound: str) -> list[Summary]:
    """Nothing is printed until all have run, in case one of them is refused."""
    summaries, parts = [], [console.box("MAP", grid)]
    for search in searches:
        trace = search.trace(grid, visits_only=True)
        summaries.append(search.summary_of(trace, with_visits=False))
        parts += [
            f"\n== {trace.algorithm.upper()}: {search_title(trace)} ==",
            console.box("PATH", trace.route),
            console.box("VISITED", trace),
            f"{reports.outcome(trace.route, bound)}; visited {counted(len(trace.visited), 'cell')}",
        ]
    for part in parts:
        console.say(part)
    return summaries


def report_paths(route: Route, paths: PathCount, draws: bool) -> None:
    if draws:
        console.say("\n== All paths ==")
    for place, path in enumerate(paths.first, 1):
        console.say(console.path_box(route.grid, place, path))
    if paths.total is None:
        console.say(f"Total paths: out of reach ({paths.reason})")
    else:
        is_part = 0 < len(paths.first) < paths.total
        drawn = f" (the first {len(paths.first)} are drawn)" if is_part else ""
        console.say(f"Total paths: {paths.total}{drawn}")
    if draws:
        console.draw("VISITED (every cell reachable from the start)", reachable(route))


def reachable(route: Route) -> Trace:
    """What backtracking through every path would visit, without waiting for it."""
    cells = np.isfinite(mazeway.distances(route.grid, route.start)).nonzero()
    events = np.zeros(len(cells[0]), EVENT_DTYPE)
    events["kind"] = Event.VISIT
    for axis, coordinates in zip(("col", "row", "level"), reversed(cells), strict=False):
        events[axis] = coordinates
    return Trace(route, events, "reachable")
