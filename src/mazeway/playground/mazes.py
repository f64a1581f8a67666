"""Mazes on their way to and from the page."""

from typing import Any

import numpy as np

import mazeway
from mazeway import formats
from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.examples import load_example
from mazeway.generators import GENERATORS
from mazeway.grid import Grid
from mazeway.playground.message import MAX_BYTES, Message, Number
from mazeway.source import Source
from mazeway.views.replay.scene import describe_grid

MAX_CELLS = 2048 * 2048
MAX_GOALS_AND_PORTALS = 1000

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


def welcome() -> Grid:
    return mazeway.parse(WELCOME).replace(source=Source())


def read_grid(message: Message) -> Grid:
    """The page's maze. The payload holds its walls, then its exits and costs if it has them."""
    maze = Message.of(message.get("maze", dict))
    shape = maze.get("rows", int), maze.get("cols", int)
    _check_size(*shape)
    layers = {"walls": "u1", "exits": "u1", "costs": "<f8"}
    layout = np.dtype(
        [(name, kind, shape) for name, kind in layers.items() if maze.get(name, bool)]
    )
    if not layout.names or layout.itemsize != len(message.payload):
        raise MazeError(f"the request's bytes do not make a maze of {shape[0]}×{shape[1]} cells")
    arrays = np.frombuffer(message.payload, layout)
    marks = maze.given(start=list, goal=list, portals=list)
    _check_marks(len(marks.get("goal", ())) + len(marks.get("portals", ())))
    rules = maze.given(
        moves=int | str | list, corners=str, diagonal_cost=Number, wrap=bool, order=str | list
    )
    return Grid(**{name: arrays[name][0].copy() for name in layout.names}, **marks, **rules)


def opened(grid: Grid) -> dict[str, Any]:
    """A maze for the page to edit, with endpoints, and the choices made on the way."""
    _check_size(*grid.shape)
    _check_marks(len(grid.goals) + len(grid.portals))
    notes = list(grid.source.notes)
    try:
        start, goals = grid.endpoints(nearest=bool(grid.goals))
    except MazeError:
        start, goals = _some_endpoints(grid)
        picked = ["start"] * (start != grid.start) + ["goal"] * (goals != grid.goals)
        notes += [f"an open cell was picked for the {' and the '.join(picked)}: drag to move"]
        notes += filter(None, [grid.source.wall_hint])
    maze = {**describe_grid(grid), "start": start, "goals": goals, "order": grid.order}
    return {"maze": maze, "name": grid.source.name, "notes": notes}


def open_file(message: Message) -> dict[str, Any]:
    legend = message.given(
        wall_chars=str, free_chars=str, as_costs=bool, layer=str, cell_size=Number
    )
    return opened(formats.read(message.payload, message.get("name", str), **legend))


def generate(message: Message) -> dict[str, Any]:
    rows, cols = message.get("rows", int), message.get("cols", int)
    _check_size(rows, cols)
    if message.get("algorithm", str) == "empty":
        return opened(Grid(walls=np.zeros((rows, cols), bool)))
    options = message.given(algorithm=str, seed=Number, loops=Number, density=Number)
    return opened(mazeway.generate(rows, cols, **options))


def example(message: Message) -> dict[str, Any]:
    return opened(load_example(message.get("name", str), {}))


def as_text(message: Message) -> dict[str, Any]:
    return {"text": formats.to_text(read_grid(message))}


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


def _check_marks(count: int) -> None:
    if count > MAX_GOALS_AND_PORTALS:
        raise MazeError(
            f"the playground holds at most {MAX_GOALS_AND_PORTALS:,} goals and portals, "
            f"not {count:,}; `mazeway solve` takes more"
        )
