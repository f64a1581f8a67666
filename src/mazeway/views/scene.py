"""One moment of a search, ready to be drawn as text or as a picture."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.terrain import Terrain, pool, survey

Cells = NDArray[np.int64]
"""Shaped (n, 2)."""
Subject = Grid | Route | list[Trace]
"""What one file shows."""


class Mark(IntEnum):
    """What a search has done to a cell. Where several apply, the highest shows."""

    NONE = 0
    SCANNED = 1
    FRONTIER = 2
    ABANDONED = 3
    GOAL_SIDE = 4
    VISITED = 5

    @property
    def is_visit(self) -> bool:
        return self >= Mark.ABANDONED


def positions(cells: ArrayLike = (), scale: int = 1) -> Cells:
    return np.asarray(cells, np.int64).reshape(-1, 2) // scale


@dataclass(frozen=True)
class Scene:
    """Positions are in the terrain's cells, so they follow its scale."""

    terrain: Terrain
    marks: NDArray[np.uint8]
    starts: Cells
    goals: Cells
    path: Cells = field(default_factory=positions)
    waypoints: Cells = field(default_factory=positions)
    """Only pictures show them."""
    current: Cells = field(default_factory=positions)
    """The cell that the latest step was about, if any."""
    values: NDArray[np.float64] | None = None
    """What `numbers` writes and `heat` colours: visit order or distance; NaN elsewhere."""
    value_range: tuple[float, float] = (0, 0)

    def heat_levels(self, count: int) -> tuple[NDArray[np.bool_], NDArray[np.uint8]]:
        """Which cells have a value, and where in the range each lies, from 0 to `count` - 1."""
        assert self.values is not None
        lowest, highest = self.value_range
        has_value = ~np.isnan(self.values)
        shares = (self.values[has_value] - lowest) / (highest - lowest or 1)
        return has_value, (shares * (count - 1)).round().astype(np.uint8)

    def cropped(self, top: int, left: int, rows: int, cols: int) -> "Scene":
        """A window on the scene. Its lists of cells may reach outside it."""
        window, corner = np.s_[top : top + rows, left : left + cols], (top, left)
        return replace(
            self,
            terrain=self.terrain.cropped(top, left, rows, cols),
            marks=self.marks[window],
            starts=self.starts - corner,
            goals=self.goals - corner,
            path=self.path - corner,
            current=self.current - corner,
            values=None if self.values is None else self.values[window],
        )


def grid_of(shown: object) -> Grid:
    if isinstance(shown, Grid):
        return shown
    if isinstance(shown, Route | Trace):
        return shown.grid
    raise MazeError(
        f"cannot draw an object of type {type(shown).__name__}: give a Grid, or what solve() or "
        "trace() returned. An array becomes a grid with Grid(walls=array)"
    )


def grids_of(subject: Subject) -> list[Grid]:
    return [trace.grid for trace in subject] if isinstance(subject, list) else [grid_of(subject)]


def plain_scene(shown: Grid | Route, scale: int = 1) -> Scene:
    """The map with its endpoints, and the path if there is one."""
    terrain = survey(grid_of(shown), scale)
    return Scene(
        terrain,
        np.zeros(terrain.shape, np.uint8),
        positions(() if shown.start is None else shown.start, scale),
        positions(shown.goals, scale),
        positions(shown.path if isinstance(shown, Route) else (), scale),
    )


def field_scene(grid: Grid, distances: ArrayLike, scale: int = 1) -> Scene:
    """The map with a value in each cell that the field reaches."""
    scene = plain_scene(grid, scale)
    values = np.asarray(distances)
    if values.shape != grid.shape or values.dtype.kind not in "iuf":
        raise MazeError(
            f"the field must be numbers in the grid's shape, {grid.shape}, but it is "
            f"{values.dtype} in the shape {values.shape}: give what distances() returned"
        )
    values = np.where(np.isfinite(values) & ~grid.walls, values, np.nan).astype(float, copy=False)
    extremes = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
    return replace(
        scene,
        starts=positions(),
        goals=positions(),
        values=pool(np.fmin, values, scale) if scale > 1 else values,
        value_range=(0, 0) if np.isnan(extremes[0]) else extremes,
    )


def numbered(scene: Scene, cells: ArrayLike, first: int) -> Scene:
    """The scene with these cells of the grid numbered in order."""
    rows, cols = positions(cells, scene.terrain.scale).T
    values = np.full(scene.terrain.shape, np.nan)
    order = np.arange(first, first + len(rows), dtype=float)
    np.fmin.at(values.reshape(-1), rows * values.shape[1] + cols, order)
    return replace(scene, values=values, value_range=(first, first + max(len(rows) - 1, 0)))
