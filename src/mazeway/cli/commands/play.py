"""`mazeway play`."""

from dataclasses import dataclass, replace
from typing import Annotated

from mazeway.cli import status
from mazeway.cli.options.maze import FILE_HELP, MazeOptions
from mazeway.cli.options.search import algorithms_in
from mazeway.cli.signatures import argument, general
from mazeway.errors import MazeError


@dataclass(kw_only=True)
class OptionalMaze(MazeOptions):
    file: Annotated[str, argument(FILE_HELP, "FILE")] = ""


def run(
    maze: OptionalMaze,
    algorithm: Annotated[
        str | None,
        general(
            "Offer your own functions too, with commas between them.",
            "FILE.py:FUNCTION",
            names=["-a", "--algorithm"],
        ),
    ] = None,
    port: Annotated[int, general("The port on 127.0.0.1; if it is busy, a free one.", "N")] = 8765,
    no_browser: Annotated[bool, general("Only print the address.")] = False,
) -> int:
    """Open the playground in a browser.

    Draw mazes there, and race searches through them. It serves this computer alone, until Ctrl-C.
    """
    from mazeway.playground import serve

    named = [] if algorithm is None else algorithms_in(algorithm)
    functions = [each.function for each in named if each.function]
    if len(functions) < len(named):
        raise MazeError("the page always offers our algorithms; name only your own, as mine.py:bfs")
    is_bare = maze == OptionalMaze()
    grid = None if is_bare else replace(maze, file=maze.file or "example:room").load()
    serve(grid, port=port, open_browser=not no_browser, functions=functions)
    return status.DONE
