"""What the words round a maze say about it. They are too free to obey, but not to be ignored."""

import re

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Reading, option
from mazeway.formats.text.lines import Line

_NEAR = 20  # Lines from either end of the file.
_ENDPOINT = re.compile(r"\b(start|goal|end|exit|finish|source|target)\b\D{1,16}\d+[, ]+\d", re.I)
_MEANS = r"['\"]?s?\s*(?:[=:]|-+>?|is|are|means|for)\s*(?:an? )?"
_ONE_IS_OPEN = re.compile(
    rf"\b0{_MEANS}(wall|block|obstacle)|\b1{_MEANS}(open|free|path|floor|walkable|passable)", re.I
)


def heed_remarks(reading: Reading, lines: list[Line]) -> None:
    """Drop any default that a title, footer or comment contradicts."""
    for number, text in lines[:_NEAR] + lines[_NEAR:][-_NEAR:]:
        if reading.wall_hint and (remark := _ONE_IS_OPEN.search(text[:200])):
            raise MazeError(
                f"line {number} says {quoted(remark[0])}, but 1 is usually the wall; "
                f"say which is with {option('wall_chars')} 0 or 1"
            )
        is_marked = reading.start and reading.goals
        if not (is_marked or reading.needs_endpoints) and _ENDPOINT.search(text[:200]):
            # Nothing says whether such a pair is (x, y) or (row, col).
            reading.needs_endpoints = True
            reading.notes.append(f"the endpoint written on line {number} is not read")
