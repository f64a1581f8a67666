"""`mazeway watch`."""

import sys

from mazeway.cli import console, reports, status
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json, PictureOptions
from mazeway.cli.options.search import Algorithms, SearchOptions, several_algorithms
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
    picture.check(plays=not json)
    names, grid = several_algorithms(algorithm), maze.load()
    traces = [search.trace(grid, name) for name in names]
    picture.save(traces)
    if json:
        console.say_json({"searches": [reports.trace_json(trace) for trace in traces]})
    elif picture.output is not None:
        console.say(reports.summary_table(traces))
    else:
        with console.guarding(sys.stdout):
            watch(traces, picture.speed)
    return status.of_search(any(trace.route.found for trace in traces))
