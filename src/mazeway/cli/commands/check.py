"""`mazeway check`."""

from typing import Annotated

import mazeway
from mazeway import views
from mazeway.checker.promises import PROMISES
from mazeway.cli import console, reports, status
from mazeway.cli.options.functions import load_function
from mazeway.cli.options.output import Json, MazeFileOptions, saving
from mazeway.cli.signatures import argument, general
from mazeway.search.own.failures import OwnSearchError

KEYS = ("passed", "reason", "failure", "mazes", "path")


def run(
    function: Annotated[str, argument("Your search, as FILE.py:FUNCTION.", "FILE")],
    promise: Annotated[
        str,
        general(
            "The route to expect: any, shortest (in steps) or cheapest (with costs).",
            "KIND",
            completions=list(PROMISES),
        ),
    ] = "shortest",
    seed: Annotated[int, general("Another seed gives other mazes.", "N")] = 0,
    output: Annotated[
        str | None, saving("Save the maze on which it fails, as .npz, .png or .svg.")
    ] = None,
    json: Json = False,
) -> int:
    """Test your own search on hundreds of mazes.

    It is a function of (start, goal, neighbours) that returns the cells from the start to the
    goal, or None. The exit status is 1 if it fails.

    Try: mazeway check mine.py:bfs
    """
    saved = MazeFileOptions(output)
    saved.check()
    try:
        report = mazeway.check(load_function(function), promise.lower(), seed)
    except OwnSearchError as error:  # a file that does not run has failed too
        report = mazeway.Report(False, str(error), 0, error.failure.value)
    grid = report.grid
    if json:
        maze = None if grid is None else reports.maze_json(grid) | {"costs": grid.costs}
        console.say_json({key: getattr(report, key) for key in KEYS} | {"maze": maze})
    else:
        style = views.stdout_style()
        console.say(report.text(color=style.color, ascii=style.ascii))
    if grid is not None:
        saved.save(grid)
    return status.DONE if report else status.FAILED
