"""Fits a search's map into part of the terminal: whole, as a close-up, or as an overview."""

import math
from collections.abc import Callable

import numpy as np

from mazeway.playback.timeline import Timeline
from mazeway.views.basemap import Basemap, exits_of
from mazeway.views.film import Film
from mazeway.views.levels import Unfolding
from mazeway.views.scene import Scene
from mazeway.views.text.boxes import box, box_shape, box_shape_of, boxes, framed
from mazeway.views.text.canvas import Canvas, blank
from mazeway.views.text.glyphs import (
    CURRENT,
    GOAL,
    MARKS,
    PATH_AMONG_MARKS,
    PORTAL,
    START,
    cell_characters,
)

_MOST_FOLLOWED = 3
"""On a map that must shrink more, the search is too quick for a close-up to follow."""


class Viewport:
    def __init__(self, timeline: Timeline, color: bool, ascii: bool) -> None:
        self.timeline, self.color, self.ascii = timeline, color, ascii
        grid = timeline.trace.grid
        self._rooms, self._hex = exits_of(grid) is not None, grid.moves == "hex"
        self._rows, self._cols = Unfolding(grid.shape).shape
        self.whole = box_shape_of(grid)
        """The lines and characters that the whole box takes."""
        self._films: dict[int, Film] = {}
        self._corner = [0, 0]
        self.result: Scene | None = None
        """The map and the route, at the scale last drawn."""

    def draw(self, position: int, height: int, width: int, other_view: bool) -> Canvas:
        if self.whole[0] <= height and self.whole[1] <= width:
            return self._box(self._film(1).scene(position), boxes)
        # An overview has two cells to a character, one above the other.
        scale = math.ceil(max(self._rows / (2 * (height - 2)), self._cols / (width - 2)))
        # It loses thin walls, and shrinking blurs the others, so a small map opens on the close-up.
        is_followed = 1 < scale <= _MOST_FOLLOWED and position < self.timeline.end
        if (is_followed or (self._rooms and scale == 1)) != other_view:
            return self._box(self._close_up(self._film(1).scene(position), height, width), box)
        # The gaps between the levels of a 3D map do not shrink.
        while np.greater(
            self._flat_shape(scale), (2 * (height - 2), width - 2)
        ).any() and scale < max(self._rows, self._cols):
            scale += 1
        cells = cell_characters(self._film(scale).scene(position), self.ascii, PATH_AMONG_MARKS)
        return framed(self._folded(cells)[: height - 2, : width - 2], self.ascii)

    def _film(self, scale: int) -> Film:
        if scale not in self._films:
            self._films[scale] = Film(self.timeline, scale)
        self.result = self._films[scale].result
        return self._films[scale]

    def _flat_shape(self, scale: int) -> tuple[int, int]:
        return Unfolding(self.timeline.trace.grid.shape, scale).shape

    def _box_shape(self, rows: int, cols: int) -> tuple[int, int]:
        return box_shape(rows, cols, rooms=self._rooms, hex=self._hex)

    def _box(self, scene: Scene, lay_out: Callable[[Canvas, Basemap, bool], Canvas]) -> Canvas:
        cells = cell_characters(scene, self.ascii, PATH_AMONG_MARKS)
        return lay_out(cells[..., None], scene.basemap, self.ascii)

    def _close_up(self, scene: Scene, height: int, width: int) -> Scene:
        """A window that moves only when the current cell comes near its edge."""
        rows = max(n for n in range(1, height) if self._box_shape(n, 1)[0] <= height)
        cols = max(n for n in range(1, width) if self._box_shape(rows, n)[1] <= width)
        focus = np.vstack([scene.current, scene.path[-1:], scene.starts])[0].tolist()
        for axis, (span, length) in enumerate([(rows, self._rows), (cols, self._cols)]):
            if not span // 6 <= focus[axis] - self._corner[axis] < span - span // 6:
                self._corner[axis] = focus[axis] - span // 2
            self._corner[axis] = max(0, min(self._corner[axis], length - span))
        top, left = self._corner
        # On an odd row, the wrong rows of a hex map would be the shifted ones.
        return scene.cropped(top + (top % 2 if self._hex and rows > 1 else 0), left, rows, cols)

    def _folded(self, cells: Canvas) -> Canvas:
        """Each pair of rows as one."""
        cells = np.vstack([cells, blank(len(cells) % 2, cells.shape[1])])
        upper, lower = cells[::2], cells[1::2]
        folded = upper.copy()
        signs = [CURRENT, GOAL, START]
        if self.color and not self.ascii:
            differ = upper != lower
            folded["glyph"][differ] = "▀"
            folded["ink"][differ] = upper["paper"][differ]
            folded["paper"][differ] = lower["paper"][differ]
        else:
            wall, *halves = list('#",' if self.ascii else "▒▀▄")
            for half, other, glyph in zip((upper, lower), (lower, upper), halves, strict=True):
                folded["glyph"][(half["glyph"] == wall) & (other["glyph"] != wall)] = glyph
            signs = [PORTAL, *MARKS.values(), PATH_AMONG_MARKS, *signs]
        for sign in signs:
            for half in (upper, lower):
                np.copyto(folded, half, where=half["glyph"] == sign.glyph)
        return folded
