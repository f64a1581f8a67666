"""`mazeway convert`."""

from mazeway.cli import status
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import MazeFileOptions
from mazeway.errors import MazeError


def run(maze: MazeOptions, file_options: MazeFileOptions) -> int:
    """Save a map in another format, without searching it.

    A .npz file keeps everything: costs, rules of movement and endpoints.

    Try: mazeway convert example:room --moves 8 -o room.npz
    """
    if file_options.output is None:
        raise MazeError("name the file to write, as in -o maze.npz")
    file_options.check()
    file_options.save(maze.load())
    return status.DONE
