"""Pictures that show no lattice: each pixel is a cell, or each square of a given size."""

from dataclasses import replace

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps
from mazeway.formats.pictures.cells import Cells, has_one_pixel_corridors
from mazeway.formats.pictures.outline import RAGGED_FROM, Box, main_figure
from mazeway.formats.reading import Mask, Reading
from mazeway.grid import Grid
from mazeway.search.fields import regions
from mazeway.wording import option


def on_pixels(walls: Mask, outline: Box | None) -> Cells:
    box = outline or Box.whole(walls)
    if min(walls[box].shape) < RAGGED_FROM or has_one_pixel_corridors(walls[box]):
        return replace(on_squares(walls, 1, box), is_unclear=True)
    # Nothing is cropped here, so that a cell's (row, col) is its pixel's (y, x).
    note = "no lattice of cells was found, so each pixel is a cell"
    reading, gaps = Reading(walls, notes=[note], needs_endpoints=True), []
    figure = outline or main_figure(walls)
    if figure and (sealed := _sealed(walls[figure])):
        reading.walls = np.ones_like(walls)
        reading.walls[figure] = sealed[0]
        reading.notes.append("the outside of the maze is blocked")
        gaps = [(figure.rows.start + row, figure.cols.start + col) for row, col in sealed[1]]
    rows, cols = (np.arange(0.5, length, dtype=np.float64) for length in walls.shape)
    return Cells(reading, gaps, rows, cols, 0.06 * max(walls.shape))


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
    gaps = border_gaps(cells)
    reading = Reading(cells, notes=[note])
    if box != Box.whole(walls):
        corner = f"x={box.cols.start}, y={box.rows.start}"
        reading.notes.append(f"the margin is cropped, so cell 0,0 is at {corner}")
    rows, cols = (span.start + first + size / 2 for span, first in zip(box, firsts, strict=True))
    return Cells(reading, gaps, rows, cols, max(size, 0.02 * max(walls.shape) * (size == 1), 1))


def _sealed(walls: Mask) -> tuple[Mask, list[Cell]] | None:
    """For a maze of any convex shape: its walls with the outside blocked, and its openings."""
    inside = _between_walls(walls) | _between_walls(walls.T).T
    around = np.pad(inside, 1)
    rim = inside & ~(around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
    floor = inside & ~walls
    if not floor.any():
        return None
    labels = regions(Grid(free=floor))
    corridors = labels == np.bincount(labels[floor]).argmax()
    doors = corridors & rim
    if doors.sum() > 0.15 * rim.sum() or corridors.sum() < 0.4 * floor.sum():
        return None  # Open ground with obstacles.
    places = np.argwhere(doors)
    door_labels = regions(Grid(free=doors, moves=8, corners="always"))[doors]
    widths = np.bincount(door_labels, minlength=1)
    gaps = []
    for label in np.flatnonzero(widths > 0.3 * widths.max()):
        door = places[door_labels == label]
        row, col = door[np.abs(door - door.mean(axis=0)).sum(axis=1).argmin()].tolist()
        gaps.append((row, col))
    return ~floor, sorted(gaps)


def _between_walls(walls: Mask) -> Mask:
    """The pixels with wall to both left and right."""
    from_left = np.logical_or.accumulate(walls, axis=1)
    between: Mask = from_left & np.logical_or.accumulate(walls[:, ::-1], axis=1)[:, ::-1]
    return between
