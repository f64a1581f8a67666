"""One search in the terminal: its name, map, frontier, counters, last step and pseudocode."""

import textwrap

from mazeway.playback.timeline import Timeline
from mazeway.views.captions import entry_names, frontier_label, printable, tally
from mazeway.views.terminal.viewport import Viewport
from mazeway.views.text.canvas import to_lines

_BOLD, _REVERSED = 1, 7


def text_height(height: int) -> int:
    """The lines that a pane of this height keeps for words."""
    return 2 + 2 * _paragraph_height(height)


def _paragraph_height(height: int) -> int:
    return 2 if height >= 16 else 1


class Pane:
    def __init__(self, timeline: Timeline, title: str, color: bool, ascii: bool) -> None:
        self.timeline, self.color = timeline, color
        self.viewport = Viewport(timeline, color, ascii)
        trace = timeline.trace
        self.name, self.full_name = printable(trace.algorithm), printable(trace.title)
        self.details = list(filter(None, title.removeprefix(self.full_name).strip().split(", ")))
        if ascii:
            self.name, self.full_name = (
                name.encode("ascii", "replace").decode() for name in (self.name, self.full_name)
            )

    def draw(
        self, position: int, height: int, width: int, other_view: bool, code: bool
    ) -> list[str]:
        """At most `height` lines, each `width` wide. `code` adds the pseudocode if it fits."""
        timeline, paragraph = self.timeline, _paragraph_height(height)
        map_height = max(height - text_height(height), 3)
        canvas = self.viewport.draw(position, map_height, width, other_view)
        lines = [self._styled(self.title(width), width, _BOLD)]
        lines += [line + " " * (width - canvas.shape[1]) for line in to_lines(canvas, self.color)]
        lines += self._frontiers(position, paragraph, width)

        lit, sentence = timeline.narrate(position - 1) if position else (-1, "")
        if position < timeline.end:
            lines += _wrapped(self._counters(position, width), 1, width)
            lines += _wrapped(sentence, paragraph, width)
        else:
            lines += _wrapped(tally(timeline, position), 1 + paragraph, width)
        script = timeline.script.lines
        if code and 2 + max(map(len, script)) <= width and len(lines) + len(script) <= height:
            for index, line in enumerate(script):
                if index == lit:
                    lines.append(self._styled(f"> {line}", width, _REVERSED))
                else:
                    lines.append(f"  {line}".ljust(width))
        return lines

    def title(self, width: int) -> str:
        """The fullest that fits."""
        is_own = self.timeline.trace.frontier == "unknown"  # Its title has its name already.
        both = self.full_name if is_own else f"{self.name}: {self.full_name}"
        full, short = (", ".join([name, *self.details]) for name in (both, self.name))
        shortest = short.replace(", order", "")[:width]
        return next(title for title in (full, short, shortest) if len(title) <= width)

    def _frontiers(self, position: int, height: int, width: int) -> list[str]:
        """Two heaps take a line each. With only one line, the heap that is used next has it."""
        timeline, sides = self.timeline, list(range(len(self.timeline.script.frontiers)))
        if len(sides) > height:
            upcoming = timeline.visits[timeline.visits >= position]
            sides = [timeline.steps[timeline.codes[upcoming[0]]].side if len(upcoming) else 0]
        lines = []
        for side in sides:
            waiting = timeline.waiting(position, side)
            label = frontier_label(timeline, side, len(waiting))
            if width < 36 or len(timeline.script.frontiers) > 1:
                label = label.rpartition(", ")[0]
            entries = entry_names(timeline, waiting[: width // 2])
            text = f"{label}: {' '.join(entries) or 'empty'}"
            lines += _wrapped(text, height // len(sides), width)
        return lines

    def _counters(self, position: int, width: int) -> str:
        """The tally, and as many of the counters that it leaves out as fit."""
        text = tally(self.timeline, position)
        for name in self.timeline.counters:
            count = self.timeline.count(name, position)
            longer = f"{text}, {count:,} {name}"
            if count and name not in ("visits", "rounds", "paths") and len(longer) <= width:
                text = longer
        return text

    def _styled(self, text: str, width: int, style: int) -> str:
        text = text[:width]
        return (f"\x1b[{style}m{text}\x1b[0m" if self.color else text) + " " * (width - len(text))


def _wrapped(text: str, height: int, width: int) -> list[str]:
    lines = textwrap.wrap(text, width, max_lines=height, placeholder=" ...")
    return [line.ljust(width) for line in lines + [""] * (height - len(lines))]
