"""`mazeway watch`."""

import sys
from dataclasses import replace

from mazeway.cli import console, reports, status
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithms, SearchOptions
from mazeway.cli.searches import summaries_of
from mazeway.views.terminal import watch


def run(
    maze: MazeOptions,
    algorithm: Algorithms = "bfs",
    *,
    search: SearchOptions,
    picture: PictureOptions,
    json: Json = False,
) -> int:
    """Animate searches in the terminal, side by side.

    Space pauses, the arrows step, + and - change the speed, and q quits.

    Try: mazeway watch example:room --algorithm bfs,dfs
    """
    plays = not json and picture.output is None
    (replace(picture, speed=None) if plays else picture).check()
    searches, grid = search.searches(algorithm), maze.load()
    if plays:
        traces = [each.trace(grid) for each in searches]
        with console.guarding(sys.stdout):
            watch(traces, picture.speed)
        return status.of_search(any(trace.route.found for trace in traces))
    summaries = summaries_of(grid, searches, picture, with_visits=json)
    if json:
        console.say_json({"searches": list(map(reports.search_json, summaries))})
    else:
        console.say(reports.summary_table(summaries))
    return status.of_search(any(summary.route.found for summary in summaries))
