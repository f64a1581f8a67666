"""Draws a path, with its leaps through portals and over joined edges, and the portals."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazeway.views.palette import LIGHT
from mazeway.views.pictures.layout import Points
from mazeway.views.pictures.pen import Pen, arrowhead, bar, disc
from mazeway.views.pictures.symbols import draw_portal
from mazeway.views.scene import Cells
from mazeway.views.terrain import Terrain

Centres = Callable[[Cells], Points]

_MOST_LINKS = 50
"""More portals than this would bury the map under their links."""


def draw_path(
    pen: Pen, centres: Centres, terrain: Terrain, path: Cells, stroke: float, casing: float = 0
) -> None:
    """`casing` is the width of a pale edge that lifts the line off the colours under it."""
    lengths = np.maximum(*abs(np.diff(path, axis=0)).T)
    moves = np.flatnonzero(lengths)  # On a shrunk map, most stay within one cell.
    here, there, leaps = path[moves], path[moves + 1], lengths[moves] > terrain.reach
    through_portal = _is_portal(terrain, here[leaps], there[leaps])
    left, entered = here[leaps][~through_portal], there[leaps][~through_portal]
    # A move over joined edges is two halves: one off the map, and one on at the other side.
    shape = np.array(terrain.shape)
    move = (entered - left + shape // 2) % shape - shape // 2
    begins = centres(np.vstack([here[~leaps], left, entered]))
    spans = centres(np.vstack([there[~leaps], left + move, entered - move])) - begins
    spans[len(spans) - 2 * len(left) :] /= 2 * np.maximum(*abs(np.vstack([move, move])).T)[:, None]

    kinds, kind_of = np.unique(spans[:, 0] + 1j * spans[:, 1], return_inverse=True)
    layers = [(stroke + 2 * casing, LIGHT.floor)] if casing else []
    for width, color in [*layers, (stroke, LIGHT.path)]:
        for kind, span in enumerate(kinds.tolist()):
            pen.stamp(bar(span.real, span.imag, width), begins[kind_of == kind], color)
    if terrain.reach > 1:
        pen.stamp(disc(stroke * 2.6), centres(path), LIGHT.path)
    links = centres(here[leaps][through_portal]), centres(there[leaps][through_portal])
    pen.stamp(disc(stroke), _dots(*links, stroke), LIGHT.path)


def draw_links(pen: Pen, centres: Centres, terrain: Terrain, stroke: float, size: float) -> None:
    """A dotted arrow from each portal's way in to its way out."""
    if len(terrain.portals) > _MOST_LINKS:
        return
    ways_in, ways_out = centres(terrain.portals[:, 0]), centres(terrain.portals[:, 1])
    pen.stamp(disc(max(stroke / 2, 2)), _dots(ways_in, ways_out, stroke), LIGHT.portal)
    for way_in, way_out in zip(ways_in, ways_out, strict=True):
        if length := np.hypot(*(way_out - way_in)):
            heading = (way_out - way_in) / length
            head = arrowhead(*heading * size * 0.25)
            pen.stamp(head, way_out - heading * size * 0.7, LIGHT.portal)


def draw_portals(pen: Pen, centres: Centres, terrain: Terrain, size: float) -> None:
    draw_portal(pen, centres(terrain.portals.reshape(-1, 2)), size)


def _is_portal(terrain: Terrain, here: Cells, there: Cells) -> NDArray[np.bool_]:
    portals = set(map(tuple, terrain.portals.reshape(-1, 4).tolist()))
    leaps = map(tuple, np.hstack([here, there]).tolist())
    return np.array([leap in portals for leap in leaps], bool)


def _dots(begins: Points, ends: Points, stroke: float) -> Points:
    """Spaced by the path's stroke, so that a path through a portal covers the link's dots."""
    spacing = 1.6 * stroke + 2
    lines = [
        np.linspace(begin, end, int(np.hypot(*(end - begin)) / spacing) + 2)
        for begin, end in zip(begins, ends, strict=True)
    ]
    dots: Points = np.floor(np.vstack([np.empty((0, 2)), *lines])) + 0.5
    return dots
