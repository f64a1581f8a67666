"""Pictures that show no lattice: each pixel is a cell, or each square of a given size."""

import math

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps
from mazeway.formats.pictures.cells import Cells
from mazeway.formats.pictures.enclosure import Enclosure
from mazeway.formats.pictures.outline import Box
from mazeway.formats.reading import Mask, Reading
from mazeway.wording import option

_MIDDLE_COST, _HIGHEST_COST = 8, 64


def on_pixels(walls: Mask, maze: Enclosure | None, along_the_middle: bool) -> Cells:
    """Nothing is cropped here, so that a cell's (row, col) is its pixel's (y, x)."""
    note = "no lattice of cells was found, so each pixel is a cell"
    reading = Reading(walls, notes=[note], needs_endpoints=True)
    reading.endpoint_hint = "a cell is a pixel, so ROW is y and COL is x"
    cells = Cells(reading, *pixel_centres(walls), 0.06 * max(walls.shape))
    if maze:
        reading.walls = ~maze.spread(maze.floor, walls.shape)
        reading.notes.append("the outside of the maze is blocked")
        reading.openings = maze.openings
        cells.centre = maze.clear_centre() if len(maze.openings) <= 1 else None
    if maze and len(maze.openings) == 2 and math.dist(*maze.openings) < maze.corridor:
        reading.openings = []
        reading.endpoint_hint += "; a line, such as a drawn route, splits the opening in two"
    if maze and along_the_middle:
        reading.costs, cells.corridor = np.ones(walls.shape), maze.corridor
        reading.costs[maze.box] = _dearer_near_walls(maze)
        reading.notes.append("pixels near walls cost more, to keep the route to the middle")
    return cells


def pixel_centres(walls: Mask) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    rows, cols = (np.arange(0.5, length, dtype=np.float64) for length in walls.shape)
    return rows, cols


def _dearer_near_walls(maze: Enclosure) -> NDArray[np.float32]:
    """This keeps the cheapest route to the middle. Whole numbers are the fastest to search."""
    costs = _MIDDLE_COST * (maze.corridor / 2) / np.maximum(maze.clearance, 1)
    return np.asarray(costs.round().clip(1, _HIGHEST_COST))


def on_squares(walls: Mask, size: float, outline: Box | None = None) -> Cells:
    """A square with any wall in it is blocked, so that no thin wall is lost."""
    box = outline or Box.whole(walls)
    cells = walls[box]
    if size > min(cells.shape):
        raise MazeError(f"{option('cell_size')} {size:g} is larger than the maze; lower it")
    firsts = [np.arange(round(length / size)) * size for length in cells.shape]
    if size > 1:
        for axis in (0, 1):
            cells = np.logical_or.reduceat(cells, np.round(firsts[axis]).astype(int), axis)
    note = f"{size:g} pixels a cell, blocked by any wall" if size > 1 else "one pixel a cell"
    reading = Reading(cells, notes=[note], openings=border_gaps(cells))
    if box != Box.whole(walls):
        corner = f"x={box.cols.start}, y={box.rows.start}"
        reading.notes.append(f"the margin is cropped, so cell 0,0 is at {corner}")
    rows, cols = (span.start + first + size / 2 for span, first in zip(box, firsts, strict=True))
    return Cells(reading, rows, cols, max(size, 0.02 * max(walls.shape) * (size == 1), 1))
