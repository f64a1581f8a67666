"""The symbols that the map and its legend share."""

import numpy as np
from numpy.typing import ArrayLike

from mazeway.playback.marks import Mark
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.pen import Pen, Shape, arrowhead, disc, square

MARK_COLORS = {
    Mark.VISITED: LIGHT.visited,
    Mark.GOAL_SIDE: LIGHT.goal_side,
    Mark.FRONTIER: LIGHT.frontier,
    Mark.BACKTRACKED: LIGHT.backtracked,
    Mark.SCANNED: LIGHT.scanned,
}
WAYPOINT_COLOR = "#f26a00"

_RING = [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 25)]
# Each is in cells: the points, their scale, and the stroke.
_MARK_SHAPES = {
    Mark.VISITED: ([(0, 0)], 0, 0.17),
    Mark.GOAL_SIDE: ([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)], 0.15, 0.06),
    Mark.FRONTIER: (_RING, 0.19, 0.07),
    Mark.BACKTRACKED: ([(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)], 0.11, 0.06),
    Mark.SCANNED: ([(-1, 0), (1, 0)], 0.11, 0.06),
}
_LEAST_LETTERED = 13


def draw_mark(pen: Pen, mark: Mark, at: ArrayLike, size: float) -> None:
    """The sign that tells a mark from the others without its colour."""
    points, scale, stroke = _MARK_SHAPES[mark]
    scaled = tuple((x * scale * size, y * scale * size) for x, y in points)
    pen.stamp(Shape(scaled, max(stroke * size, 1.2)), at, LIGHT.ink, opacity=0.45)


def draw_start(pen: Pen, at: ArrayLike, size: float) -> None:
    _draw_badge(pen, disc(size), at, size, LIGHT.start, "S")


def draw_goal(pen: Pen, at: ArrayLike, size: float) -> None:
    side = size * 0.94 if size >= _LEAST_LETTERED else size
    _draw_badge(pen, square(side, rounding=side // 6), at, size, LIGHT.goal, "E")


def draw_stop(pen: Pen, at: ArrayLike, size: float, number: int = 1) -> None:
    label = str(number)
    pen.stamp(disc(size), at, LIGHT.start)
    if size >= _LEAST_LETTERED:
        pen.stamp(disc(size * 0.82), at, LIGHT.floor)
        pen.write([label], at, round(size * min(0.56, 1.1 / len(label))), LIGHT.start, bold=True)


def draw_avoided(pen: Pen, at: ArrayLike, size: float) -> None:
    """A slash, for a cell that already has the colour."""
    slash = Shape(((-0.22 * size, 0.22 * size), (0.22 * size, -0.22 * size)), max(size * 0.07, 1.2))
    pen.stamp(slash, at, LIGHT.ink, opacity=0.45)


def draw_climb(way: int, pen: Pen, at: ArrayLike, size: float) -> None:
    """Where a path leaves a level: a triangle that points up for `way` 1, and down for -1."""
    pen.stamp(disc(size), at, LIGHT.path)
    pen.stamp(
        arrowhead(0, -way * size * 0.27), np.subtract(at, (0, way * size * 0.04)), LIGHT.floor
    )


def draw_portal(pen: Pen, at: ArrayLike, size: float) -> None:
    pen.stamp(disc(size), at, LIGHT.portal)
    pen.stamp(disc(size * 0.68), at, LIGHT.floor)
    pen.stamp(disc(size * 0.36), at, LIGHT.portal)


def _draw_badge(
    pen: Pen, shape: Shape, at: ArrayLike, size: float, color: str, letter: str
) -> None:
    pen.stamp(shape, at, color)
    if size >= _LEAST_LETTERED:
        pen.write([letter] * (np.size(at) // 2), at, round(size * 0.64), LIGHT.floor, bold=True)
