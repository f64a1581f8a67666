"""One map in a picture, with its title, row and column labels, and frontier."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from mazeway.playback.marks import Mark
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.drawing import Style, draw_scene
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.lettering import Paragraph, text_width
from mazeway.views.pictures.pen import Pen, Shape, box
from mazeway.views.pictures.symbols import MARK_COLORS
from mazeway.views.scene import Scene

_LEAST_LABELLED = 18
"""In pixels: a listed frontier brings labels with it if cells are as large as this."""
_LEAST_TEXT_WIDTH = 16
"""In font sizes: a panel is widened this far before its title or caption is wrapped."""


class FrontierRow(NamedTuple):
    label: str
    entries: list[str]
    """The first few, the next to leave first."""
    size: int
    mark: Mark
    is_ordered: bool


class Panel(NamedTuple):
    scene: Scene
    title: str = ""
    caption: str = ""
    frontiers: Sequence[FrontierRow] = ()


class PanelLayout:
    """The places of a panel's parts, with room for any of `panels`, at `size` pixels a cell."""

    def __init__(self, panels: Sequence[Panel], style: Style, size: int, font: int) -> None:
        self.style, self.size, self.font = style, size, font
        frontier_rows = max(len(panel.frontiers) for panel in panels)
        self.has_labels = style.labels or (frontier_rows > 0 and size >= _LEAST_LABELLED)
        self._label_font = max(10, min(font * 13 // 16, size * 3 // 5))
        widths, heights = zip(*(self._tiles(panel.scene)[1] for panel in panels), strict=True)
        self._map_height = max(heights)

        texts = [text for panel in panels for text in (panel.title, panel.caption)]
        widest = max(text_width(text, font * 9 // 8) for text in texts)
        wanted = math.inf if frontier_rows else math.ceil(widest)
        self.width = max(*widths, int(min(wanted, _LEAST_TEXT_WIDTH * font)))
        self._title_height, caption_height = (
            max(paragraph.height for paragraph in paragraphs)
            for paragraphs in zip(*map(self._paragraphs, panels), strict=True)
        )
        self._header = self._title_height + caption_height + font // 4 * any(texts)
        self.height = self._header + self._map_height + frontier_rows * self._row_height

    @property
    def _row_height(self) -> int:
        return self.font * 27 // 8

    def draw(self, pen: Pen, panel: Panel, left: int, top: int) -> None:
        layouts, (width, _) = self._tiles(panel.scene)
        title, caption = self._paragraphs(panel)
        for (name, scene), layout in zip(panel.scene.tiles(), layouts, strict=True):
            x, y = left + (self.width - width) // 2, top + self._header
            placed = replace(layout, left=layout.left + x, top=layout.top + y)
            draw_scene(pen, placed, scene, self.style)
            if self.has_labels:
                self._draw_labels(pen, placed, scene.basemap.unfolding.scale)
            if name:
                at = (
                    placed.left + placed.width / 2,
                    placed.top - self._gutters(scene)[1] - 0.7 * self.font,
                )
                pen.write([name], at, self.font * 15 // 16, LIGHT.ink)
        title.draw(pen, left + self.width / 2, top, LIGHT.ink)
        caption.draw(pen, left + self.width / 2, top + self._title_height, LIGHT.muted)
        for index, row in enumerate(panel.frontiers):
            below = top + self._header + self._map_height + index * self._row_height
            self._draw_frontier(pen, row, left, below)

    def _paragraphs(self, panel: Panel) -> tuple[Paragraph, Paragraph]:
        title = Paragraph(panel.title, self.font * 9 // 8, self.width, bold=True)
        return title, Paragraph(panel.caption, self.font, self.width)

    def _gutters(self, scene: Scene) -> tuple[int, int]:
        """The room for labels to the left of a map, and above it."""
        if not self.has_labels:
            return 0, 0
        last = str(max(scene.basemap.shape) * scene.basemap.unfolding.scale)
        return round(text_width(last, self._label_font)) + self.font // 2, self._label_font * 3 // 2

    def _tiles(self, scene: Scene) -> tuple[list[Layout], tuple[int, int]]:
        """Where each level or projection goes, and the width and height of them all."""
        unfolding, tiles = scene.basemap.unfolding, scene.tiles()
        maps = [Layout(*tile.basemap.shape, self.size, scene.basemap.hex) for _, tile in tiles]
        left, top = np.max([self._gutters(tile) for _, tile in tiles], axis=0).tolist()
        gap = self.font if unfolding.dimensions == 3 else 0
        top += gap * 3 // 2
        titles = [math.ceil(text_width(title, self.font)) for title, _ in tiles]
        width = max(*titles, *(layout.width for layout in maps))
        step_x, step_y = left + width + gap, top + max(layout.height for layout in maps) + gap // 2
        layouts = [
            replace(
                layout,
                left=left + index % unfolding.across * step_x + (width - layout.width) // 2,
                top=top + index // unfolding.across * step_y,
            )
            for index, layout in enumerate(maps)
        ]
        return layouts, (unfolding.across * step_x - gap, unfolding.down * step_y - gap // 2)

    def _draw_labels(self, pen: Pen, layout: Layout, scale: int) -> None:
        """Every row and column if the numbers fit, or else every 2nd, 5th, 10th and so on."""
        font = self._label_font
        for axis, length in enumerate([layout.rows, layout.cols]):
            needed = text_width(str(length * scale - 1), font) + font / 3 if axis else font * 1.1
            strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
            # Numbers that skip cells need more space between them to read as a scale.
            stride = next(
                each
                for each in strides
                if each * layout.pitch / scale >= needed * (1.4 if axis and each > 1 else 1)
            )
            numbers = np.arange(0, (length - 1) * scale + 1, stride)
            at = layout.centres(np.outer(numbers // scale, np.eye(2, dtype=np.int64)[axis]))
            texts = list(map(str, numbers))
            if axis:
                at[:, 1] = layout.top - font * 0.8
            else:
                at[:, 0] = [
                    layout.left - (self.font * 0.8 + text_width(t, font)) / 2 for t in texts
                ]
            pen.write(texts, at, font, LIGHT.muted)

    def _draw_frontier(self, pen: Pen, row: FrontierRow, left: int, top: int) -> None:
        """A label, over a chip for each entry that fits. The next to leave has an outline."""
        font = self.font * 7 // 8
        at = left + text_width(row.label, font) / 2, top + self.font * 1.1
        pen.write([row.label], at, font, LIGHT.muted)
        x, y, height = left, top + self.font * 21 // 8, 2 * round(font * 0.8)
        for index, entry in enumerate(row.entries):
            width = 2 * round(text_width(entry, font) / 2 + font * 0.3)
            if x + width + font * (index + 1 < row.size) > left + self.width:
                break
            chip, centre = box(width, height, font / 4), (x + width // 2, y)
            if index == 0 and row.is_ordered:
                pen.stamp(Shape(chip.points, chip.stroke + 3, filled=True), centre, LIGHT.ink)
            pen.stamp(chip, centre, MARK_COLORS[row.mark])
            pen.write([entry], centre, font, LIGHT.ink)
            x += width + font // 3
        else:
            if len(row.entries) == row.size:
                return
        pen.write(["..."], (x + font / 2, y), font, LIGHT.muted)
