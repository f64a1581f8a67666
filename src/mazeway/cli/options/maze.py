"""The options that say which grid to work on: the file, how to read it, and how to move in it."""

import io
import sys
from dataclasses import dataclass
from typing import Annotated, Any

from mazeway import formats
from mazeway.cells import Cell
from mazeway.cli import console
from mazeway.cli.options import values
from mazeway.cli.signatures import argument, moving, placing, reading
from mazeway.errors import MazeError
from mazeway.grid import Grid

FILE_HELP = (
    "A maze as text, a picture, a spreadsheet or an array, or a game's or a robot's map; "
    "- for standard input; or example:corridors or example:room."
)


@dataclass(kw_only=True, eq=False, repr=False)
class MapOptions:
    """A file, how to read it, and how to move in it."""

    file: Annotated[str, argument(FILE_HELP, "FILE")]
    moves: Annotated[
        str | None,
        moving(
            "4 (the default), 8, hex, knight, or offsets such as 0,1:1,0. In 3D: 6, 18, 26.",
            "MOVES",
        ),
    ] = None
    corners: Annotated[
        str | None,
        moving(
            "Whether a diagonal may cut past walls: never (the default), one or always.", "RULE"
        ),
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
    pricing: Annotated[
        str | None,
        moving("enter (the default): a move pays for the cell it enters; mean: for both.", "RULE"),
    ] = None
    spacing: Annotated[
        str | None, moving("A cell's size: one number, or one for each axis.", "SIZES")
    ] = None
    resolution: Annotated[
        float | None, moving("A cell's width in metres. It places the map in the world.", "METRES")
    ] = None
    origin: Annotated[
        str | None, moving("Where the map's lower-left corner lies, in metres.", "X,Y[,YAW]")
    ] = None
    inflate: Annotated[
        float | None,
        moving("The agent's radius: in cells, or in the map's own units if it has any.", "RADIUS"),
    ] = None
    footprint: Annotated[
        str | None, moving("The size in cells of a rectangular agent.", "ROWS,COLS")
    ] = None
    soft_cost: Annotated[
        float | None, moving("An extra cost near walls, fading with distance.", "COST")
    ] = None
    wall_chars: Annotated[
        str | None,
        reading("The characters that are walls; or values such as -1,255; or a colour.", "CHARS"),
    ] = None
    free_chars: Annotated[
        str | None,
        reading("The same for open cells. On a ROS map, unknown opens unmapped cells.", "CHARS"),
    ] = None
    as_costs: Annotated[bool, reading("Read numbers as entry costs.")] = False
    layer: Annotated[
        str | None,
        reading(
            "The part of the file to read, such as a sheet, a page or Tiled's wall layers.", "NAME"
        ),
    ] = None
    cell_size: Annotated[
        float | None, reading("The width of a cell, in pixels or characters.", "WIDTH")
    ] = None
    wall_bits: Annotated[
        str | None,
        reading("Read numbers as bit masks of walls. NESW means N=1, E=2, S=4, W=8.", "SIDES"),
    ] = None
    exit_bits: Annotated[
        str | None, reading("The same, where the bits mark openings.", "SIDES")
    ] = None
    levels: Annotated[
        bool | None,
        reading(
            "Whether blocks of text are the levels of a 3D maze.", names=["--levels/--no-levels"]
        ),
    ] = None

    def read(self, **endpoints: Any) -> Grid:
        """The grid in the file. The reader's choices go to standard error, in one line."""
        keywords = endpoints | {
            "moves": None if self.moves is None else values.moves(self.moves),
            "corners": self.corners,
            "diagonal_cost": self.diagonal_cost,
            "wrap": self.wrap or None,
            "portals": [values.portal(text) for text in self.portals] or None,
            "pricing": self.pricing,
            "spacing": _numbers(self.spacing, "--spacing", "a size for each axis, such as 1,2"),
            "resolution": self.resolution,
            "origin": _numbers(self.origin, "--origin", "X,Y or X,Y,YAW, such as -10,2.5"),
            "wall_chars": self.wall_chars,
            "free_chars": self.free_chars,
            "as_costs": self.as_costs or None,
            "layer": self.layer,
            "cell_size": self.cell_size,
            "wall_bits": self.wall_bits,
            "exit_bits": self.exit_bits,
            "levels": self.levels,
        }
        given = {name: value for name, value in keywords.items() if value is not None}
        grid = read_input(given) if self.file == "-" else formats.load(self.file, **given)
        if grid.source.notes:
            console.note(f"read {grid.source.name}: {'; '.join(grid.source.notes)}")
        if given.keys() & {"corners", "diagonal_cost"} and not grid.movement.has_diagonals:
            moves = 8 if len(grid.shape) == 2 else 26
            raise MazeError(
                f"--corners and --diagonal-cost need diagonal moves; add --moves {moves}"
            )
        return self.inflated(grid)

    def inflated(self, grid: Grid) -> Grid:
        body = None
        if self.footprint is not None:
            body = values.whole_numbers(self.footprint, "--footprint", "ROWS,COLS, such as 2,2")
        elif self.inflate is None and self.soft_cost is None:
            return grid
        return grid.inflate(self.inflate or 0, self.soft_cost or 0, footprint=body)


@dataclass(kw_only=True, eq=False, repr=False)
class Endpoints:
    """Where to start and where to go."""

    start: Annotated[
        str | None,
        placing(
            "Where to start: a cell, or a symbol in the text. By default the file's start.",
            "ROW,COL",
        ),
    ] = None
    goal: Annotated[
        tuple[str, ...],
        placing("Where to go: a cell or a symbol. Repeat for several goals.", "ROW,COL"),
    ] = ()
    start_xy: Annotated[
        str | None, placing("The start, in the map's own units, such as metres.", "X,Y")
    ] = None
    goal_xy: Annotated[
        tuple[str, ...], placing("A goal, in the map's own units. Repeat for more.", "X,Y")
    ] = ()


@dataclass(kw_only=True, eq=False, repr=False)
class MazeOptions(MapOptions, Endpoints):
    """A map, and where to go in it."""

    def load(self) -> Grid:
        """The grid, with the chosen endpoints as its own."""
        if self.start is not None and self.start_xy is not None:
            raise MazeError("give --start or --start-xy, not both")
        start = None if self.start is None else cell_or_symbol(self.start, "--start")
        goals = [cell_or_symbol(text, "--goal") for text in self.goal]
        if len({isinstance(goal, str) for goal in goals}) > 1:
            raise MazeError("give every --goal as a cell, or every one as a symbol")
        grid = self.read(start=start, goal=goals or None)
        if self.start_xy is not None:
            grid = grid.replace(start=cell_at(grid, self.start_xy, "--start-xy"))
        if self.goal_xy:
            points = [cell_at(grid, text, "--goal-xy") for text in self.goal_xy]
            grid = grid.replace(goal=(grid.goals if goals else []) + points)
        return grid


def cell_or_symbol(text: str, option: str) -> Cell | str:
    """One character or one value is a symbol; several values are a cell."""
    is_symbol = len(text) == 1 or values.words(text) == [text]
    return text if is_symbol else values.cell(text, option)


def _numbers(text: str | None, option: str, form: str) -> float | list[float] | None:
    found = None if text is None else values.numbers(text, option, form)
    return found[0] if found and len(found) == 1 else found


def cell_at(grid: Grid, text: str, option: str) -> Cell:
    """The cell that holds a point typed in metres."""
    if grid.resolution is None:
        raise MazeError(
            f"{option} needs a ROS map, a GeoTIFF or --resolution; "
            f"here, use {option.removesuffix('-xy')} ROW,COL"
        )
    return grid.to_cell(*values.point(text, option))


def read_input(keywords: dict[str, Any]) -> Grid:
    data = io.BytesIO()
    while sys.stdin and data.write(sys.stdin.buffer.read(2**20)):
        if data.tell() > formats.MAX_BYTES:
            raise MazeError(f"standard input is past the limit of {formats.MAX_BYTES >> 30} GiB")
    # A file that the shell redirected in is an input too, and must not be saved over.
    return formats.read(data.getvalue(), "standard input", files=["/dev/stdin"], **keywords)
