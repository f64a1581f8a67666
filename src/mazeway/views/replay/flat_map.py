"""The page draws one flat map. A 3D grid goes on it with its levels side by side."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.formats.npz import to_npz
from mazeway.grid import Grid
from mazeway.views.levels import MOST_LEVELS, Unfolding
from mazeway.views.replay.packing import to_base64


class FlatMap:
    """The page knows a cell by its number on this map: row * columns + column."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.unfolding = Unfolding(grid.shape)
        self.has_levels = len(grid.shape) == 3
        self.cols = self.unfolding.shape[1]
        if self.unfolding.is_projection:
            raise MazeError(
                f"a page shows at most {MOST_LEVELS} levels, and this maze has {grid.shape[0]}: "
                "save a .png or .gif, which show it from three sides"
            )

    def numbers(self, cells: ArrayLike) -> NDArray[np.int64]:
        (places,) = self.unfolding.places(cells)
        return np.asarray(places[:, 0] * self.cols + places[:, 1])

    def numbers_of_indices(self, indices: NDArray[np.int32]) -> NDArray[np.int32]:
        """For flat indices into the grid. -1 stays -1."""
        return self._numbers_by_index[indices] if self.has_levels else indices

    @cached_property
    def _numbers_by_index(self) -> NDArray[np.int32]:
        cells = np.indices(self.grid.shape).reshape(3, math.prod(self.grid.shape)).T
        return np.append(self.numbers(cells), -1).astype(np.int32)

    def unfolded(self) -> dict[str, Any]:
        """What the page needs besides the grid that it stores, which is enough in 2D."""
        if not self.has_levels:
            return {}
        grid, spread = self.grid, self.unfolding.spread
        costs = grid.costs
        flat = {
            "walls": spread(grid.walls, True),
            "costs": None if costs is None else spread(costs, np.inf),
            "portals": [
                (*self.unfolding.places(ends)[0].tolist(), cost) for *ends, cost in grid.portals
            ],
            "wrap": grid.wrap,
        }
        levels = [tile._asdict() for tile in self.unfolding.tiles]
        return {"npz": to_base64(to_npz(Grid.from_description(flat))), "levels": levels}
