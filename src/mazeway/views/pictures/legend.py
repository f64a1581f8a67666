"""The key under a picture."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mazeway.playback.marks import MARK_NAMES, Mark
from mazeway.views.captions import number
from mazeway.views.palette import HEAT, LIGHT, ramp
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.lettering import text_width
from mazeway.views.pictures.pen import Pen, bar, square
from mazeway.views.pictures.symbols import (
    MARK_COLORS,
    draw_avoided,
    draw_climb,
    draw_goal,
    draw_mark,
    draw_portal,
    draw_start,
    draw_stop,
)
from mazeway.views.pictures.trail import draw_waypoints
from mazeway.views.scene import Scene

Point = tuple[float, float]


class Key(NamedTuple):
    label: str
    draw: Callable[[Pen, Point, float], None] | None = None
    """Given the swatch's centre and height."""
    span: int = 1
    """The swatch's width over its height."""


_RAMP_SPAN = 4


def keys_for(scenes: Sequence[Scene], heat_of: str | None) -> list[Key]:
    """A key for everything that any of the scenes shows. `heat_of` names what the heat means."""
    basemap = scenes[-1].basemap
    symbols = {
        "starts": Key("start", draw_start),
        "goals": Key("goal", draw_goal),
        "stops": Key("stop", draw_stop),
        "path": Key("path", partial(_draw_line, 0.3)),
        "other_paths": Key("other paths", partial(_draw_line, 0.12)),
        "ups": Key("up a level", partial(draw_climb, 1)),
        "downs": Key("down a level", partial(draw_climb, -1)),
        "waypoints": Key("waypoints", _draw_beads),
        "avoided": Key("avoided", _draw_avoided),
    }
    keys = [key for name, key in symbols.items() if any(len(getattr(s, name)) for s in scenes)]
    for mark, name in MARK_NAMES.items():
        is_heated = heat_of and mark.is_visit
        if not is_heated and any((scene.marks == mark.value).any() for scene in scenes):
            keys.append(Key(name, partial(_draw_cell, mark)))
    if len(basemap.portals):
        keys.append(Key("portal", draw_portal))
    if heat_of:
        keys.append(_ramp_key(heat_of, scenes[-1].value_range, HEAT))
    if basemap.cost_range and heat_of != "distance":
        keys.append(_ramp_key("cost", basemap.cost_range, basemap.shade_colors))
    if scores := [scene.scores for scene in scenes if scene.scores]:
        has_estimates = any(each.estimate is not None for each in scores)
        parts = ["cost g top left", "estimate h top right", "priority f in the middle"]
        keys += [
            Key(part, span=0) for part in (parts if has_estimates else ["numbers: cost so far"])
        ]
    keys += [Key(note, span=0) for note in basemap.notes]
    if basemap.unfolding.is_projection:
        keys.append(Key("darker: more walls behind", span=0))
    if basemap.unfolding.scale > 1:
        keys.append(Key(f"shrunk {basemap.unfolding.scale:,} times", span=0))
    return keys


class Legend:
    """Keys in centred lines of at most `width` pixels."""

    def __init__(self, keys: list[Key], size: int, width: int) -> None:
        self.size = size
        self.swatch = 2 * round(size * 0.65)
        self.lines: list[list[Key]] = []
        for key in keys:
            if not self.lines or self._width([*self.lines[-1], key]) > width:
                self.lines.append([])
            self.lines[-1].append(key)
        self.height = 2 * size * len(self.lines)

    def draw(self, pen: Pen, middle: float, top: int) -> None:
        for index, line in enumerate(self.lines):
            x, y = middle - self._width(line) / 2, top + (2 * index + 1) * self.size
            for key in line:
                if key.draw:
                    key.draw(pen, (round(x + key.span * self.swatch / 2), y), self.swatch)
                x += self._width([key])
                at = x - text_width(key.label, self.size) / 2, y
                pen.write([key.label], at, self.size, LIGHT.muted)
                x += self.swatch

    def _width(self, keys: list[Key]) -> float:
        labels = sum(text_width(key.label, self.size) for key in keys)
        return labels + (sum(key.span + 1.35 for key in keys) - 1) * self.swatch


def _draw_line(share: float, pen: Pen, at: Point, size: float) -> None:
    pen.stamp(bar(size * 0.7, 0, size * share), (at[0] - size * 0.35, at[1]), LIGHT.path)


def _draw_avoided(pen: Pen, at: Point, size: float) -> None:
    pen.stamp(square(size, size / 8), at, LIGHT.avoided)
    draw_avoided(pen, at, size * 1.2)


def _draw_beads(pen: Pen, at: Point, size: float) -> None:
    half = round(size * 0.35)
    draw_waypoints(pen, np.add(at, [(-half, 0), (half, 0)]), size / 4)


def _draw_cell(mark: Mark, pen: Pen, at: Point, size: float) -> None:
    pen.stamp(square(size, size / 8), at, MARK_COLORS[mark])
    draw_mark(pen, mark, at, size * 1.2)


def _ramp_key(name: str, extremes: tuple[float, float], stops: tuple[str, ...]) -> Key:
    def draw(pen: Pen, at: Point, size: float) -> None:
        steps, half = 2 * _RAMP_SPAN, int(size) // 2
        layout = Layout(2, steps, half, left=int(at[0]) - half * _RAMP_SPAN, top=int(at[1]) - half)
        colors = np.vstack([ramp((LIGHT.floor,), [0]), ramp(stops, np.linspace(0, 1, steps))])
        pen.mosaic(layout, np.tile(np.arange(1, steps + 1, dtype=np.uint8), (2, 1)), colors)

    return Key(f"{name} {number(extremes[0])} to {number(extremes[1])}", draw, _RAMP_SPAN)
