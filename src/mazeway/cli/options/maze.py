"""The options that say which grid to work on: the file, how to read it, and how to move in it."""

import io
import sys
from dataclasses import dataclass, replace
from typing import Annotated, Any

from mazeway import formats, wording
from mazeway.cells import Cell
from mazeway.cli import console
from mazeway.cli.options import values
from mazeway.cli.signatures import argument, moving, placing, reading
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.moves import DIAGONAL

FILE_HELP = (
    "A text maze, picture, array, Moving AI, ROS or Tiled map; "
    "- for standard input; or example:corridors or example:room."
)


@dataclass(kw_only=True)
class MapOptions:
    file: Annotated[str, argument(FILE_HELP, "FILE")]
    moves: Annotated[
        str | None,
        moving("4 (the default), 8, hex, knight, or offsets such as 0,1:1,0.", "MOVES"),
    ] = None
    corners: Annotated[
        str | None,
        moving("Whether diagonals cut corners: never (the default), one, always.", "RULE"),
    ] = None
    diagonal_cost: Annotated[
        float | None, moving("The length of a diagonal, 1 to 2; by default 1.414.", "COST")
    ] = None
    wrap: Annotated[bool, moving("Join opposite edges.")] = False
    portals: Annotated[
        tuple[str, ...],
        moving(
            "A one-way link such as 0,0:4,6:1. Repeat for more.",
            "FROM:TO:COST",
            names=["--portal", "--portals"],
        ),
    ] = ()
    inflate: Annotated[
        float | None,
        moving("The agent's radius, in cells, or metres on a ROS map.", "RADIUS"),
    ] = None
    soft_cost: Annotated[
        float | None, moving("An extra cost near walls, fading with distance.", "COST")
    ] = None
    wall_chars: Annotated[
        str | None,
        reading("The characters that are walls; or values such as -1,255; or a colour.", "CHARS"),
    ] = None
    free_chars: Annotated[
        str | None, reading("Likewise what is open. On a ROS map: unknown.", "CHARS")
    ] = None
    as_costs: Annotated[bool, reading("Read numbers as entry costs.")] = False
    layer: Annotated[
        str | None, reading("The Tiled layers or tile properties that mark walls.", "NAME")
    ] = None
    cell_size: Annotated[
        float | None, reading("The width of a cell, in pixels or characters.", "WIDTH")
    ] = None

    def read(self, **endpoints: Any) -> Grid:
        """The grid in the file. The reader's choices go to standard error, in one line."""
        keywords = endpoints | {
            "moves": None if self.moves is None else values.moves(self.moves),
            "corners": self.corners,
            "diagonal_cost": self.diagonal_cost,
            "wrap": self.wrap or None,
            "portals": [values.portal(text) for text in self.portals] or None,
            "wall_chars": self.wall_chars,
            "free_chars": self.free_chars,
            "as_costs": self.as_costs or None,
            "layer": self.layer,
            "cell_size": self.cell_size,
        }
        given = {name: value for name, value in keywords.items() if value is not None}
        with wording.using(wording.CommandWording()):
            grid = read_input(given) if self.file == "-" else formats.load(self.file, **given)
        if grid.source.notes:
            console.note(f"read {grid.source.name}: {'; '.join(grid.source.notes)}")
        has_diagonals = grid.moves != "hex" and set(DIAGONAL) & set(grid.movement.offsets)
        if given.keys() & {"corners", "diagonal_cost"} and not has_diagonals:
            raise MazeError("--corners and --diagonal-cost need diagonal moves; add --moves 8")
        if self.inflate is None and self.soft_cost is None:
            return grid
        return grid.inflate(self.inflate or 0, self.soft_cost or 0)


@dataclass(kw_only=True)
class Endpoints:
    start: Annotated[
        str | None, placing("Where to start; by default the file's start.", "ROW,COL")
    ] = None
    goal: Annotated[
        tuple[str, ...], placing("Where to go. Repeat for several goals.", "ROW,COL")
    ] = ()
    start_xy: Annotated[str | None, placing("On a ROS map: the start, in metres.", "X,Y")] = None
    goal_xy: Annotated[tuple[str, ...], placing("On a ROS map: a goal, in metres.", "X,Y")] = ()


@dataclass(kw_only=True)
class MazeOptions(MapOptions, Endpoints):
    """A map, and where to go in it."""

    def load(self) -> Grid:
        """The grid, with the chosen endpoints as its own."""
        if self.start is not None and self.start_xy is not None:
            raise MazeError("give --start or --start-xy, not both")
        start = None if self.start is None else values.cell(self.start, "--start")
        goals = [values.cell(text, "--goal") for text in self.goal]
        grid = self.read(start=start, goal=goals or None)
        if self.start_xy is not None:
            grid = grid.replace(start=cell_at(grid, self.start_xy, "--start-xy"))
        if self.goal_xy:
            goals += [cell_at(grid, text, "--goal-xy") for text in self.goal_xy]
            grid = grid.replace(goal=goals)
        return grid


def cell_at(grid: Grid, text: str, option: str) -> Cell:
    """The cell that holds a point typed in metres."""
    if grid.resolution is None:
        raise MazeError(f"{option} needs a ROS map; here, use {option.removesuffix('-xy')} ROW,COL")
    return grid.to_cell(*values.point(text, option))


def read_input(keywords: dict[str, Any]) -> Grid:
    data = io.BytesIO()
    while sys.stdin and data.write(sys.stdin.buffer.read(2**20)):
        if data.tell() > formats.MAX_BYTES:
            raise MazeError(f"standard input is past the limit of {formats.MAX_BYTES >> 30} GiB")
    grid = formats.read(data.getvalue(), "standard input", **keywords)
    # A file that the shell redirected in is an input too, and must not be saved over.
    grid.source = replace(grid.source, files=("/dev/stdin",))
    return grid
