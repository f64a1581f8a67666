"""The colours of every view, the browser's included.

No state depends on colour alone: each also has the mark named beside it, and the colours
differ in lightness for when cells are too small for marks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Theme(NamedTuple):
    """Colours as `#rrggbb`. `_asdict()` gives them to the page."""

    floor: str
    wall: str
    lines: str
    """The faint lines between cells."""
    ink: str
    """Text, arrows, and the frame round the current cell."""
    muted: str
    """Lesser text."""
    start: str
    """A disc with an S."""
    goal: str
    """A square with an E."""
    path: str
    """A thick line."""
    visited: str
    """A dot."""
    frontier: str
    """A ring."""
    goal_side: str
    """Visited from the goal by `bidirectional`: a diamond."""
    scanned: str
    """Looked over by jump point search: a dash."""
    backtracked: str
    """A cross."""
    avoided: str
    """Blocked for one query: a slash."""
    portal: str
    """A dashed line from the way in to an arrowhead at the way out."""
    costly: str
    """The dearest floor; cheaper cells fade to `floor`."""


LIGHT = Theme(
    floor="#ffffff",
    wall="#101216",
    lines="#dfe3e8",
    ink="#101216",
    muted="#5b6470",
    start="#1558e0",
    goal="#dc2020",
    path="#871fe0",
    visited="#8fdca4",
    frontier="#ffb81f",
    goal_side="#a8dcf5",
    scanned="#e4efbb",
    backtracked="#cfe0d3",
    avoided="#f3b4b0",
    portal="#d6249f",
    costly="#a9805a",
)

DARK = Theme(
    floor="#2b313b",
    wall="#07080a",
    lines="#3a424e",
    ink="#f2f4f7",
    muted="#a3adba",
    start="#4b8dff",
    goal="#ff5252",
    path="#dcb3ff",
    visited="#26804a",
    frontier="#e09b00",
    goal_side="#1f6485",
    scanned="#434f33",
    backtracked="#3b5446",
    avoided="#7a3b3b",
    portal="#ff6ad0",
    costly="#80603f",
)

HEAT = ("#fff3a6", "#bfe88a", "#74d19a", "#3bb3ae", "#2f8cb8", "#3565ab")
"""From first to last visited, or near to far. It only darkens, so it survives greyscale."""


def rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def ramp(stops: tuple[str, ...], shares: ArrayLike) -> NDArray[np.uint8]:
    """The colour at each share (0 to 1) of the way along evenly spaced stops, as (..., 3)."""
    places = np.linspace(0, 1, len(stops))
    channels = zip(*map(rgb, stops), strict=True)
    blended = [np.interp(np.asarray(shares, float), places, channel) for channel in channels]
    return np.stack(blended, -1).round().astype(np.uint8)


def to_hex(color: NDArray[np.uint8]) -> str:
    return "#" + color.tobytes().hex()
