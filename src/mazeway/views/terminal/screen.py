"""Puts the panes side by side, over a legend and the keys."""

import math
from itertools import zip_longest

from mazeway.playback.marks import MARK_NAMES, Mark
from mazeway.views.captions import number, race_titles
from mazeway.views.terminal.pane import Pane, text_height
from mazeway.views.terminal.player import Player
from mazeway.views.text.canvas import to_lines
from mazeway.views.text.glyphs import CURRENT, MARKS, PATH_AMONG_MARKS, PORTAL, character, signs_in

_GAP = "  "
_LEAST_WIDTH, _EASY_WIDTH = 18, 39
"""Of a pane."""
_FOOTER = 3
_MOST_PRINTED = 200
"""In lines or characters: a printed map that is larger becomes an overview."""


class Screen:
    def __init__(self, player: Player, color: bool, ascii: bool) -> None:
        self.player, self.color = player, color
        titles = race_titles([timeline.trace for timeline in player.timelines])
        self.panes = [
            Pane(timeline, title, color, ascii)
            for timeline, title in zip(player.timelines, titles, strict=True)
        ]
        wholes = [pane.viewport.whole for pane in self.panes]
        self.map_height, self.map_width = map(max, zip(*wholes, strict=True))

    def frame(self, width: int, height: int) -> list[str]:
        """What the terminal shows now. At one size, each line keeps its length."""
        sizes = [self._pane_size(across, width, height - _FOOTER) for across in self._splits(width)]
        across, pane_width, pane_height = max(sizes, key=lambda size: self._share_shown(*size[1:]))
        if width < _LEAST_WIDTH or pane_height < text_height(pane_height) + 3:
            return ["Enlarge the window"[:width], "or press q to quit"[:width]][:height]
        is_whole = self._share_shown(pane_width, pane_height) == 1
        lines = self._panes(across, pane_width, pane_height, code=is_whole)
        status = self._status()[:width].ljust(width)
        return [*lines, self._legend(width), status, _keys(width, zooms=not is_whole)]

    def printout(self, width: int, is_limit: bool) -> list[str]:
        """The frame to leave behind. Unless `width` is a limit, a map may be wider."""
        width = max(width, _LEAST_WIDTH, 0 if is_limit else min(self.map_width, _MOST_PRINTED))
        across = max(
            (n for n in self._splits(width) if self._pane_size(n, width, 0)[1] >= self.map_width),
            default=1,
        )
        pane_width = self._pane_size(across, width, 0)[1]
        lines = self._panes(across, pane_width, _MOST_PRINTED, code=False)
        for pane in self.panes:
            if not all(detail in pane.title(pane_width) for detail in pane.details):
                lines.append(", ".join([pane.name, *pane.details]))
        return [line.rstrip() for line in [*lines, self._legend(width, moving=False)]]

    def _splits(self, width: int) -> list[int]:
        """How many panes could go across in even bands, the most first."""
        count, fitting = len(self.panes), (width + len(_GAP)) // (_LEAST_WIDTH + len(_GAP))
        even = [math.ceil(count / bands) for bands in range(1, count + 1)]
        return [across for across in even if across <= max(fitting, 1)]

    def _pane_size(self, across: int, width: int, height: int) -> tuple[int, int, int]:
        share = (width + len(_GAP)) // across - len(_GAP)
        down = math.ceil(len(self.panes) / across)
        return across, min(share, max(self.map_width, _EASY_WIDTH)), height // down

    def _share_shown(self, width: int, height: int) -> float:
        return min(1, width / self.map_width, (height - text_height(height)) / self.map_height)

    def _panes(self, across: int, width: int, height: int, code: bool) -> list[str]:
        drawn = [
            pane.draw(position, height, width, self.player.other_view, code)
            for pane, position in zip(self.panes, self.player.positions, strict=True)
        ]
        return [
            _GAP.join(parts)
            for first in range(0, len(drawn), across)
            for parts in zip_longest(*drawn[first : first + across], fillvalue=" " * width)
        ]

    def _legend(self, width: int, moving: bool = True) -> str:
        timelines = self.player.timelines
        marks = {mark for timeline in timelines for mark in timeline.marks}
        if not moving:  # The result shows every visit alike.
            marks.discard(Mark.BACKTRACKED)
        looks = {"path": PATH_AMONG_MARKS} | ({"current": CURRENT} if moving else {})
        looks |= {name: MARKS[mark] for mark, name in MARK_NAMES.items() if mark in marks}
        for pane in self.panes:
            looks |= signs_in(pane.viewport.result) if pane.viewport.result else {}
        if any(timeline.trace.grid.portals for timeline in timelines):
            looks["portal"] = PORTAL
        keys = []
        for name, look in looks.items():
            width -= len(f"{look.glyph} {name}{_GAP}")
            if width >= -len(_GAP):
                keys.append(f"{to_lines(character(look).reshape(1, 1), self.color)[0]} {name}")
        return _GAP.join(keys)

    def _status(self) -> str:
        player = self.player
        state = "finished" if player.finished else "paused" if player.paused else "playing"
        return f"{state}, {number(player.speed)} cells/s"


def _keys(width: int, zooms: bool) -> str:
    """As many as fit. The way out is the last to go."""
    keys = ["space pause", "arrows step", "+/- speed", *["z zoom"] * zooms]
    lines = (", ".join([*keys[:count], "q quit"]) for count in range(len(keys), -1, -1))
    return next(line for line in lines if len(line) <= width)
