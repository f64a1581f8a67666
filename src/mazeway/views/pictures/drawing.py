"""Draws one scene, from the ground up."""

from dataclasses import dataclass

import numpy as np

from mazeway.views.palette import LIGHT
from mazeway.views.pictures.ground import LEAST_DETAILED, draw_ground
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.pen import Pen, Shape, disc, square
from mazeway.views.pictures.symbols import MARK_COLORS, draw_goal, draw_mark, draw_start
from mazeway.views.pictures.trail import draw_links, draw_path, draw_portals, draw_waypoints
from mazeway.views.scene import Scene
from mazeway.views.wording import number

_LEAST_LEGIBLE = 10
_MOST_BEACONS = 30


@dataclass(frozen=True)
class Style:
    numbers: bool = False
    heat: bool = False
    bare: bool = False
    """Whether to hide nothing and add nothing, so that the map can be loaded from its picture."""


def size_for_numbers(digits: int) -> int:
    """The smallest cell that holds a legible number."""
    return int(np.ceil(_LEAST_LEGIBLE * _number_span(digits)))


def draw_scene(pen: Pen, layout: Layout, scene: Scene, style: Style) -> None:
    terrain, size, centres = scene.terrain, layout.size, layout.centres
    longest = max(layout.width, layout.height)
    badge = size * 0.8 if size >= LEAST_DETAILED else size - 1 if terrain.gaps else size
    # On a large map, the endpoints grow past their cells so that one can find them.
    if not style.bare and len(scene.goals) + len(terrain.portals) <= _MOST_BEACONS:
        badge = max(badge, min(longest / 52, 8 * size + 24), 14)

    draw_ground(pen, layout, scene, style.heat)
    for mark in MARK_COLORS if size >= LEAST_DETAILED else ():
        if not (style.numbers and mark.is_visit):  # A number is sign enough.
            draw_mark(pen, mark, centres(np.argwhere(scene.marks == mark.value)), size)
    if not style.numbers:
        _write_costs(pen, layout, scene)
    stroke = _stroke(size, longest, terrain.reach)
    draw_links(pen, centres, terrain, stroke, badge)
    casing = size / 28 if size >= LEAST_DETAILED else 0
    draw_path(pen, centres, terrain, scene.path, stroke, casing)
    draw_waypoints(pen, centres(scene.waypoints), stroke)
    draw_portals(pen, centres, terrain, badge * 0.85)
    if style.numbers:
        _write_numbers(pen, layout, scene, style.heat)
    draw_goal(pen, centres(scene.goals), badge)
    draw_start(pen, centres(scene.starts), badge)
    if size >= LEAST_DETAILED:
        frame = Shape(layout.outline if layout.hex else square(size * 0.9).points, size / 14)
        pen.stamp(frame, centres(scene.current), LIGHT.ink)


def _stroke(size: int, longest: int, reach: int) -> float:
    """Thick enough to see when the whole picture is on screen, and sharp at the edges."""
    share = 0.45 if size < LEAST_DETAILED else 0.24 if reach == 1 else 0.13
    stroke = max(round(size * share), min(round(longest / 600), 8), 2)
    return stroke + (stroke - size) % 2


def _number_span(digits: int) -> float:
    """A cell's size over the size of the font that just fits in it."""
    return max(2.5, 0.62 * digits + 0.9)


def _write_numbers(pen: Pen, layout: Layout, scene: Scene, heat: bool) -> None:
    assert scene.values is not None
    values, (lowest, highest) = scene.values, scene.value_range
    on_path = np.zeros(values.shape, bool)
    on_path[tuple(scene.path.T)] = True
    pen.stamp(disc(layout.size * 0.74), layout.centres(scene.path), LIGHT.path)
    on_dark = on_path | (heat & (values > lowest + 0.72 * (highest - lowest)))
    size = round(layout.size / _number_span(widest_number(scene)))
    for color, chosen in [(LIGHT.ink, ~on_dark), (LIGHT.floor, on_dark)]:
        cells = np.argwhere(chosen & ~np.isnan(values))
        texts = [number(value) for value in values[tuple(cells.T)].tolist()]
        pen.write(texts, layout.centres(cells), size, color)


def widest_number(scene: Scene) -> int:
    """How many characters a value may need."""
    assert scene.values is not None
    has_fractions = bool((scene.values % 1 > 0).any())
    return len(number(int(scene.value_range[1]))) + 2 * has_fractions


def _write_costs(pen: Pen, layout: Layout, scene: Scene) -> None:
    """A small figure in the corner of each cell that does not cost 1."""
    costs = scene.terrain.costs
    if costs is None or layout.size < 32:
        return
    cells = np.argwhere(~scene.terrain.walls & (costs != 1))
    texts = [number(cost) for cost in costs[tuple(cells.T)].tolist()]
    is_short = max(map(len, texts)) == 1 and not layout.hex
    corner = np.array([0.3 if is_short else 0, -0.3]) * layout.size
    pen.write(texts, layout.centres(cells) + corner, round(layout.size * 0.26), LIGHT.ink)
