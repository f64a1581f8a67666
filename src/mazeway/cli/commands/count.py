"""`mazeway count`."""

from typing import Annotated

import mazeway
from mazeway.cli import console, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json
from mazeway.cli.options.search import Shortest
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import searching
from mazeway.errors import MazeError
from mazeway.search.counting import MAX_MEMORY, OutOfReachError


def run(
    maze: MazeOptions,
    shortest: Shortest = False,
    max_memory: Annotated[
        str, searching("Refuse a count that needs more memory than this.", "SIZE")
    ] = f"{MAX_MEMORY / 2**30:g}G",
    json: Json = False,
) -> int:
    """Count the paths exactly, without listing them.

    Try: mazeway count example:room
    """
    budget = values.size(max_memory, "--max-memory")
    grid = maze.load()
    try:
        with progress_bar("Counting paths") as progress:
            count = mazeway.count_paths(
                grid, shortest=shortest, max_memory=budget, progress=progress
            )
    except OutOfReachError as error:
        instead = "" if shortest else " (--shortest, or `mazeway paths --limit 5`)"
        raise MazeError(f"{error}{instead}") from None
    if json:
        console.say_json({"count": count})
    else:
        console.say(str(count))
    return status.of_search(count)
