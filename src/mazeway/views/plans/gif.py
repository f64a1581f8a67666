"""A plan as an animated GIF.

The map is drawn once. Each frame is a copy of it, in the colours of one palette, with the agents
written straight into the array.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazeway.agents import Plan
from mazeway.views.gif import MOST_COLORS, durations_of, to_gif
from mazeway.views.levels import Unfolding
from mazeway.views.palette import LIGHT, ramp
from mazeway.views.pictures.drawing import Style, draw_scene
from mazeway.views.pictures.layout import Layout, Points
from mazeway.views.pictures.lettering import Paragraph
from mazeway.views.pictures.pen import Shape, disc, square
from mazeway.views.pictures.raster import RasterPen, stencil
from mazeway.views.plans.looks import (
    COLORS,
    DIAMETER,
    MOST_GOALS_SHOWN,
    colors_of,
    pace_of,
    reach_of,
)
from mazeway.views.scene import no_cells, plain_scene

_USUAL_PIXELS, _MOST_PIXELS = 800, 1280
_LEAST_CELL, _LARGEST_CELL = 3, 48
_FONT, _MARGIN = 16, 20
_FRAME_RATE, _MOST_FRAMES = 20, 400

# The palette has each agent's colour in a few strengths, for smooth edges; then the text's greys,
# and then the map's colours.
_STRENGTHS = 4
_FIRST_GREY = len(COLORS) * _STRENGTHS
_GREYS = 8
_FIRST_OF_MAP = _FIRST_GREY + _GREYS


def plan_gif(plan: Plan, speed: float | None, title: str | None) -> bytes:
    makespan = plan.paths.shape[1] - 1
    pace = pace_of(plan, speed)
    count = math.ceil(min(makespan / pace * _FRAME_RATE, _MOST_FRAMES))
    times = np.linspace(0, makespan, count + 1)
    durations = durations_of(times, pace)
    return to_gif(map(Stage(plan, title or "").frame, times), durations)


class Stage:
    """The map, with a title above it and room for a caption below."""

    def __init__(self, plan: Plan, title: str) -> None:
        assert plan.costs is not None
        self.plan, self.arrivals, self.colors = plan, plan.costs, colors_of(plan)
        longest = max(Unfolding(plan.grid.shape).shape)
        scale = math.ceil(longest * _LEAST_CELL / _MOST_PIXELS)
        scene = replace(plain_scene(plan.grid, scale), starts=no_cells(), goals=no_cells())
        self.unfolding, is_hex = scene.basemap.unfolding, scene.basemap.hex
        size = min(max(_USUAL_PIXELS // max(scene.basemap.shape), _LEAST_CELL), _LARGEST_CELL)
        layout = Layout(*scene.basemap.shape, size + size % 2 * is_hex, is_hex)

        width = max(layout.width, 24 * _FONT) + 2 * _MARGIN
        header = Paragraph(title, _FONT * 3 // 2, width - 2 * _MARGIN, bold=True)
        top = _MARGIN + header.height + _FONT * (len(self.unfolding.tiles) > 1)
        self.layout = replace(layout, left=(width - layout.width) // 2, top=top)
        pen = RasterPen(width, top + layout.height + _MARGIN // 2 + 2 * _FONT)
        header.draw(pen, width / 2, _MARGIN // 2, LIGHT.ink)
        for (name, part), tile in zip(scene.tiles(), self.unfolding.tiles, strict=True):
            x, y = self.layout.left + tile.left * size, top + tile.top * size
            placed = replace(layout, rows=tile.rows, cols=tile.cols, left=x, top=y)
            draw_scene(pen, placed, part, Style())
            if name and (tile.top == 0 or size * 2 > _FONT):  # else there is no room above it
                pen.write([name], (x + placed.width / 2, y - _FONT * 0.6), _FONT - 2, LIGHT.ink)

        side = max(layout.size * DIAMETER, 4)
        self.under_way, self.arrived = Sprite(disc(side)), Sprite(square(side, side / 6))
        ground = pen.image.quantize(MOST_COLORS - _FIRST_OF_MAP, dither=Image.Dither.NONE)
        self.palette = _own_colors() + bytes(ground.getpalette() or ())
        self.ground = np.asarray(ground) + np.uint8(_FIRST_OF_MAP)
        if len(plan.goals) <= MOST_GOALS_SHOWN:
            outline = Sprite(Shape(square(side * 1.2).points, max(side / 12, 1)))
            for places in self.unfolding.places(plan.goals):
                outline.put(self.ground, self.layout.centres(places), self.colors)

    def frame(self, time: float) -> Image.Image:
        pixels, step = self.ground.copy(), int(time)
        cells = self.plan.paths[:, step : step + 2]
        is_home = self.arrivals <= step
        before, after = self.unfolding.places(cells[:, 0]), self.unfolding.places(cells[:, -1])
        for here, there in zip(before, after, strict=True):
            glides = abs(there - here).max(axis=1, keepdims=True) <= reach_of(self.plan)
            share = np.where(glides, time - step, round(time - step))
            points = self.layout.centres(here) * (1 - share) + self.layout.centres(there) * share
            self.arrived.put(pixels, points[is_home], self.colors[is_home])
            self.under_way.put(pixels, points[~is_home], self.colors[~is_home])
        self._write_caption(pixels[-2 * _FONT :], step, int(is_home.sum()))
        image = Image.fromarray(pixels)
        image.putpalette(self.palette)
        return image

    def _write_caption(self, strip: NDArray[np.uint8], step: int, arrived: int) -> None:
        pen, middle = RasterPen(*strip.shape[::-1]), strip.shape[1] / 2
        agents, length, _ = self.plan.paths.shape
        texts = f"step {step:,} of {length - 1:,}", f"{arrived:,} of {agents:,} arrived"
        at = [(middle - 6 * _FONT, _FONT * 0.75), (middle + 6 * _FONT, _FONT * 0.75)]
        pen.write(texts, at, _FONT, "#000000")
        strip[:] = _FIRST_GREY + np.asarray(pen.image.convert("L")) // (256 // _GREYS)


class Sprite:
    """A shape as the pixels that it covers, each with its strength."""

    def __init__(self, shape: Shape) -> None:
        mask, self.corner = stencil(shape, (0, 0), opacity=1)
        strengths = np.rint(np.asarray(mask) / 255 * _STRENGTHS).astype(np.uint8)
        self.rows, self.cols = np.nonzero(strengths)
        self.shades = strengths[self.rows, self.cols] - 1

    def put(self, pixels: NDArray[np.uint8], at: Points, colors: NDArray[np.int64]) -> None:
        x, y = (np.floor(at + 0.25).astype(int) + self.corner).T[:, :, None]
        pixels[y + self.rows, x + self.cols] = colors[:, None] * _STRENGTHS + self.shades


def _own_colors() -> bytes:
    strengths = np.arange(1, _STRENGTHS + 1) / _STRENGTHS
    agents = [ramp((LIGHT.floor, color), strengths) for color in COLORS]
    greys = ramp((LIGHT.muted, LIGHT.floor), np.linspace(0, 1, _GREYS))
    return np.vstack([*agents, greys]).tobytes()
