"""A grid, a route, a trace or a distance field as a text box."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.grid import Grid
from mazeway.playback.marks import Mark
from mazeway.playback.words import cell_name
from mazeway.results import Route, Trace
from mazeway.views.basemap import Basemap
from mazeway.views.captions import number, obstruction
from mazeway.views.scene import Scene, field_scene, grid_of, plain_scene
from mazeway.views.text.boxes import box_shape_of, boxes
from mazeway.views.text.canvas import Canvas, to_lines
from mazeway.views.text.glyphs import PORTAL, cell_characters, costs_are_digits, signs_in

_PORTALS_LISTED = 8


def render(shown: Grid | Route | Trace, *, color: bool = False, ascii: bool = False) -> str:
    """The text box of a grid, of a route's path, or of the cells that a trace visited.

    `color` adds terminal colour codes. `ascii` draws with `#`, `-` and `|` alone.
    """
    if isinstance(shown, Trace):
        scene = plain_scene(shown.route).with_path(shown.route.path[:0])
        scene.marks[tuple(scene.basemap.place(shown.visited).T)] = Mark.VISITED
    else:
        scene = plain_scene(shown)
    canvas = boxes(cell_characters(scene, ascii)[..., None], scene.basemap, ascii)
    return "\n".join([*to_lines(canvas, color), *_notes(shown, scene)])


def render_field(grid: Grid, field: ArrayLike, *, color: bool = False, ascii: bool = False) -> str:
    """The text box with each cell's distance in it. A cell that was not reached is blank."""
    scene = field_scene(grid, field)
    assert scene.values is not None
    basemap = replace(scene.basemap, shades=None)
    cells = cell_characters(replace(scene, basemap=basemap), ascii)
    canvas = boxes(_with_numbers(cells, scene.values, basemap), basemap, ascii)
    return "\n".join(to_lines(canvas, color))


def box_width(shown: Grid | Route | Trace, field: ArrayLike | None = None) -> int:
    """How many characters wide `render`, or `render_field` with this field, draws its box."""
    grid = grid_of(shown)
    values = None if field is None else field_scene(grid, field).values
    digits = 1 if values is None else _labels(values)[0].shape[1]
    return box_shape_of(grid, digits)[1]


def _labels(values: NDArray[np.float64]) -> tuple[NDArray[np.str_], NDArray[np.float64]]:
    """The distinct values in order, after their right-aligned characters."""
    distinct = np.unique(values[~np.isnan(values)])
    labels = [number(value) for value in distinct.tolist()]
    digits = max(map(len, labels), default=1)
    aligned = np.array([label.rjust(digits) for label in labels], f"<U{digits}")
    return aligned.view("<U1").reshape(-1, digits), distinct


def _with_numbers(cells: Canvas, values: NDArray[np.float64], basemap: Basemap) -> Canvas:
    labels, distinct = _labels(values)
    wide = np.repeat(cells[..., None], labels.shape[1], axis=2)
    wide["glyph"][~basemap.walls] = " "
    reached = ~np.isnan(values)
    wide["glyph"][reached] = labels[np.searchsorted(distinct, values[reached])]
    return wide


def _notes(shown: Grid | Route | Trace, scene: Scene) -> list[str]:
    """What the box cannot show by itself."""
    basemap, portals, notes = scene.basemap, grid_of(shown).portals, []
    if basemap.cost_range and not costs_are_digits(basemap):
        notes.append("costs: blank is {:g}, 9 is up to {:g}".format(*basemap.cost_range))
    if basemap.unfolding.is_projection:
        notes.append("the darker a cell, the more walls lie behind it")
    notes += basemap.notes
    notes += [f"{look.glyph} {name}" for name, look in signs_in(scene).items()]
    for way_in, way_out, _ in portals[:_PORTALS_LISTED]:
        notes.append(f"{PORTAL.glyph} {cell_name(way_in)} to {cell_name(way_out)}")
    if len(portals) > _PORTALS_LISTED:
        notes.append(f"{PORTAL.glyph} and {len(portals) - _PORTALS_LISTED:,} more")
    if isinstance(shown, Route) and (blocked := obstruction(shown)):
        notes.append(blocked)
    return notes
