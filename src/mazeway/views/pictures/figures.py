"""Writes numbers in cells, in type that fits them."""

import math

import numpy as np
from numpy.typing import NDArray

from mazeway.views.basemap import Cells
from mazeway.views.captions import number
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.pen import Pen, box, disc
from mazeway.views.scene import Scene

_LEAST_LEGIBLE = 10
"""A font size in pixels."""
_DIGIT = 0.62
"""The width of a digit over the font's size, with a little to spare."""
_DARK_HEAT = 0.72
"""From this share of the way along the heat map, white type reads better than black."""


def numbers_fit(scene: Scene, size: float) -> bool:
    """Whether the scene's values can be read in cells of this size."""
    is_possible = scene.basemap.unfolding.is_exact and size >= _LEAST_LEGIBLE * _span(1)
    return is_possible and size >= size_for_numbers(scene)


def size_for_numbers(scene: Scene) -> int:
    """The smallest cell that holds each of the scene's values legibly."""
    return math.ceil(_LEAST_LEGIBLE * _span(_widest_value(scene)))


def size_for_scores(scene: Scene) -> int:
    if scene.scores is None:
        return 1
    cost, estimate, _ = scene.scores
    digits = _widest(cost) if estimate is None else _widest(cost) + _widest(estimate) + 1
    return math.ceil(_LEAST_LEGIBLE * max(_span(digits) * (1.25 if scene.basemap.hex else 1), 4))


def write_numbers(pen: Pen, layout: Layout, scene: Scene, heat: bool) -> None:
    assert scene.values is not None
    lowest, highest = scene.value_range
    on_dark = heat & (scene.values > lowest + _DARK_HEAT * (highest - lowest))
    plate = disc(layout.size * 0.74)
    if (digits := _widest_value(scene)) > 2:
        plate = box(layout.size * 0.88, layout.size * 0.56, layout.size * 0.2)
    pen.stamp(plate, layout.centres(_open_path(scene)), LIGHT.path)
    on_dark[tuple(_open_path(scene).T)] = True
    size = round(layout.size / _span(digits))
    for color, chosen in [(LIGHT.ink, ~on_dark), (LIGHT.floor, on_dark)]:
        _write(pen, layout, np.where(chosen, scene.values, np.nan), (0, 0), size, color)


def write_scores(pen: Pen, layout: Layout, scene: Scene) -> None:
    """The priority f in the middle, under g and h. Without an estimate, g alone."""
    assert scene.scores is not None
    cost, estimate, priority = scene.scores
    middle, size = cost if priority is None else priority, layout.size
    font = min(round(size / _span(_widest(middle))), round(size * 0.3))
    on_path = np.zeros(middle.shape, bool)
    on_path[tuple(_open_path(scene).T)] = True
    plate = box(font * (_DIGIT * _widest(middle) + 0.6), font * 1.3, font * 0.4)
    pen.stamp(plate, layout.centres(np.argwhere(on_path & ~np.isnan(middle))), LIGHT.path)
    for color, chosen in [(LIGHT.ink, ~on_path), (LIGHT.floor, on_path)]:
        _write(pen, layout, np.where(chosen, middle, np.nan), (0, 0), font, color)
    if estimate is not None:
        font = min(round(_LEAST_LEGIBLE * size / size_for_scores(scene)), round(size * 0.21))
        across, up = (0.22, 0.25) if layout.hex else (0.28, 0.33)
        for values, side in [(cost, -1), (estimate, 1)]:
            reach = min(across * size, size * 0.48 - font * _DIGIT * _widest(values) / 2)
            _write(pen, layout, values, (side * reach, -up * size), font, LIGHT.ink)


def write_costs(pen: Pen, layout: Layout, scene: Scene) -> None:
    """A small figure at the top of each cell that does not cost 1, if all can be read."""
    basemap = scene.basemap
    if basemap.costs is None or layout.size < 32:
        return
    costs = np.where(basemap.walls | (basemap.costs == 1), np.nan, basemap.costs)
    digits = _widest(costs)
    size = min(round(layout.size * 0.26), round(layout.size / _span(digits)))
    if size >= _LEAST_LEGIBLE * 0.8:
        across = 0.3 if digits == 1 and not layout.hex else 0
        _write(pen, layout, costs, (across * layout.size, -0.3 * layout.size), size, LIGHT.ink)


def _write(
    pen: Pen,
    layout: Layout,
    values: NDArray[np.float64],
    offset: tuple[float, float],
    size: int,
    color: str,
) -> None:
    cells = np.argwhere(~np.isnan(values))
    texts = [number(value) for value in values[tuple(cells.T)].tolist()]
    pen.write(texts, layout.centres(cells) + offset, size, color)


def _open_path(scene: Scene) -> Cells:
    path = scene.path[scene.basemap.holds(scene.path)]
    return np.asarray(path[~scene.basemap.walls[tuple(path.T)]])


def _span(digits: int) -> float:
    """A cell's size over the size of the font in which so many digits just fit it."""
    return max(2.5, _DIGIT * digits + 0.9)


def _widest(values: NDArray[np.float64]) -> int:
    """How many characters the longest of the values takes."""
    return max((len(number(value)) for value in np.unique(values[~np.isnan(values)])), default=1)


def _widest_value(scene: Scene) -> int:
    """The whole range counts, so that every frame of an animation has the same type."""
    assert scene.values is not None
    fractions = scene.values[scene.values % 1 > 0]
    return _widest(np.append(fractions, scene.value_range))
