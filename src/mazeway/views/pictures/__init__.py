"""PNG, SVG and GIF files, as bytes.

A reel gives the scenes, a sheet places them, and a pen draws them in one format.
"""

import math
from functools import partial

from numpy.typing import ArrayLike

from mazeway.formats.stamp import stamped
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.views.pictures.animation import encode_gif
from mazeway.views.pictures.backdrop import draw_on_backdrop
from mazeway.views.pictures.drawing import Style, size_for_numbers, widest_number
from mazeway.views.pictures.legend import Key, keys_for
from mazeway.views.pictures.pen import Pen
from mazeway.views.pictures.raster import RasterPen
from mazeway.views.pictures.reel import END, Reel, RouteReel, TraceReel
from mazeway.views.pictures.sheet import Panel, Room, Sheet, arrangement, least_size
from mazeway.views.pictures.vector import VectorPen
from mazeway.views.scene import Cells, Subject, field_scene, grid_of, grids_of, positions

_STILL = Room(usual=1000, most=8192)
_MOVING = Room(usual=800, most=1280)
_PREVIEW = Room(usual=560, most=1280)


def encode(
    subject: Subject, suffix: str, numbers: bool, heat: bool, speed: float | None, waypoints: Cells
) -> bytes:
    style = Style(numbers, heat, bare=isinstance(subject, Grid))
    if suffix == ".gif":
        return encode_gif(_reel(subject, style, _MOVING, waypoints), style, _MOVING, speed)
    backdrop = grids_of(subject)[0].source.backdrop
    if backdrop and isinstance(subject, Route) and not (numbers or heat):
        new_pen = partial(_pen, suffix, subject.grid)
        return draw_on_backdrop(new_pen, backdrop, subject, waypoints, _STILL.usual).encode()
    data = _last_moment(subject, suffix, style, _STILL, waypoints)
    return stamped(data, subject) if isinstance(subject, Grid) and suffix == ".png" else data


def preview(subject: Subject) -> bytes:
    """A PNG small enough for a notebook."""
    return _last_moment(subject, ".png", Style(), _PREVIEW, positions())


def encode_field(grid: Grid, field: ArrayLike, suffix: str) -> bytes:
    """A heat map, with the distances written in if they fit."""
    scene = field_scene(grid, field, _scale([grid_of(grid)], _STILL))
    fitting = _STILL.usual / max(grid.shape)
    numbers = fitting >= size_for_numbers(1) and fitting >= size_for_numbers(widest_number(scene))
    keys = keys_for([scene], "distance")
    return _still([Panel(scene)], keys, Style(numbers, heat=True), _STILL, suffix, grid)


def _last_moment(
    subject: Subject, suffix: str, style: Style, room: Room, waypoints: Cells
) -> bytes:
    reel = _reel(subject, style, room, waypoints)
    panels = reel.panels(END)
    keys = keys_for([panel.scene for panel in panels], reel.heat_of if style.heat else None)
    if isinstance(subject, Grid) and panels[0].scene.terrain.scale == 1:
        keys = []
    return _still(panels, keys, style, room, suffix, grids_of(subject)[0])


def _still(
    panels: list[Panel], keys: list[Key], style: Style, room: Room, suffix: str, grid: Grid
) -> bytes:
    sheet = Sheet(panels, keys, style, room)
    pen = _pen(suffix, grid, sheet.width, sheet.height)
    sheet.draw(pen, panels)
    return pen.encode()


def _pen(suffix: str, grid: Grid, width: int, height: int) -> Pen:
    if suffix == ".svg":
        return VectorPen(width, height, title=grid.source.name or "maze")
    return RasterPen(width, height)


def _reel(subject: Subject, style: Style, room: Room, waypoints: Cells) -> Reel:
    scale, with_values = _scale(grids_of(subject), room), style.numbers or style.heat
    if isinstance(subject, list):
        return TraceReel(subject, scale, with_values, waypoints // scale)
    return RouteReel(subject, scale, with_values, waypoints // scale)


def _scale(grids: list[Grid], room: Room) -> int:
    """1 if the maps fit, or else how many times they must shrink."""
    rows, cols = (max(grid.shape[axis] for grid in grids) for axis in (0, 1))
    down, across = arrangement(len(grids), rows, cols)
    cells = max(down * rows, across * cols)
    least = max(least_size(rooms=g.exits is not None, hex=g.moves == "hex") for g in grids)
    return 1 if cells * least <= room.most else max(2, math.ceil(cells / room.most))
