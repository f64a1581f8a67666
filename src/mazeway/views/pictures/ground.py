"""Draws what lies under a route: the cells, the lines between them, and thin walls."""

import numpy as np
from numpy.typing import NDArray

from mazeway.views.palette import HEAT, LIGHT, ramp, rgb
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.pen import Pen, Shape, arrowhead, bar
from mazeway.views.pictures.symbols import MARK_COLORS
from mazeway.views.scene import Mark, Scene
from mazeway.views.terrain import DARKEST, Gap, Terrain

LEAST_DETAILED = 12
"""In smaller cells, lines and signs would only blur the colours."""

_SHADES = DARKEST + 1
_WALL = len(Mark) * _SHADES
_HEAT_LEVELS = 128


def draw_ground(pen: Pen, layout: Layout, scene: Scene, heat: bool) -> None:
    terrain = scene.terrain
    cells = scene.marks * np.uint8(_SHADES)
    if terrain.shades is not None:
        cells += terrain.shades
    if heat:
        reached, levels = scene.heat_levels(_HEAT_LEVELS)
        cells[reached] = _WALL + 1 + levels
    np.putmask(cells, terrain.walls, _WALL)
    pen.mosaic(layout, cells, _colors(terrain))
    if layout.hex:
        _draw_honeycomb(pen, layout, terrain)
    else:
        _draw_rulings(pen, layout, terrain)
    if terrain.gaps:
        _draw_thin_walls(pen, layout, terrain.gaps)


def shade_colors(terrain: Terrain) -> tuple[str, str]:
    return LIGHT.floor, LIGHT.costly if terrain.cost_range else LIGHT.muted


def _colors(terrain: Terrain) -> NDArray[np.uint8]:
    """Every mark in every shade, then the wall, then the heat map."""
    floors = ramp(shade_colors(terrain), np.linspace(0, 1, _SHADES))
    dimming = 1 - 0.6 * (1 - floors / 255)
    marked = [dimming * rgb(MARK_COLORS[mark]) for mark in Mark if mark != Mark.NONE]
    heats = ramp(HEAT, np.linspace(0, 1, _HEAT_LEVELS))
    return np.vstack([floors, *marked, rgb(LIGHT.wall), heats]).astype(np.uint8)


def _draw_rulings(pen: Pen, layout: Layout, terrain: Terrain) -> None:
    """The frame, faint where one can pass through it, and the lines between cells."""
    left, top, width, height = layout.left, layout.top, layout.width, layout.height
    if layout.size >= LEAST_DETAILED:
        levels = [(left, y - 0.5) for y in range(top + layout.size, top + height, layout.size)]
        uprights = [(x - 0.5, top) for x in range(left + layout.size, left + width, layout.size)]
        pen.stamp(bar(width, 0, 1), levels, LIGHT.wall, opacity=0.12)
        pen.stamp(bar(0, height, 1), uprights, LIGHT.wall, opacity=0.12)
    is_walled_in = terrain.walls[[0, -1]].all() and terrain.walls[:, [0, -1]].all()
    if terrain.gaps is None and not is_walled_in:
        color = LIGHT.lines if terrain.wrap else LIGHT.muted
        for x, y in (left - 0.5, top - 0.5), (left + width + 0.5, top + height + 0.5):
            pen.stamp(bar(width + 1, 0, 1), (left - 0.5, y), color)
            pen.stamp(bar(0, height + 1, 1), (x, top - 0.5), color)


def _draw_honeycomb(pen: Pen, layout: Layout, terrain: Terrain) -> None:
    if layout.size >= LEAST_DETAILED:
        outline = Shape(layout.outline, 1.5)
        pen.stamp(outline, layout.centres(np.argwhere(~terrain.walls)), LIGHT.lines)
        pen.stamp(outline, layout.centres(np.argwhere(terrain.walls)), LIGHT.wall)


def _draw_thin_walls(
    pen: Pen, layout: Layout, gaps: tuple[NDArray[np.uint8], NDArray[np.uint8]]
) -> None:
    size = layout.size
    stroke = max(1, round(size / 9))
    # An odd stroke is sharp only when it runs through the middle of pixels.
    to_corner = size / 2 + stroke % 2 / 2
    for side, (across, down) in zip(gaps, [(0, 1), (1, 0)], strict=True):
        for gap, way in [(Gap.SHUT, 0), (Gap.ONWARD, 1), (Gap.BACK, -1)]:
            corners = layout.centres(np.argwhere(side == gap.value)) - to_corner
            line = bar(across * size, down * size, stroke)
            if gap == Gap.SHUT:
                pen.stamp(line, corners, LIGHT.wall)
            elif size < LEAST_DETAILED:
                pen.stamp(line, corners, LIGHT.wall, opacity=0.35)
            else:
                arrow = arrowhead(down * way * size * 0.17, across * way * size * 0.17)
                pen.stamp(arrow, corners + np.array([across, down]) * size / 2, LIGHT.ink)
