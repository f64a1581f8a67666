"""Lays a grid of any dimension out on one flat map."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_LEVELS = 16
"""A volume with more levels than this is shown as three projections."""

_MOST_ACROSS = 4
_GAP = 2
"""The cells between two tiles."""
_PROJECTIONS = {"from above": 0, "from the front": 1, "from the side": 2}
"""The axis that each looks along."""


class Tile(NamedTuple):
    """The part of the flat map that shows one level or one projection."""

    title: str
    top: int
    left: int
    rows: int
    cols: int


class Unfolding:
    """A 2D grid is one tile. A 3D grid is a tile for each level, or for each projection.

    A cell of the flat map stands for `scale` rows and columns of the grid.
    """

    def __init__(self, shape: tuple[int, ...], scale: int = 1) -> None:
        self.scale, self.dimensions = scale, len(shape)
        self.is_projection = len(shape) == 3 and shape[0] > MOST_LEVELS
        self.is_exact = scale == 1 and not self.is_projection
        """Whether a cell of the flat map is one cell of the grid."""
        sides = [math.ceil(side / scale) for side in shape]
        if self.is_projection:
            sizes = {
                title: sides[:axis] + sides[axis + 1 :] for title, axis in _PROJECTIONS.items()
            }
        elif len(shape) == 3:
            sizes = {f"level {level}": sides[1:] for level in range(shape[0])}
        else:
            sizes = {"": sides}
        self.down = math.ceil(len(sizes) / _MOST_ACROSS)
        self.across = math.ceil(len(sizes) / self.down)
        height, width = (max(size[axis] for size in sizes.values()) + _GAP for axis in (0, 1))
        self.tiles = [
            Tile(title, index // self.across * height, index % self.across * width, rows, cols)
            for index, (title, (rows, cols)) in enumerate(sizes.items())
        ]
        self.shape = self.down * height - _GAP, self.across * width - _GAP

    def places(self, cells: ArrayLike) -> NDArray[np.int64]:
        """Where cells lie on the flat map, shaped (copies, n, 2). Each projection has a copy."""
        points = np.asarray(cells, np.int64).reshape(-1, self.dimensions)
        if self.dimensions == 2:
            return points[None] // self.scale
        corners = np.array([(tile.top, tile.left) for tile in self.tiles], np.int64)
        if not self.is_projection:
            return np.asarray(corners[points[:, 0]] + points[:, 1:] // self.scale)[None]
        seen = np.stack([np.delete(points, axis, 1) for axis in _PROJECTIONS.values()])
        return np.asarray(corners[:, None] + seen // self.scale)

    def spread(self, values: NDArray[Any], fill: Any, combine: np.ufunc | None = None) -> Any:
        """An array of the grid's shape as a flat map, with `fill` between the tiles.

        Where several cells fall on one, `combine` merges them; by default into their mean.
        """
        if self.dimensions == 2:
            return self._shrunk(values, combine)
        if not self.is_projection:
            planes = list(values)
        elif combine:
            planes = [combine.reduce(values, axis) for axis in _PROJECTIONS.values()]
        else:
            planes = [values.mean(axis, np.float32) for axis in _PROJECTIONS.values()]
        planes = [self._shrunk(plane, combine) for plane in planes]
        flat = np.full(self.shape, fill, planes[0].dtype)
        for (_, top, left, rows, cols), plane in zip(self.tiles, planes, strict=True):
            flat[top : top + rows, left : left + cols] = plane
        return flat

    def _shrunk(self, plane: NDArray[Any], combine: np.ufunc | None) -> NDArray[Any]:
        for axis in (1, 0) if self.scale > 1 else ():
            starts = np.arange(0, plane.shape[axis], self.scale)
            if combine:
                plane = combine.reduceat(plane, starts, axis)
            else:
                counts = np.expand_dims(np.diff(starts, append=plane.shape[axis]), 1 - axis)
                plane = np.add.reduceat(plane, starts, axis, np.float32) / counts
        return plane
