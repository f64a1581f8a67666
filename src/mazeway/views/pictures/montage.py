"""Arranges a title, panels and a legend as one picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mazeway import wording
from mazeway.errors import MazeError
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.drawing import Style
from mazeway.views.pictures.figures import size_for_numbers, size_for_scores
from mazeway.views.pictures.legend import Key, Legend
from mazeway.views.pictures.lettering import Paragraph, text_width
from mazeway.views.pictures.panel import Panel, PanelLayout
from mazeway.views.pictures.pen import NewPen, Pen
from mazeway.views.scene import Scene

_LARGEST_CELL = 56
_LARGEST_SCORED_CELL = 84


class Sizes(NamedTuple):
    """How large the maps in a picture may be, all together, in pixels along the longer side."""

    usual: int
    most: int
    """A map that would be larger at its smallest cell size is shrunk."""


def arrangement(count: int, rows: int, cols: int) -> tuple[int, int]:
    """How many maps go down and across, to come nearest to the shape of a screen.

    Up to three stand in a row, unless they are very wide.
    """
    if count <= 3 and cols <= 2.5 * rows:
        return 1, count
    options = [(math.ceil(count / across), across) for across in range(count, 0, -1)]
    return min(options, key=lambda option: max(option[0] * rows * 2, option[1] * cols))


def least_size(*, rooms: bool, hex: bool) -> int:
    """The smallest cell in which the map can still be told."""
    return 3 if rooms else 2 if hex else 1


class Montage:
    """Fixed places, so that every frame of an animation agrees.

    Give it the last panels, and as `earlier` some from other moments, to make room for too.
    """

    def __init__(
        self,
        panels: Sequence[Panel],
        keys: list[Key],
        style: Style,
        sizes: Sizes,
        title: str | None = None,
        subtitle: str = "",
        earlier: Sequence[Panel] = (),
    ) -> None:
        scenes = [panel.scene for panel in (*panels, *earlier)]
        rows, cols = (max(scene.basemap.shape[axis] for scene in scenes) for axis in (0, 1))
        down, self._across = arrangement(len(panels), rows, cols)
        size = _cell_size(scenes, style, max(down * rows, self._across * cols), self._across, sizes)
        font = max(16, min(self._across * cols * size // 64, down * rows * size // 16))
        self._panel = PanelLayout([*panels, *earlier], style, size, font)

        # Round cells this small, a margin and frame would be read back as more cells.
        self._margin = margin = 0 if style.bare and size <= 2 and not keys else font * 5 // 4
        self._step = self._panel.width + margin * 3 // 2, self._panel.height + margin * 3 // 4
        panels_width = self._across * self._step[0] - margin * 3 // 2
        titles = [(title or "", font * 3 // 2), (subtitle, font * 9 // 8)]
        titles_width = min(max(text_width(*each) for each in titles), 32 * font)
        inner = max(panels_width, math.ceil(titles_width), 16 * font if keys else 0)
        self.width = inner + 2 * margin
        self._titles = [Paragraph(*each, inner, bold=True) for each in titles]
        header = sum(paragraph.height for paragraph in self._titles)
        self._corner = (self.width - panels_width) // 2, margin + header + font // 2 * (header > 0)
        self._legend = Legend(keys, font * 15 // 16, self.width - margin)
        self._legend_top = self._corner[1] + down * self._step[1] - margin // 4
        self.height = self._legend_top + self._legend.height + margin // 2

    def drawn(self, new_pen: NewPen, panels: Sequence[Panel]) -> Pen:
        pen = new_pen(self.width, self.height)
        self.draw_surround(pen)
        self.draw_panels(pen, panels)
        return pen

    def draw_surround(self, pen: Pen) -> None:
        """The titles and the legend, which are the same in every frame."""
        top = self._margin
        for paragraph in self._titles:
            paragraph.draw(pen, self.width / 2, top, LIGHT.ink)
            top += paragraph.height
        self._legend.draw(pen, self.width / 2, self._legend_top)

    def draw_panels(self, pen: Pen, panels: Sequence[Panel]) -> None:
        left, top = self._corner
        for index, panel in enumerate(panels):
            down, across = divmod(index, self._across)
            self._panel.draw(pen, panel, left + across * self._step[0], top + down * self._step[1])


def _cell_size(scenes: list[Scene], style: Style, cells: int, across: int, sizes: Sizes) -> int:
    """The size for maps that are `cells` long, all together, and stand `across` in a row."""
    basemaps = [scene.basemap for scene in scenes]
    hex = any(basemap.hex for basemap in basemaps)
    least = least_size(rooms=any(basemap.gaps for basemap in basemaps), hex=hex)
    largest = _LARGEST_CELL
    has_scores = any(scene.scores for scene in scenes)
    if style.numbers or has_scores:
        option, heat = map(wording.option, ("scores" if has_scores else "numbers", "heat"))
        least = max(map(size_for_scores if has_scores else size_for_numbers, scenes))
        largest = _LARGEST_SCORED_CELL if has_scores else largest
        scale = basemaps[0].unfolding.scale
        if least * cells > sizes.most or scale > 1:
            raise MazeError(
                f"{option} would be too small to read: they fit across {sizes.most // least} "
                f"cells in this picture, and it has {cells * scale:,}. Use {heat} instead, "
                "or save as .html and zoom in"
            )
    usual = min(sizes.usual * (3 + min(across, 3)) // 4, sizes.most)  # A row may be longer.
    size = max(least, min(round(usual / cells), largest))
    return size + size % 2 if hex else size
