"""A grid, a route, a trace or a distance field as a text box."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.scene import Mark, field_scene, grid_of, plain_scene, positions
from mazeway.views.terrain import Terrain
from mazeway.views.text.boxes import box, box_shape
from mazeway.views.text.canvas import Canvas, to_lines
from mazeway.views.text.glyphs import PORTAL, cell_characters, costs_are_digits
from mazeway.views.wording import number

_PORTALS_LISTED = 8


def render(shown: Grid | Route | Trace, *, color: bool = False, ascii: bool = False) -> str:
    """The text box of a grid, of a route's path, or of the cells that a trace visited.

    `color` adds terminal colour codes. `ascii` draws with `#`, `-` and `|` alone.
    """
    if isinstance(shown, Trace):
        scene = replace(plain_scene(shown.route), path=positions())
        scene.marks[tuple(shown.visited.T)] = Mark.VISITED
    else:
        scene = plain_scene(shown)
    canvas = box(cell_characters(scene, ascii)[..., None], scene.terrain, ascii)
    return "\n".join([*to_lines(canvas, color), *_notes(scene.terrain)])


def render_field(grid: Grid, field: ArrayLike, *, color: bool = False, ascii: bool = False) -> str:
    """The text box with each cell's distance in it. A cell that was not reached is blank."""
    scene = field_scene(grid, field)
    assert scene.values is not None
    terrain = replace(scene.terrain, shades=None)
    cells = cell_characters(replace(scene, terrain=terrain), ascii)
    canvas = box(_with_numbers(cells, scene.values, terrain), terrain, ascii)
    return "\n".join(to_lines(canvas, color))


def box_width(shown: Grid | Route | Trace, field: ArrayLike | None = None) -> int:
    """How many characters wide `render`, or `render_field` with this field, draws its box."""
    grid = grid_of(shown)
    values = None if field is None else field_scene(grid, field).values
    digits = 1 if values is None else _labels(values)[0].shape[1]
    rooms, hex = grid.exits is not None, grid.moves == "hex"
    return box_shape(*grid.shape, rooms=rooms, hex=hex, digits=digits)[1]


def _labels(values: NDArray[np.float64]) -> tuple[NDArray[np.str_], NDArray[np.float64]]:
    """The distinct values in order, after their right-aligned characters."""
    distinct = np.unique(values[~np.isnan(values)])
    labels = [number(value) for value in distinct.tolist()]
    digits = max(map(len, labels), default=1)
    aligned = np.array([label.rjust(digits) for label in labels], f"<U{digits}")
    return aligned.view("<U1").reshape(-1, digits), distinct


def _with_numbers(cells: Canvas, values: NDArray[np.float64], terrain: Terrain) -> Canvas:
    labels, distinct = _labels(values)
    wide = np.repeat(cells[..., None], labels.shape[1], axis=2)
    wide["glyph"][~terrain.walls] = " "
    reached = ~np.isnan(values)
    wide["glyph"][reached] = labels[np.searchsorted(distinct, values[reached])]
    return wide


def _notes(terrain: Terrain) -> list[str]:
    """What the box cannot show by itself."""
    notes = []
    if terrain.cost_range and not costs_are_digits(terrain):
        notes.append("costs: blank is {:g}, 9 is up to {:g}".format(*terrain.cost_range))
    if terrain.wrap:
        notes.append("opposite edges join")
    for way_in, way_out in terrain.portals[:_PORTALS_LISTED].tolist():
        notes.append("{} ({},{}) to ({},{})".format(PORTAL.glyph, *way_in, *way_out))
    if len(terrain.portals) > _PORTALS_LISTED:
        notes.append(f"{PORTAL.glyph} and {len(terrain.portals) - _PORTALS_LISTED:,} more")
    return notes
