"""What stays the same in every view of one grid: walls, costs and the rules that can be drawn."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.grid import Grid
from mazeway.moves import DOWN, LEFT, RIGHT, UP

DARKEST = 9
"""Floors come in the shades 0 to 9, so that a shade is also one digit."""


class Gap(IntEnum):
    """Which ways one may cross the line between two rooms."""

    SHUT = 0
    ONWARD = 1
    """Only rightwards or downwards."""
    BACK = 2
    OPEN = 3


@dataclass(frozen=True)
class Terrain:
    walls: NDArray[np.bool_]
    portals: NDArray[np.int64]
    """Shaped (n, 2, 2): the way in and the way out of each."""
    hex: bool = False
    wrap: bool = False
    reach: int = 1
    """The most rows or columns that one move spans."""
    shades: NDArray[np.uint8] | None = None
    costs: NDArray[np.float64] | None = None
    cost_range: tuple[float, float] | None = None
    """The costs of the lightest and darkest shade. Without it, a shade is a share of wall."""
    gaps: tuple[NDArray[np.uint8], NDArray[np.uint8]] | None = None
    """Thin walls: the `Gap` beside rooms (rows, cols + 1) and above them (rows + 1, cols)."""
    scale: int = 1
    """Each cell here stands for this many rows and columns of the grid."""

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.walls.shape
        return rows, cols

    def cropped(self, top: int, left: int, rows: int, cols: int) -> "Terrain":
        window = np.s_[top : top + rows, left : left + cols]
        return replace(
            self,
            walls=self.walls[window],
            portals=self.portals - (top, left),
            shades=None if self.shades is None else self.shades[window],
            costs=None if self.costs is None else self.costs[window],
            gaps=self.gaps
            and (
                self.gaps[0][top : top + rows, left : left + cols + 1],
                self.gaps[1][top : top + rows + 1, left : left + cols],
            ),
        )


def survey(grid: Grid, scale: int = 1) -> Terrain:
    """The terrain of a grid. Above scale 1, detail gives way to shades."""
    portals = np.array([ends for *ends, _ in grid.portals], np.int64).reshape(-1, 2, 2)
    reach = int(np.abs(grid.movement.offsets).max())
    terrain = Terrain(grid.walls, portals, grid.moves == "hex", grid.wrap, reach)
    if (costs := grid.costs) is not None:
        terrain = _with_costs(terrain, costs)
    if scale > 1:
        return _shrunk(terrain, scale)
    if grid.exits is None:
        return terrain
    exits = np.where(grid.walls, 0, grid.exits)
    beside = _gaps(exits & RIGHT > 0, exits & LEFT > 0, grid.walls, grid.wrap)
    above = _gaps((exits & DOWN > 0).T, (exits & UP > 0).T, grid.walls.T, grid.wrap).T
    return replace(terrain, gaps=(beside, above))


def pool(combine: np.ufunc, cells: NDArray[Any], scale: int, **options: Any) -> NDArray[Any]:
    """Combine each block of `scale` by `scale` cells into one."""
    for axis in (1, 0):
        cells = combine.reduceat(cells, np.arange(0, cells.shape[axis], scale), axis, **options)
    return cells


def _with_costs(terrain: Terrain, costs: NDArray[np.float64]) -> Terrain:
    is_open = ~terrain.walls
    lowest = float(costs.min(where=is_open, initial=np.inf))
    highest = float(costs.max(where=is_open, initial=0))
    if lowest >= highest:
        return terrain
    share = (np.where(is_open, costs, lowest) - lowest) / (highest - lowest)
    # Rounded up, so that a cell only a little dearer than the cheapest still shows.
    shades = np.ceil(share * DARKEST).astype(np.uint8)
    return replace(terrain, shades=shades, costs=costs, cost_range=(lowest, highest))


def _gaps(
    onward: NDArray[np.bool_], back: NDArray[np.bool_], walls: NDArray[np.bool_], wrap: bool
) -> NDArray[np.uint8]:
    """The gaps along each row, given which cells may be left in each direction."""
    onward, back, is_open = (
        np.pad(cells, ((0, 0), (1, 1)), "wrap" if wrap else "constant")
        for cells in (onward, back, ~walls)
    )
    gaps: NDArray[np.uint8] = (onward[:, :-1] & is_open[:, 1:]) * np.uint8(Gap.ONWARD)
    gaps += (back[:, 1:] & is_open[:, :-1]) * np.uint8(Gap.BACK)
    return gaps


def _shrunk(terrain: Terrain, scale: int) -> Terrain:
    darkness = terrain.walls * np.uint8(DARKEST)
    if terrain.shades is not None:
        darkness |= terrain.shades  # A wall's shade is 0.
    rows, cols = terrain.shape
    areas = np.outer(*(np.diff(np.r_[0:length:scale, length]) for length in (rows, cols)))
    shades = np.ceil(pool(np.add, darkness, scale, dtype=np.float32) / areas).astype(np.uint8)
    return replace(
        terrain,
        walls=pool(np.logical_and, terrain.walls, scale),
        portals=terrain.portals // scale,
        hex=False,
        reach=-(-terrain.reach // scale),
        shades=shades,
        costs=None,
        scale=scale,
    )
