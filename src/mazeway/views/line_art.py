"""A maze as thin lines, for print. Lengths are in rooms, and (x, y) runs from the top left."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.views.basemap import Gap, basemap_of, runs
from mazeway.views.scene import grid_of

Flags = NDArray[np.bool_]
Lines = NDArray[np.int64]
"""Each row is x and y at one end, and x and y at the other."""


@dataclass(frozen=True)
class LineArt:
    width: int
    height: int
    walls: Lines
    shaded: Lines
    """The top edge of each run of solid cells."""
    is_map: bool
    """Whether its walls are solid cells. Such a map needs faint lines between its cells."""
    labels: dict[Cell, str]
    cells_a_room: int
    """2 where rooms and walls take turns in the grid, and else 1."""

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        points: NDArray[np.float64] = np.asarray(cells, float)[:, ::-1]
        return points / 2 if self.cells_a_room == 2 else points + 0.5


def line_art(shown: Grid | Route) -> LineArt:
    grid = grid_of(shown)
    check_printable(grid)
    walls, labels = grid.walls, labels_of(shown)
    solid, cells_a_room = np.zeros_like(walls), 1
    if grid.exits is not None and (gaps := basemap_of(grid).gaps):
        beside = (gaps[0] == Gap.SHUT) & touches(~walls.T).T
        above = (gaps[1] == Gap.SHUT) & touches(~walls)
    elif grid.moves == 4 and grid.costs is None and (blocks := as_lattice(walls)) is not None:
        # A wall with solid ground on both sides lies outside the maze's shape.
        is_room = ~blocks[1::2, 1::2]
        above = blocks[::2, 1::2] & touches(is_room)
        beside = blocks[1::2, ::2] & touches(is_room.T).T
        cells_a_room = 2
    else:
        above, beside, solid = outline(walls), outline(walls.T).T, walls
    lines = np.vstack([runs(above), runs(beside.T)[:, [1, 0, 3, 2]]])
    return LineArt(
        above.shape[1], beside.shape[0], lines, runs(solid), solid is walls, labels, cells_a_room
    )


def check_printable(grid: Grid) -> None:
    grid.require_2d("a worksheet")
    hidden = {
        "portals": bool(grid.portals),
        "joined edges": grid.wrap,
        "moves other than 4 or 8": grid.moves not in (4, 8),
        # Two walls that meet at a corner are drawn as one unbroken line.
        "diagonal moves that pass between two walls": grid.moves == 8 and grid.corners == "always",
        "a rule of movement": any(grid.board.rules),
        "mean pricing or spacing": grid.pricing != "enter" or set(grid.spacing) != {1},
        "one-way moves": not grid.two_way,
    }
    for name, is_present in hidden.items():
        if is_present:
            raise MazeError(f"a worksheet cannot show {name}; save this maze as .png or .svg")


def labels_of(shown: Grid | Route) -> dict[Cell, str]:
    """Each cost other than 1, the endpoints, and any cells that a route had to visit or avoid."""
    labels: dict[Cell, str] = {}
    if (costs := grid_of(shown).costs) is not None:
        dear = np.argwhere(np.isfinite(costs) & (costs != 1)).tolist()
        labels = {(row, col): f"{costs[row, col]:g}" for row, col in dear}
    roles: dict[Cell, str] = {}
    if isinstance(shown, Route):
        start, goals = shown.start, shown.goals
        for cells, role in (shown.avoided, "avoid"), (shown.stops, "stop"):
            roles |= dict.fromkeys(map(tuple, [] if cells is None else cells.tolist()), role)
    else:
        start, goals = shown.endpoints()
    roles |= dict.fromkeys(goals, "E") | {start: "S, E" if start in goals else "S"}
    return labels | {cell: f"{role} {labels.get(cell, '')}".strip() for cell, role in roles.items()}


def as_lattice(walls: Flags) -> Flags | None:
    """The blocks, less any doubled last wall, if they are rooms with doors and posts between."""
    rows, cols = (side - 1 + side % 2 for side in walls.shape)
    blocks = walls[:rows, :cols]
    if min(rows, cols) < 3 or not (walls[rows:].all() and walls[:, cols:].all()):
        return None
    solid = blocks[1::2, 1::2]
    doors_lead_to_rooms = (
        blocks[::2, 1::2][touches(solid)].all() and blocks[1::2, ::2][touches(solid.T).T].all()
    )
    return blocks if blocks[::2, ::2].all() and doors_lead_to_rooms else None


def touches(cells: Flags) -> Flags:
    """For each boundary between rows: whether one of these cells is above or below it."""
    padded = np.pad(cells, ((1, 1), (0, 0)))
    return padded[:-1] | padded[1:]


def outline(walls: Flags) -> Flags:
    """For each boundary between rows: whether it parts wall from floor, or is the map's edge."""
    edges = touches(walls) & touches(~walls)
    edges[[0, -1]] = True
    return edges
