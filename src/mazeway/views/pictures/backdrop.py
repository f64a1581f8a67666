"""Draws a route on the picture that its maze was read from."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps

from mazeway.formats.pictures.decode import as_seen
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.source import Backdrop
from mazeway.views.basemap import Cells
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.layout import Points
from mazeway.views.pictures.pen import Pen, Shape, square
from mazeway.views.pictures.symbols import draw_goal, draw_start, draw_stop
from mazeway.views.pictures.trail import draw_path, draw_waypoints
from mazeway.views.scene import plain_scene

_LEAST_BADGE, _MOST_TINY = 20, 6
"""In pixels."""
_WIDE_CORRIDOR = 4
"""In cells."""
_STRETCH = 24
"""The bends of a curve that are drawn at once."""


def draw_on_backdrop(
    new_pen: Callable[[int, int], Pen],
    backdrop: Backdrop,
    route: Route,
    waypoints: Cells,
    usual: int,
) -> Pen:
    """A maze keeps its size, and its walls stay clear. A robot's map grows to about `usual`."""
    image, is_maze = as_seen(backdrop.image).convert("RGB"), route.grid.source.frame is None
    zoom = 1 if is_maze else max(1, round(usual / max(image.size)))
    pen = new_pen(image.width * zoom, image.height * zoom)
    pen.paste(ImageOps.scale(image, zoom, Image.Resampling.NEAREST), 0, 0)

    ys, xs = backdrop.centres()
    pitch = _pitch(ys, xs) * zoom
    least = max(image.size) * zoom / 45
    if is_maze:
        least = min(max(least, _LEAST_BADGE), backdrop.corridor or _spare_room(route.grid, pitch))

    def centres(cells: ArrayLike) -> Points:
        rows, cols = np.asarray(cells, int).reshape(-1, 2).clip(0, np.subtract(ys.shape, 1)).T
        return np.floor(np.column_stack([xs[rows, cols], ys[rows, cols]]) * zoom) + 0.5

    path, badge = route.path, _odd(max(pitch * 0.8, least))
    if backdrop.corridor and len(path) > 1 and np.abs(np.diff(path, axis=0)).max() <= 1:
        stroke = _odd(max(least * 0.4, 3))
        _draw_curve(pen, centres(path), backdrop.corridor / 4, stroke)
        covers_walls = _brushes_walls(route, int(stroke // 2))
    else:
        stroke = _odd(max(pitch * 0.4, least / 4))
        scene = plain_scene(route)
        draw_path(pen, centres, scene.basemap, scene.path, stroke)
        covers_walls = is_maze and stroke > pitch and backdrop.row_centres.ndim == 1
    draw_waypoints(pen, centres(waypoints), stroke)
    if covers_walls:
        pen.paste(_walls_alone(image, backdrop, route.grid.walls), 0, 0)
    if route.avoided is not None:
        pen.stamp(square(max(pitch * 0.8, 1)), centres(route.avoided), LIGHT.avoided)
    for number, stop in enumerate(() if route.stops is None else route.stops, 1):
        draw_stop(pen, centres(stop), badge, number)
    draw_goal(pen, centres(route.goals), badge)
    draw_start(pen, centres(route.start), badge)
    return pen


def _brushes_walls(route: Route, reach: int) -> bool:
    """A route that ignores costs, as that of `bfs` does, runs right along the walls."""
    walls, middle = route.grid.walls, route.path[4 * reach : len(route.path) - 4 * reach]
    beside = middle[:, None] + reach * np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])
    return bool(walls[tuple(beside.clip(0, np.subtract(walls.shape, 1)).T)].any())


def _pitch(ys: NDArray[np.float64], xs: NDArray[np.float64]) -> float:
    """The mean distance between neighbouring cells, along the side on which it is least."""
    sides = [(ys[0], xs[0]), (ys[-1], xs[-1]), (ys[:, 0], xs[:, 0]), (ys[:, -1], xs[:, -1])]
    pitches = [np.hypot(np.ptp(y), np.ptp(x)) / (len(y) - 1) for y, x in sides if len(y) > 1]
    return float(min(pitches, default=1))


def _draw_curve(pen: Pen, points: Points, reach: float, stroke: float) -> None:
    """A path from pixel to pixel is a staircase, so each point is averaged with those nearby."""
    span = max(2, round(reach))
    weights = np.hanning(4 * span + 1)
    # Mirrored about its ends, the curve keeps them in place.
    padded = np.pad(points, ((2 * span, 2 * span), (0, 0)), "reflect", reflect_type="odd")
    curve = np.column_stack(
        [np.convolve(each, weights / weights.sum(), "valid") for each in padded.T]
    )
    step = max(2, min(span // 2, int(stroke)))
    bends = np.vstack([curve[::step], curve[-1]])
    # Short stretches keep the pen from working on the whole picture at once.
    for first in range(0, len(bends) - 1, _STRETCH):
        stretch = bends[first : first + _STRETCH + 1]
        pen.stamp(Shape(tuple(map(tuple, stretch.tolist())), stroke), (0, 0), LIGHT.path)


def _spare_room(grid: Grid, pitch: float) -> float:
    """Where corridors are many tiny cells wide, their mean width in pixels. Elsewhere 0."""
    if grid.exits is not None or pitch > _MOST_TINY:
        return 0
    walled = np.pad(grid.walls, 1, constant_values=True)
    edge = sum(np.count_nonzero(np.diff(walled, axis=axis)) for axis in (0, 1))
    width = 2 * np.count_nonzero(~walled) / edge
    return float(width * pitch) if width >= _WIDE_CORRIDOR else 0


def _walls_alone(image: Image.Image, backdrop: Backdrop, walls: NDArray[np.bool_]) -> Image.Image:
    """The picture, transparent wherever the nearest cell is open."""
    rows, cols = (
        np.searchsorted((centres[:-1] + centres[1:]) / 2, np.arange(pixels) + 0.5)
        for centres, pixels in [
            (backdrop.row_centres, image.height),
            (backdrop.col_centres, image.width),
        ]
    )
    layer = image.convert("RGBA")
    layer.putalpha(Image.fromarray(walls[rows][:, cols]))
    return layer


def _odd(pixels: float) -> int:
    """The odd number at or below it: such a width lies evenly round one pixel."""
    return max(1, int(pixels - 1) // 2 * 2 + 1)
