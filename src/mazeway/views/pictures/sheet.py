"""Arranges maps, their captions and a legend on one sheet."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazeway.errors import MazeError
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.drawing import Style, draw_scene, size_for_numbers, widest_number
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.legend import Key, Legend
from mazeway.views.pictures.pen import Pen, text_width
from mazeway.views.scene import Scene

_LARGEST_CELL = 56


class Room(NamedTuple):
    """How large the maps on a sheet may be, all together, in pixels along the longer side."""

    usual: int
    most: int
    """A map that would be larger at its smallest cell size is shrunk."""


class Panel(NamedTuple):
    scene: Scene
    heading: str = ""
    caption: str = ""


def arrangement(count: int, rows: int, cols: int) -> tuple[int, int]:
    """How many maps go down and across, to come nearest to the shape of a screen."""
    options = [(math.ceil(count / across), across) for across in range(count, 0, -1)]
    return min(options, key=lambda option: max(option[0] * rows * 2, option[1] * cols))


def least_size(*, rooms: bool, hex: bool) -> int:
    """The smallest cell in which the map can still be told."""
    return 3 if rooms else 2 if hex else 1


class Sheet:
    """Fixed places, so that every frame of an animation agrees. Give it the last panels."""

    def __init__(self, panels: Sequence[Panel], keys: list[Key], style: Style, room: Room) -> None:
        self.style = style
        scenes = [panel.scene for panel in panels]
        rows, cols = (max(scene.terrain.shape[axis] for scene in scenes) for axis in (0, 1))
        down, across = arrangement(len(panels), rows, cols)
        size = _cell_size(scenes, style, max(down * rows, across * cols), room)
        maps = [Layout(*scene.terrain.shape, size, scene.terrain.hex) for scene in scenes]
        map_width, map_height = max(m.width for m in maps), max(m.height for m in maps)

        self.font_size = max(16, min(across * map_width // 64, down * map_height // 16))
        # Round cells this small, a margin and frame would be read back as more cells.
        margin = 0 if style.bare and size <= 2 and not keys else self.font_size * 5 // 4
        texts = [text for panel in panels for text in (panel.heading, panel.caption)]
        widest = max(text_width(text, self._heading_size) for text in texts)
        width = max(map_width, round(widest), 16 * self.font_size // across if keys else 0)
        self.header = round(1.6 * self.font_size * (any(texts[::2]) + any(texts[1::2])))
        self.header += margin // 3 if self.header else 0
        step_x, step_y = width + margin * 3 // 2, self.header + map_height + margin * 3 // 4
        self.layouts = [
            replace(
                layout,
                left=margin + index % across * step_x + (width - layout.width) // 2,
                top=margin + index // across * step_y + self.header,
            )
            for index, layout in enumerate(maps)
        ]
        self.width = across * step_x + 2 * margin - margin * 3 // 2
        self.legend = Legend(keys, self.font_size * 15 // 16, self.width - margin)
        self.legend_top = margin + down * step_y - margin // 4
        self.height = self.legend_top + self.legend.height + margin // 2

    @property
    def _heading_size(self) -> int:
        return self.font_size * 9 // 8

    def draw(self, pen: Pen, panels: Sequence[Panel]) -> None:
        for panel, layout in zip(panels, self.layouts, strict=True):
            draw_scene(pen, layout, panel.scene, self.style)
            x, y = layout.left + layout.width / 2, layout.top - self.header + self.font_size / 2
            if panel.heading:
                pen.write([panel.heading], (x, y), self._heading_size, LIGHT.ink, bold=True)
                y += 1.6 * self.font_size
            if panel.caption:
                pen.write([panel.caption], (x, y), self.font_size, LIGHT.muted)
        self.legend.draw(pen, self.width / 2, self.legend_top)


def _cell_size(scenes: list[Scene], style: Style, cells: int, room: Room) -> int:
    """The size for maps that are `cells` long, all together."""
    terrains = [scene.terrain for scene in scenes]
    hex = any(terrain.hex for terrain in terrains)
    least = least_size(rooms=any(terrain.gaps for terrain in terrains), hex=hex)
    if style.numbers:
        least = size_for_numbers(max(map(widest_number, scenes)))
        if least * cells > room.most or terrains[0].scale > 1:
            raise MazeError(
                f"numbers would be too small to read: they fit across {room.most // least} cells "
                f"in this picture, and it has {cells * terrains[0].scale:,}. Use heat instead, "
                "or save as .html and zoom in"
            )
    size = max(least, min(round(room.usual / cells), _LARGEST_CELL))
    return size + size % 2 if hex else size
