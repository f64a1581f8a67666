"""`mazeway play`."""

from dataclasses import dataclass, replace
from typing import Annotated

from mazeway.cli import status
from mazeway.cli.options.maze import FILE_HELP, MazeOptions
from mazeway.cli.signatures import argument, general


@dataclass(kw_only=True)
class OptionalMaze(MazeOptions):
    file: Annotated[str, argument(FILE_HELP, "FILE")] = ""


def run(
    maze: OptionalMaze,
    port: Annotated[int, general("The port on 127.0.0.1; if it is busy, a free one.", "N")] = 8765,
    no_browser: Annotated[bool, general("Only print the address.")] = False,
) -> int:
    """Open the playground in a browser.

    Draw mazes there, and race searches through them. It serves this computer alone, until Ctrl-C.
    """
    from mazeway.playground import serve

    is_bare = maze == OptionalMaze()
    grid = None if is_bare else replace(maze, file=maze.file or "example:room").load()
    serve(grid, port=port, open_browser=not no_browser)
    return status.DONE
