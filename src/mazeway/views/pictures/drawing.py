"""Draws one scene, from the ground up."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.views.basemap import Cells
from mazeway.views.palette import DARK, LIGHT
from mazeway.views.pictures import symbols
from mazeway.views.pictures.figures import write_costs, write_numbers, write_scores
from mazeway.views.pictures.ground import LEAST_DETAILED, draw_ground, draw_thin_walls
from mazeway.views.pictures.layout import Layout, Points
from mazeway.views.pictures.pen import Pen, Shape, disc, square
from mazeway.views.pictures.trail import (
    draw_directions,
    draw_links,
    draw_moves,
    draw_path,
    draw_portals,
    draw_waypoints,
)
from mazeway.views.scene import Scene, moves_of

_MOST_ENLARGED = 30
"""With more goals and portals than this, none grows past its cell."""


@dataclass(frozen=True)
class Style:
    numbers: bool = False
    heat: bool = False
    labels: bool = False
    bare: bool = False
    """Whether to hide nothing and add nothing, so that the map can be loaded from its picture."""


def draw_scene(pen: Pen, layout: Layout, scene: Scene, style: Style) -> None:
    basemap, size, centres = scene.basemap, layout.size, layout.centres
    longest = max(layout.width, layout.height)
    badge = size * 0.8 if size >= LEAST_DETAILED else size - 1 if basemap.gaps else size
    # On a large map, the endpoints grow past their cells so that one can find them.
    if not style.bare and len(scene.goals) + len(basemap.portals) <= _MOST_ENLARGED:
        badge = max(badge, min(longest / 52, 8 * size + 24), 14)
    stroke = _stroke(size, longest, is_fine=basemap.reach > 1 or bool(scene.scores))

    draw_ground(pen, layout, scene, style.heat)
    if size >= LEAST_DETAILED:
        _draw_signs(pen, layout, scene, style)
    has_numbers = style.numbers or scene.scores is not None
    if not has_numbers:
        write_costs(pen, layout, scene)
    draw_links(pen, centres, basemap, stroke, badge)
    _draw_paths(pen, layout, scene, stroke)
    draw_thin_walls(pen, layout, basemap)  # Over the path, since one may have been built since.
    draw_portals(pen, centres, basemap, badge * 0.85)
    if style.numbers:
        write_numbers(pen, layout, scene, style.heat)
    if scene.scores:
        write_scores(pen, layout, scene)
    _draw_endpoints(pen, layout, scene, badge)
    _draw_climbs(pen, layout, scene, badge, has_numbers)
    if size >= LEAST_DETAILED:
        _draw_current(pen, layout, scene)


def _draw_current(pen: Pen, layout: Layout, scene: Scene) -> None:
    # Among thin walls, a black frame on the cell's edge would pass for four more walls.
    side, color = (0.7, LIGHT.start) if scene.basemap.gaps else (0.93, LIGHT.ink)
    corners = layout.outline if layout.hex else square(layout.size * side).points
    pen.stamp(
        Shape(corners, min(layout.size / 14, 4)), _centres(layout, scene, scene.current), color
    )


def _centres(layout: Layout, scene: Scene, cells: Cells) -> Points:
    """Of those cells that are on this level."""
    if not len(cells):
        return np.empty((0, 2))
    return layout.centres(cells[scene.basemap.holds(cells)])


def _aside(layout: Layout) -> NDArray[np.float64]:
    """From the middle of a cell to its lower right corner, clear of a number."""
    shares = (0.24, 0.26) if layout.hex else (0.3, 0.3)
    return np.array([round(share * layout.size) for share in shares], float)


def _draw_signs(pen: Pen, layout: Layout, scene: Scene, style: Style) -> None:
    for mark in symbols.MARK_COLORS:
        at = layout.centres(np.argwhere(scene.marks == mark.value))
        if scene.scores:
            symbols.draw_mark(pen, mark, at + _aside(layout), layout.size * 0.45)
        elif not (style.numbers and mark.is_visit):  # A number is sign enough.
            symbols.draw_mark(pen, mark, at, layout.size)
    symbols.draw_avoided(pen, _centres(layout, scene, scene.avoided), layout.size)


def _draw_paths(pen: Pen, layout: Layout, scene: Scene, stroke: float) -> None:
    basemap, centres, is_detailed = scene.basemap, layout.centres, layout.size >= LEAST_DETAILED
    draw_moves(pen, centres, basemap, scene.other_paths, max(stroke / 3, 2), LIGHT.path)
    if scene.scores:  # A diagonal runs under the figures in the corners, which must stay legible.
        draw_moves(pen, centres, basemap, moves_of(scene.path), stroke, DARK.path)
    else:
        draw_path(pen, centres, basemap, scene.path, stroke, layout.size / 28 * is_detailed)
    if scene.retraces and is_detailed:
        draw_directions(pen, centres, basemap, scene.path, layout.size)
    arrivals = np.vstack([scene.ups[:, 1], scene.downs[:, 1]])
    pen.stamp(disc(stroke * 1.9), _centres(layout, scene, arrivals), LIGHT.path)
    is_here = basemap.holds(scene.waypoints)
    for run in np.split(scene.waypoints, np.flatnonzero(np.diff(is_here)) + 1):
        draw_waypoints(pen, _centres(layout, scene, run), stroke)


def _draw_endpoints(pen: Pen, layout: Layout, scene: Scene, size: float) -> None:
    """The start, goals and stops. Scores keep the middle of a cell, so S and E move aside."""
    copies = len(scene.basemap.unfolding.places(()))  # Each projection repeats the stops.
    for index in np.flatnonzero(scene.basemap.holds(scene.stops)).tolist():
        number = index % (len(scene.stops) // copies) + 1
        symbols.draw_stop(pen, layout.centres(scene.stops[[index]]), size, number)
    shift = np.zeros(2)
    if scene.scores:
        shift, size = _aside(layout) * (-1, 1), layout.size * 0.34
    symbols.draw_goal(pen, _centres(layout, scene, scene.goals) + shift, size)
    symbols.draw_start(pen, _centres(layout, scene, scene.starts) + shift, size)


def _draw_climbs(pen: Pen, layout: Layout, scene: Scene, size: float, has_numbers: bool) -> None:
    """A triangle where the path leaves a level, in a corner if the cell's middle is taken."""
    if not len(scene.ups) + len(scene.downs):
        return
    ups, downs = scene.ups[:, 0], scene.downs[:, 0]
    for way, leaving, others in (1, ups, downs), (-1, downs, ups):
        taken = np.vstack([scene.starts, scene.goals, scene.stops, others])
        is_taken = np.isin(leaving @ (1, 1j), taken @ (1, 1j)) | has_numbers
        symbols.draw_climb(way, pen, _centres(layout, scene, leaving[~is_taken]), size)
        # A path may leave one cell both ways, so each way has its own corner.
        corners = _centres(layout, scene, leaving[is_taken]) + _aside(layout) * (way, 1)
        symbols.draw_climb(way, pen, corners, size / 2)


def _stroke(size: int, longest: int, is_fine: bool) -> float:
    """Thick enough to see when the whole picture is on screen, and sharp at the edges."""
    share = 0.45 if size < LEAST_DETAILED else 0.13 if is_fine else 0.24
    stroke = max(round(size * share), min(round(longest / 600), 8), 2)
    return stroke + (stroke - size) % 2
