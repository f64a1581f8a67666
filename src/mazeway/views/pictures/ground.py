"""Draws the map itself: the cells, the lines between them, and thin walls."""

import numpy as np
from numpy.typing import NDArray

from mazeway.playback.marks import Mark
from mazeway.views.basemap import DARKEST, Basemap, Gap
from mazeway.views.palette import HEAT, LIGHT, ramp, rgb
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.pen import Pen, Shape, arrowhead, bar
from mazeway.views.pictures.symbols import MARK_COLORS
from mazeway.views.scene import Scene

LEAST_DETAILED = 12
"""In smaller cells, lines and signs would only blur the colours."""

_SHADES = DARKEST + 1
_WALL = len(Mark) * _SHADES
_AVOIDED, _FIRST_HEAT = _WALL + 1, _WALL + 2
_HEAT_LEVELS = 128


def draw_ground(pen: Pen, layout: Layout, scene: Scene, heat: bool) -> None:
    basemap = scene.basemap
    cells = scene.marks * np.uint8(_SHADES)
    if basemap.shades is not None:
        cells += basemap.shades
    cells[tuple(scene.avoided[basemap.holds(scene.avoided)].T)] = _AVOIDED
    if heat:
        reached, levels = scene.heat_levels(_HEAT_LEVELS)
        cells[reached] = _FIRST_HEAT + levels
    np.putmask(cells, basemap.walls, _WALL)
    if basemap.outside is not None:
        np.putmask(cells, basemap.outside, 0)
    pen.mosaic(layout, cells, _colors(basemap))
    if layout.hex:
        _draw_honeycomb(pen, layout, basemap)
    else:
        _draw_rulings(pen, layout, basemap)


def _colors(basemap: Basemap) -> NDArray[np.uint8]:
    """Every mark in every shade, then a wall, an avoided cell and the heat map."""
    floors = ramp(basemap.shade_colors, np.linspace(0, 1, _SHADES))
    dimming = 1 - 0.6 * (1 - floors / 255)
    marked = [dimming * rgb(MARK_COLORS[mark]) for mark in Mark if mark != Mark.NONE]
    heats = ramp(HEAT, np.linspace(0, 1, _HEAT_LEVELS))
    return np.vstack([floors, *marked, rgb(LIGHT.wall), rgb(LIGHT.avoided), heats]).astype(np.uint8)


def _draw_rulings(pen: Pen, layout: Layout, basemap: Basemap) -> None:
    """The frame, faint where one can pass through it, and the lines between cells."""
    left, top, width, height = layout.left, layout.top, layout.width, layout.height
    if layout.size >= LEAST_DETAILED and basemap.outside is None:
        levels = [(left, y - 0.5) for y in range(top + layout.size, top + height, layout.size)]
        uprights = [(x - 0.5, top) for x in range(left + layout.size, left + width, layout.size)]
        pen.stamp(bar(width, 0, 1), levels, LIGHT.wall, opacity=0.12)
        pen.stamp(bar(0, height, 1), uprights, LIGHT.wall, opacity=0.12)
    is_walled_in = basemap.walls[[0, -1]].all() and basemap.walls[:, [0, -1]].all()
    if basemap.gaps is None and not is_walled_in:
        color = LIGHT.lines if basemap.wrap else LIGHT.muted
        for x, y in (left - 0.5, top - 0.5), (left + width + 0.5, top + height + 0.5):
            pen.stamp(bar(width + 1, 0, 1), (left - 0.5, y), color)
            pen.stamp(bar(0, height + 1, 1), (x, top - 0.5), color)


def _draw_honeycomb(pen: Pen, layout: Layout, basemap: Basemap) -> None:
    if layout.size >= LEAST_DETAILED:
        outline = Shape(layout.outline, 1.5)
        pen.stamp(outline, layout.centres(np.argwhere(~basemap.walls)), LIGHT.lines)
        pen.stamp(outline, layout.centres(np.argwhere(basemap.walls)), LIGHT.wall)


def draw_thin_walls(pen: Pen, layout: Layout, basemap: Basemap) -> None:
    if basemap.gaps is None:
        return
    size = layout.size
    stroke = max(1, round(size / 9))
    # An odd stroke is sharp only when it runs through the middle of pixels.
    to_corner = size / 2 + stroke % 2 / 2
    for side, (across, down) in zip(basemap.gaps, [(0, 1), (1, 0)], strict=True):
        if basemap.outside is not None:  # No wall stands between two cells outside the shape.
            beyond = np.pad(basemap.outside, [(across, across), (down, down)], constant_values=True)
            both = beyond[across:, down:] & beyond[: side.shape[0], : side.shape[1]]
            side = np.where(both, np.uint8(Gap.OPEN), side)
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
