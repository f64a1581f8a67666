"""A grid's place in the world. `to_cell` and `to_world` are methods of `Grid`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell, as_cells, is_number, is_sequence
from mazeway.errors import MazeError
from mazeway.source import WorldFrame

if TYPE_CHECKING:
    from mazeway.grid import Grid


def to_cell(grid: Grid, x: float, y: float) -> Cell:
    """The cell that holds a point of the world."""
    if not (is_finite(x) and is_finite(y)):
        raise MazeError(f"x and y must be finite numbers, not {x!r:.40} and {y!r:.40}")
    row, col = frame_of(grid).to_cell(x, y, grid.shape[0])
    if not (0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]):
        corners = grid.to_world([(grid.shape[0] - 1, 0), (0, grid.shape[1] - 1)]).round(2)
        raise MazeError(
            f"the point ({x:g}, {y:g}) is outside the map, which runs from "
            + " to ".join(f"({x:g}, {y:g})" for x, y in corners)
        )
    return row, col


def to_world(grid: Grid, cells: ArrayLike) -> NDArray[np.float64]:
    """The (x, y) of the centre of one cell, or of each of many."""
    points = frame_of(grid).to_world(as_cells(cells, "cell", grid.shape), grid.shape[0])
    return points.reshape(2) if np.shape(cells) == (2,) else points


def frame_of(grid: Grid) -> WorldFrame:
    if grid.source.frame is None:
        raise MazeError("this grid has no world coordinates; give it a resolution and an origin")
    return grid.source.frame


def is_finite(value: Any) -> bool:
    return is_number(value) and bool(-1e30 < value < 1e30)


def placed(frame: WorldFrame | None, resolution: Any, origin: Any) -> WorldFrame:
    """A frame with the keywords `resolution` and `origin` applied, where they are not None."""
    if resolution is None and frame is None:
        raise MazeError("origin needs a resolution too: the size of a cell")
    frame = frame or WorldFrame(1, 0, 0, 0)
    if resolution is not None:
        if not (is_finite(resolution) and resolution > 1e-30):
            raise MazeError(f"resolution must be a number above 0, not {resolution!r:.60}")
        frame = replace(frame, resolution=float(resolution))
    if origin is not None:
        if not (is_sequence(origin) and len(origin) in (2, 3) and all(map(is_finite, origin))):
            raise MazeError(f"origin must be (x, y) or (x, y, yaw), not {origin!r:.60}")
        x, y, yaw = (*map(float, origin), 0.0)[:3]
        frame = replace(frame, x=x, y=y, yaw=yaw)
    return frame


def described_frame(fields: Any) -> WorldFrame:
    """The frame from the entry of a grid's description."""
    try:
        frame = WorldFrame(**fields)
    except TypeError:
        raise MazeError(
            f"frame must have the fields of a world frame, not {fields!r:.60}"
        ) from None
    has_words = isinstance(frame.unit, str) and isinstance(frame.projection, str)
    if not (has_words and is_finite(frame.aspect) and abs(frame.aspect) > 1e-30):
        raise MazeError(f"frame needs an aspect other than 0, and text as its unit: {fields!r:.90}")
    return placed(frame, frame.resolution or 0, (frame.x, frame.y, frame.yaw))
