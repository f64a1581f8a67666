"""Draws what joins cells: a path with its leaps, waypoints, and portals."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazeway.views.basemap import Basemap, Cells
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.layout import Points
from mazeway.views.pictures.pen import Pen, Shape, arrowhead, bar, disc
from mazeway.views.pictures.symbols import WAYPOINT_COLOR, draw_portal
from mazeway.views.scene import Moves, moves_of

Centres = Callable[[Cells], Points]
Segments = NDArray[np.float64]
"""Pairs of points, shaped (n, 2, 2)."""

_MOST_LINKS = 50
"""More portals than this would bury the map under their links."""


def draw_path(
    pen: Pen, centres: Centres, basemap: Basemap, path: Cells, stroke: float, casing: float = 0
) -> None:
    """`casing` is the width of a pale edge that lifts the line off the colours under it."""
    draw_moves(pen, centres, basemap, moves_of(path), stroke, LIGHT.path, casing)
    if basemap.reach > 1:
        pen.stamp(disc(stroke * 2.6), centres(path[basemap.holds(path)]), LIGHT.path)


def draw_directions(pen: Pen, centres: Centres, basemap: Basemap, path: Cells, size: float) -> None:
    """An arrowhead past the middle of each move, so that a way out and back shows both."""
    moves = _drawable(basemap, moves_of(path))
    lines = _ends(centres, moves[abs(moves[:, 1] - moves[:, 0]).max(1) <= basemap.reach])
    spans = lines[:, 1] - lines[:, 0]
    for span in np.unique(spans[spans.any(1)], axis=0):
        at = lines[(spans == span).all(1), 0] + span * 0.66
        pen.stamp(arrowhead(*span / np.hypot(*span) * size * 0.1), at, LIGHT.floor)


def draw_moves(
    pen: Pen,
    centres: Centres,
    basemap: Basemap,
    moves: Moves,
    stroke: float,
    color: str,
    casing: float = 0,
) -> None:
    if not len(moves):
        return
    moves = _drawable(basemap, moves)
    lengths = np.maximum(*abs(moves[:, 1] - moves[:, 0]).T)
    walks = moves[(lengths > 0) & (lengths <= basemap.reach)]  # On a shrunk map, most are 0.
    leaps = moves[lengths > basemap.reach]
    through_portal = _is_portal(basemap, leaps)
    lines = np.vstack([_ends(centres, walks), _stubs(centres, basemap, leaps[~through_portal])])

    if casing:
        _draw_lines(pen, lines, stroke + 2 * casing, LIGHT.floor)
    _draw_lines(pen, lines, stroke, color)
    pen.stamp(disc(stroke), _dots(_ends(centres, leaps[through_portal]), stroke), color)


def _drawable(basemap: Basemap, moves: Moves) -> Moves:
    """Not those to another level, nor those that touch a wall built after the search."""
    moves = moves[basemap.holds(moves).all(1)]
    return np.asarray(moves[~basemap.walls[moves[..., 0], moves[..., 1]].any(1)])


def draw_waypoints(pen: Pen, points: Points, stroke: float) -> None:
    """Straight lines with a bead at each bend. `stroke` is that of the path under them."""
    if len(points):
        line = Shape(tuple(map(tuple, points.tolist())), max(stroke * 0.6, 1))
        pen.stamp(line, (0, 0), WAYPOINT_COLOR)
        pen.stamp(disc(stroke * 1.6), points, WAYPOINT_COLOR)


def draw_links(pen: Pen, centres: Centres, basemap: Basemap, stroke: float, size: float) -> None:
    """A dotted arrow from each portal's way in to its way out."""
    if not 0 < len(basemap.portals) <= _MOST_LINKS:
        return
    links = _ends(centres, basemap.portals[basemap.holds(basemap.portals).all(1)])
    pen.stamp(disc(max(stroke / 2, 2)), _dots(links, stroke), LIGHT.portal)
    for way_in, way_out in links:
        if length := np.hypot(*(way_out - way_in)):
            direction = (way_out - way_in) / length
            head = arrowhead(*direction * size * 0.25)
            pen.stamp(head, way_out - direction * size * 0.7, LIGHT.portal)


def draw_portals(pen: Pen, centres: Centres, basemap: Basemap, size: float) -> None:
    draw_portal(pen, centres(basemap.portals[basemap.holds(basemap.portals)]), size)


def _ends(centres: Centres, moves: Moves) -> Segments:
    return centres(moves.reshape(-1, 2)).reshape(-1, 2, 2)


def _is_portal(basemap: Basemap, moves: Moves) -> NDArray[np.bool_]:
    portals = set(map(tuple, basemap.portals.reshape(-1, 4).tolist()))
    return np.array([tuple(move) in portals for move in moves.reshape(-1, 4).tolist()], bool)


def _stubs(centres: Centres, basemap: Basemap, moves: Moves) -> Segments:
    """A move over joined edges is two stubs: one off the map, and one on at the other side."""
    shape, (left, entered) = np.array(basemap.shape), moves.swapaxes(0, 1)
    offsets = (entered - left + shape // 2) % shape - shape // 2
    cells, outwards = np.vstack([left, entered]), np.vstack([offsets, -offsets])
    begins = centres(cells)
    spans = (centres(cells + outwards) - begins) / (2 * abs(outwards).max(1, keepdims=True))
    return np.stack([begins, begins + spans], axis=1)


def _draw_lines(pen: Pen, lines: Segments, stroke: float, color: str) -> None:
    """One stamp for each slope and length."""
    # As complex numbers, the ends sort left to right, so that opposite moves share a stamp.
    begins, ends = np.sort(lines[..., 0] + 1j * lines[..., 1]).T
    spans, span_of = np.unique(ends - begins, return_inverse=True)
    for index, span in enumerate(spans.tolist()):
        at = begins[span_of == index]
        pen.stamp(bar(span.real, span.imag, stroke), np.column_stack([at.real, at.imag]), color)


def _dots(lines: Segments, stroke: float) -> Points:
    """Spaced by the path's stroke, so that a path through a portal covers the link's dots."""
    spacing = 1.6 * stroke + 2
    rows = [np.linspace(a, b, int(math.dist(a, b) / spacing) + 2) for a, b in lines]
    dots: Points = np.floor(np.vstack([np.empty((0, 2)), *rows])) + 0.5
    return dots
