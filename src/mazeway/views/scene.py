"""One moment of a search, ready to be drawn as text or as a picture."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.basemap import Basemap, Cells, basemap_of

Subject = Grid | Route | list[Trace]
"""What one file shows."""
Moves = NDArray[np.int64]
"""Pairs of cells, shaped (n, 2, 2)."""


def no_cells() -> Cells:
    return np.empty((0, 2), np.int64)


def moves_of(path: Cells) -> Moves:
    return np.stack([path[:-1], path[1:]], axis=1)


class Scores(NamedTuple):
    """The numbers that a search has for each cell; NaN where it has none."""

    cost: NDArray[np.float64]
    """Known as g."""
    estimate: NDArray[np.float64] | None = None
    """Known as h."""
    priority: NDArray[np.float64] | None = None
    """Known as f."""


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    """Its arrays and cells are those of the basemap, so they are flat and follow its scale."""

    basemap: Basemap
    marks: NDArray[np.uint8]
    starts: Cells = field(default_factory=no_cells)
    goals: Cells = field(default_factory=no_cells)
    path: Cells = field(default_factory=no_cells)
    ups: Moves = field(default_factory=lambda: moves_of(no_cells()))
    """The path's moves to a level with a higher number."""
    downs: Moves = field(default_factory=lambda: moves_of(no_cells()))
    retraces: bool = False
    """Whether the path enters a cell twice, so that its direction needs showing."""
    other_paths: Moves = field(default_factory=lambda: moves_of(no_cells()))
    """Every move of the paths that `all-paths` found."""
    stops: Cells = field(default_factory=no_cells)
    avoided: Cells = field(default_factory=no_cells)
    waypoints: Cells = field(default_factory=no_cells)
    """Only pictures show them."""
    current: Cells = field(default_factory=no_cells)
    """The cell that the search is working from, if any."""
    values: NDArray[np.float64] | None = None
    """What `numbers` writes and `heat` colours: visit order or distance; NaN elsewhere."""
    value_range: tuple[float, float] = (0, 0)
    scores: Scores | None = None

    def with_path(self, cells: NDArray[Any]) -> "Scene":
        """The scene with these cells of the grid as its path."""
        path = self.basemap.place(cells)
        if self.basemap.unfolding.dimensions == 2 or self.basemap.unfolding.is_projection:
            return replace(self, path=path)
        moves, climbs = moves_of(path), np.diff(cells[:, 0])
        return replace(self, path=path, ups=moves[climbs > 0], downs=moves[climbs < 0])

    def heat_levels(self, count: int) -> tuple[NDArray[np.bool_], NDArray[np.uint8]]:
        """Which cells have a value, and where in the range each lies, from 0 to `count` - 1."""
        assert self.values is not None
        lowest, highest = self.value_range
        has_value = ~np.isnan(self.values)
        shares = (self.values[has_value] - lowest) / (highest - lowest or 1)
        return has_value, (shares * (count - 1)).round().astype(np.uint8)

    def tiles(self) -> list[tuple[str, "Scene"]]:
        """Each level or projection with its title. A 2D scene is its own tile, with no title."""
        if self.basemap.unfolding.dimensions == 2:
            return [("", self)]
        return [(title, self.cropped(*window)) for title, *window in self.basemap.unfolding.tiles]

    def cropped(self, top: int, left: int, rows: int, cols: int) -> "Scene":
        """A window on the scene. Its lists of cells may reach outside it."""
        window = np.s_[top : top + rows, left : left + cols]
        places = [each.name for each in fields(self) if each.type in (Cells, Moves)]
        scores = [None if each is None else each[window] for each in self.scores or ()]
        return replace(
            self,
            basemap=self.basemap.cropped(top, left, rows, cols),
            marks=self.marks[window],
            values=None if self.values is None else self.values[window],
            scores=self.scores and Scores._make(scores),
            **{name: getattr(self, name) - (top, left) for name in places},
        )


def grid_of(shown: object) -> Grid:
    if isinstance(shown, Grid):
        return shown
    if isinstance(shown, Route | Trace):
        return shown.grid
    raise MazeError(
        f"cannot draw an object of type {type(shown).__name__}: give a Grid, or what solve() or "
        "trace() returned. For an array, use Grid(walls=array), or save_field for distances"
    )


def grids_of(subject: Subject) -> list[Grid]:
    return [trace.grid for trace in subject] if isinstance(subject, list) else [grid_of(subject)]


def plain_scene(shown: Grid | Route, scale: int = 1) -> Scene:
    """The map with its endpoints, and the path if there is one."""
    basemap = basemap_of(grid_of(shown), scale)
    starts = basemap.place(() if shown.start is None else shown.start)
    scene = Scene(basemap, np.zeros(basemap.shape, np.uint8), starts, basemap.place(shown.goals))
    if isinstance(shown, Grid):
        return scene
    scene = scene.with_path(shown.path)
    if shown.avoided is not None:
        scene = replace(scene, avoided=basemap.place(shown.avoided))
    if shown.stops is not None:
        scene = replace(scene, stops=basemap.place(shown.stops))
    visits = np.sort(np.ravel_multi_index(tuple(shown.path.T), shown.grid.shape))
    # An end of the path that has been walled since shows as the wall. A goal may lie on a wall
    # from the outset, with `nearest`, but then the path stops short of it.
    ends = np.vstack([scene.path[:1], scene.path[-1:]])
    walled = ends[basemap.walls[tuple(ends.T)]]
    starts, goals = (
        cells[~(cells[:, None] == walled).all(-1).any(-1)] for cells in (starts, scene.goals)
    )
    return replace(scene, starts=starts, goals=goals, retraces=not np.diff(visits).all())


def field_scene(grid: Grid, distances: ArrayLike, scale: int = 1) -> Scene:
    """The map with a value in each cell that the field reaches."""
    basemap, values = basemap_of(grid_of(grid), scale), np.asarray(distances)
    if values.shape != grid.shape or values.dtype.kind not in "iuf":
        raise MazeError(
            f"the field must be numbers in the grid's shape, {grid.shape}, but it is "
            f"{values.dtype} in the shape {values.shape}: give what distances() returned"
        )
    values = np.where(np.isfinite(values) & ~grid.walls, values, np.nan).astype(float, copy=False)
    extremes = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
    return Scene(
        basemap,
        np.zeros(basemap.shape, np.uint8),
        values=basemap.unfolding.spread(values, np.nan, np.fmin),
        value_range=(0, 0) if np.isnan(extremes[0]) else extremes,
    )


def numbered(scene: Scene, cells: NDArray[Any], first: int) -> Scene:
    """The scene with these cells of the grid numbered in order."""
    values = np.full(scene.basemap.shape, np.nan)
    order = np.arange(first, first + len(cells), dtype=float)
    for rows, cols in scene.basemap.unfolding.places(cells).swapaxes(1, 2):
        np.fmin.at(values.reshape(-1), rows * values.shape[1] + cols, order)
    return replace(scene, values=values, value_range=(first, first + max(len(cells) - 1, 0)))
