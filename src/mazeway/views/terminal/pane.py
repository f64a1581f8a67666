"""One search in the terminal: its name, map, frontier, counters, last step and pseudocode."""

import textwrap

from mazeway.views.narration import SCRIPTS, narrate
from mazeway.views.terminal.viewport import Viewport
from mazeway.views.text.canvas import to_lines
from mazeway.views.timeline import Timeline
from mazeway.views.wording import heading, number, tally

_FIRST_OUT = {"queue": "front", "stack": "top", "calls": "top", "heap": "lowest"}
_BOLD, _REVERSED = 1, 7


def text_height(height: int) -> int:
    """The lines that a pane of this height keeps for words."""
    return 2 + 2 * _paragraph_height(height)


def _paragraph_height(height: int) -> int:
    return 2 if height >= 16 else 1


class Pane:
    def __init__(self, timeline: Timeline, color: bool, ascii: bool) -> None:
        self.timeline, self.color = timeline, color
        self.script = SCRIPTS[timeline.trace.algorithm]
        self.viewport = Viewport(timeline, color, ascii)

    def draw(self, step: int, height: int, width: int, other_view: bool, code: bool) -> list[str]:
        """At most `height` lines, each `width` wide. `code` adds the pseudocode if it fits."""
        timeline, paragraph = self.timeline, _paragraph_height(height)
        canvas = self.viewport.draw(step, max(height - text_height(height), 3), width, other_view)
        lines = [self._styled(self.title(width), width, _BOLD)]
        lines += [line + " " * (width - canvas.shape[1]) for line in to_lines(canvas, self.color)]
        lines += _wrapped(self._frontier(step, width), paragraph, width)

        lit, sentence = (
            narrate(timeline.trace.algorithm, timeline.events[step - 1]) if step else (-1, "")
        )
        if step < timeline.end:
            lines += _wrapped(tally(timeline, step), 1, width)
            lines += _wrapped(sentence, paragraph, width)
        else:
            lines += _wrapped(tally(timeline, step), 1 + paragraph, width)
        code_width = 2 + max((len(line.text) for line in self.script.lines), default=0)
        if code and code_width <= width and len(lines) + len(self.script.lines) <= height:
            for index, line in enumerate(self.script.lines):
                if index == lit:
                    lines.append(self._styled(f"> {line.text}", width, _REVERSED))
                else:
                    lines.append(f"  {line.text}".ljust(width))
        return lines

    def title(self, width: int) -> str:
        trace = self.timeline.trace
        short = heading(trace, trace.algorithm)
        full = heading(trace, f"{trace.algorithm}: {self.script.title}")
        shortest = short.replace(", order", "")[:width]
        return next(title for title in (full, short, shortest) if len(title) <= width)

    def _frontier(self, step: int, width: int) -> str:
        timeline = self.timeline
        waiting = timeline.waiting(step)
        entries = [f"({row},{col})" for row, col in timeline.cells(waiting[:width]).tolist()]
        if not entries:
            return f"{self.script.frontier}: empty"
        if timeline.structure == "heap":
            priorities = map(number, timeline.events["priority"][waiting[:width]].tolist())
            entries = [f"{cell}={value}" for cell, value in zip(entries, priorities, strict=True)]
        first_out = f", {_FIRST_OUT[timeline.structure]}" if width >= 36 else ""
        return f"{self.script.frontier} of {len(waiting):,}{first_out}: {' '.join(entries)}"

    def _styled(self, text: str, width: int, style: int) -> str:
        text = text[:width]
        return (f"\x1b[{style}m{text}\x1b[0m" if self.color else text) + " " * (width - len(text))


def _wrapped(text: str, height: int, width: int) -> list[str]:
    lines = textwrap.wrap(text, width, max_lines=height, placeholder=" ...")
    return [line.ljust(width) for line in lines + [""] * (height - len(lines))]
