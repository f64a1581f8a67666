"""`mazeway play`."""

from dataclasses import dataclass, replace
from typing import Annotated

from typer import Argument

from mazeway.cli.options.maze import FILE_HELP, MazeOptions
from mazeway.cli.options.panels import general


@dataclass(kw_only=True)
class OptionalMaze(MazeOptions):
    file: Annotated[str, Argument(metavar="FILE", help=FILE_HELP, show_default=False)] = ""


def run(
    maze: OptionalMaze,
    port: Annotated[
        int, general("The port on 127.0.0.1; if it is busy, a free one.", metavar="N")
    ] = 8765,
    browser: Annotated[bool, general("Open the page, or only print its address.")] = True,
) -> None:
    """Open the playground in a browser: draw mazes, and race searches through them.

    It serves this computer alone, until Ctrl-C.
    """
    from mazeway.playground import serve

    is_bare = maze == OptionalMaze()
    grid = None if is_bare else replace(maze, file=maze.file or "example:room").load()
    serve(grid, port=port, open_browser=browser)
