"""Where an object lies, and which cells it blocks."""

import math

import numpy as np
from numpy.typing import NDArray

from mazeway.formats.reading import Mask
from mazeway.formats.tiled.model import MapObject, Point, point

Points = NDArray[np.float64]
"""One (x, y) in each row."""

REACH = 0.25
"""A shape that reaches less far than this into a cell leaves it open."""

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)


def outline(shape: MapObject, tile_size: Point) -> Points:
    """An object's corners, in cells."""
    settings, tileset = shape.settings, shape.tileset
    size = point(settings, "width", "height")
    if corners := settings.get("polygon") or settings.get("polyline"):
        points = np.array([point(corner) for corner in corners])
    elif settings.get("ellipse"):
        angles = np.linspace(0, 2 * math.pi, 64, endpoint=False)
        points = (1 + np.column_stack([np.cos(angles), np.sin(angles)])) / 2 * size
    elif shape.tile_id:
        # Old maps give a tile object no size of its own.
        own_size = tileset.size_of(shape.tile_id) if tileset else (0, 0)
        size = next(filter(all, (size, own_size)), tile_size)
        alignment = tileset.settings.get("objectalignment") if tileset else None
        points = np.subtract(_SQUARE, _anchor(alignment)) * size
    else:
        points = _SQUARE * size
    angle = math.radians(float(settings.get("rotation", 0)))
    cos, sin = round(math.cos(angle), 15), round(math.sin(angle), 15)
    pixels = points @ [(cos, sin), (-sin, cos)] + point(settings) + shape.offset
    return np.asarray(pixels / tile_size)


def _anchor(alignment: str | None) -> Point:
    """The point of a tile object that its position gives, as shares of its width and height."""
    if alignment in (None, "unspecified"):
        return 0, 1
    x, y = (
        0 if low in str(alignment) else 1 if high in str(alignment) else 0.5
        for low, high in (("left", "right"), ("top", "bottom"))
    )
    return x, y


def inset(points: Points) -> NDArray[np.int64]:
    """The cell of each point, once the shape's extremes are drawn in by `REACH`."""
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.minimum(REACH, (high - low) / 2)
    return np.asarray(np.floor(points.clip(low + margin, high - margin)), np.int64)


def block_line(mask: Mask, points: Points) -> None:
    corners = inset(points)
    for first, last in zip(corners, [*corners[1:], corners[-1]], strict=True):
        steps = int(np.abs(last - first).max()) + 1
        cells = np.floor(np.linspace(first, last, steps) + 0.5).astype(int)
        cols, rows = cells[((cells >= 0) & (cells < mask.shape[::-1])).all(axis=1)].T
        mask[rows, cols] = True


def block_area(mask: Mask, points: Points) -> None:
    """Block each cell that the polygon reaches into, and leave no step across a thin one."""
    low, high = points.min(axis=0), points.max(axis=0)
    is_box = len(points) == 4 and (np.roll(points, 1, axis=0) == points).any(axis=1).all()
    if is_box or (high - low).max() < 1:
        (left, top), (right, bottom) = inset(np.array([low, high])).tolist()
        mask[max(top, 0) : max(bottom + 1, 0), max(left, 0) : max(right + 1, 0)] = True
        return
    views = (mask, points), (mask.T, points[:, ::-1])
    for cells, corners in views:
        for depth in (REACH + 1e-9, 0.5, 1 - REACH - 1e-9):
            for row, left, right in _spans(corners, depth, len(cells)):
                first, past = math.floor(left + REACH), math.ceil(right - REACH)
                cells[row, max(first, 0) : max(past, 0)] = True
    for cells, corners in views:
        for row, left, right in _spans(corners, 0.5, len(cells)):
            before, after = math.floor(left - 0.5), math.ceil(right - 0.5)
            if before >= 0 and after < cells.shape[1] and not cells[row, before : after + 1].any():
                cells[row, math.floor((left + right) / 2)] = True


def _spans(points: Points, depth: float, rows: int) -> list[tuple[int, float, float]]:
    """The (row, left x, right x) of where the polygon covers a line at `depth` in each row."""
    (x0, y0), (x1, y1) = points.T, np.roll(points, -1, axis=0).T
    first, past = (np.ceil(pick(y0, y1) - depth).clip(0, rows) for pick in (np.minimum, np.maximum))
    counts = (past - first).astype(int)
    edge = np.repeat(np.arange(len(points)), counts)
    row = (
        first[edge].astype(int) + np.arange(len(edge)) - np.repeat(counts.cumsum() - counts, counts)
    )
    x = x0[edge] + (row + depth - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
    order = np.lexsort((x, row))
    row, x = row[order], x[order]
    return list(zip(row[::2].tolist(), x[::2].tolist(), x[1::2].tolist(), strict=True))
