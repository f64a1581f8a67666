"""Mazes on their way to and from the page."""

from pathlib import Path
from typing import Any

import numpy as np

import mazeway
from mazeway import formats
from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.examples import load_example
from mazeway.formats.npz import to_npz
from mazeway.formats.page import extras_of
from mazeway.generators import GENERATORS
from mazeway.grid import Grid
from mazeway.playground.message import MAX_BYTES, MAX_JSON_BYTES, Message, Number
from mazeway.source import Source
from mazeway.views.replay.packing import to_base64

MAX_CELLS = 2048 * 2048
MAX_GOALS_AND_PORTALS = 1000

EDITABLE = {"walls", "costs", "exits", "start", "goal", "portals", "order"}
EDITABLE |= {"moves", "corners", "diagonal_cost", "wrap"}
"""The entries of a grid's description that the page has a tool or a control for."""

LEGEND: dict[str, Any] = {"as_costs": bool, "cell_size": Number} | dict.fromkeys(
    ["wall_chars", "free_chars", "layer", "wall_bits", "exit_bits", "start", "goal"], str
)
"""The options of "Read it another way"."""

SETTINGS = "playground"
"""Where a saved file has the page's settings, among its extras."""

CHOICES = {
    "generators": list(GENERATORS),
    "examples": list(formats.EXAMPLES),
    "maxBytes": MAX_BYTES,
}

WELCOME = """\
.......................
.......................
.......................
........######.........
.............#...#.....
.............#...#.....
.............#...#.....
.....S.......#...#.E...
.............#...#.....
.............#...####..
.........#####.........
..####.................
.....#.................
.....#.................
.......................
"""


def opening(grid: Grid | None) -> dict[str, Any]:
    """What the page opens on: the grid that the server was started with, or else an example."""
    if grid is None:
        return opened(mazeway.parse(WELCOME).replace(source=Source()))
    saved = [path for path in map(Path, grid.source.files) if path.suffix in (".npz", ".html")]
    return opened(grid, saved[0].read_bytes() if saved else b"")


def read_grid(message: Message) -> Grid:
    """The page's maze, which comes as its grid's description."""
    description = message.get("keywords", dict) | message.arrays()
    return _checked(Grid.from_description(description))


def opened(grid: Grid, file: bytes = b"") -> dict[str, Any]:
    """A maze for the page to edit, with endpoints, and the choices made on the way.

    If the page saved the `file` that the grid came from, its settings come back too.
    """
    notes = list(_checked(grid).source.notes)
    try:
        start, goals = grid.endpoints(nearest=bool(grid.goals))
    except MazeError:
        start, goals = _some_endpoints(grid)
        picked = ["start"] * (start != grid.start) + ["goal"] * (goals != grid.goals)
        notes += [f"an open cell was picked for the {' and the '.join(picked)}: drag to move"]
        notes += filter(None, [grid.source.wall_hint])
    description = grid.description() | {"start": start, "goal": goals}
    _check_bytes(description)
    saved = Message.of(extras_of(file).get(SETTINGS, {})).given(agent=dict, searches=list)
    about = {
        "name": grid.source.name,
        "agent": Message(saved.get("agent", {})).agent,
        "keptRules": _rules_with_no_control(description),
    }
    return {
        "npz": to_base64(to_npz(Grid.from_description(description))),
        "about": about,
        "notes": notes,
        "searches": saved.get("searches"),
    }


def open_file(message: Message) -> dict[str, Any]:
    legend = message.given(**LEGEND)
    grid = formats.read(message.payload, message.get("name", str), **legend)
    return opened(grid, message.payload)


def generate(message: Message) -> dict[str, Any]:
    rows, cols = message.get("rows", int), message.get("cols", int)
    _check_size(rows, cols)
    if message.get("algorithm", str) == "empty":
        return opened(Grid(walls=np.zeros((rows, cols), bool)))
    options = message.given(algorithm=str, seed=Number, loops=Number, density=Number, thin=bool)
    return opened(mazeway.generate(rows, cols, **options))


def example(message: Message) -> dict[str, Any]:
    return opened(load_example(message.get("name", str), {}))


def _some_endpoints(grid: Grid) -> tuple[Cell, list[Cell]]:
    """Where the grid has none: the first and last cells of its largest open region."""
    labels = mazeway.regions(grid).ravel()
    if not labels.any():
        hint = grid.source.wall_hint or "check which character or colour is read as the wall"
        raise MazeError(f"every cell of this map is a wall; {hint}")
    region = np.flatnonzero(labels == np.bincount(labels)[1:].argmax() + 1)
    first, last = (divmod(int(cell), grid.shape[1]) for cell in region[[0, -1]])
    return grid.start if grid.start and not grid.walls[grid.start] else first, grid.goals or [last]


def _check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1 or rows * cols > MAX_CELLS:
        raise MazeError(
            f"the playground holds from 1 to {MAX_CELLS:,} cells, not {rows:,} by {cols:,}; "
            "`mazeway solve` takes larger maps"
        )


def _check_bytes(description: dict[str, Any]) -> None:
    """The page sends the whole maze with each request."""
    size = sum(value.nbytes for value in description.values() if isinstance(value, np.ndarray))
    if size > MAX_BYTES - MAX_JSON_BYTES:
        raise MazeError(
            f"the playground holds a maze of up to {MAX_BYTES >> 20} MB, and the rules for this "
            "one's moves take more; `mazeway solve` takes it"
        )


def _checked(grid: Grid) -> Grid:
    if len(grid.shape) != 2:
        raise MazeError(
            "the playground cannot edit a 3D maze; `mazeway solve` searches one, "
            "and saves its replay as an .html file"
        )
    _check_size(*grid.shape)
    count = len(grid.goals) + len(grid.portals)
    if count > MAX_GOALS_AND_PORTALS:
        raise MazeError(
            f"the playground holds at most {MAX_GOALS_AND_PORTALS:,} goals and portals, "
            f"not {count:,}; `mazeway solve` takes more"
        )
    return grid


def _rules_with_no_control(description: dict[str, Any]) -> list[str]:
    """The page keeps these as they are, and names them."""
    plain = Grid(walls=[[0]]).description()
    return [
        name.replace("_", " ") if name != "frame" else "place in the world"
        for name, value in description.items()
        if name not in EDITABLE and not np.array_equal(value, plain[name])
    ]
