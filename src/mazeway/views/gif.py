"""Writes frames as a GIF that loops."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import GifImagePlugin, Image

from mazeway import wording
from mazeway.errors import MazeError

MOST_COLORS = 255
_UNCHANGED = 255
"""The palette's last place is transparent: the frame before shows through."""
_LAST_FRAME_MS = 2500
_LEAST_MS, _MOST_MS = 20, 655_350
"""Browsers slow a shorter frame down to 100 ms, and the format cannot hold a longer one."""


def durations_of(beats: NDArray[np.float64], speed: float) -> list[int]:
    """How many milliseconds each frame lasts, if they show these beats at `speed` a second."""
    if np.diff(beats).max(initial=0) * 1000 > (_MOST_MS - 10) * speed:
        raise MazeError(f"{wording.setting('speed', speed)} is too slow for a GIF: raise it")
    # A GIF counts in hundredths of a second. Rounding the moments keeps the total true.
    durations = np.diff((beats / speed * 100).round() * 10).clip(_LEAST_MS)
    return [*durations.astype(int).tolist(), _LAST_FRAME_MS]


def to_gif(frames: Iterable[Image.Image], durations: list[int]) -> bytes:
    """The frames share one palette of at most `MOST_COLORS`.

    Each stores only what has changed. Pillow's `save` does that too, but takes half as long again
    and holds every frame in memory.
    """
    parts: list[bytes] = []
    shown = None
    for frame, duration in zip(frames, durations, strict=True):
        pixels = np.asarray(frame)
        if shown is None:
            frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
            parts += GifImagePlugin.getheader(frame, info={"loop": 0})[0]
            parts += GifImagePlugin.getdata(frame, duration=duration, disposal=1)
        else:
            changed = pixels != shown
            rows, cols = _span(changed.any(1)), _span(changed.any(0))
            patch = pixels[rows, cols] | ~changed[rows, cols] * np.uint8(_UNCHANGED)
            parts += GifImagePlugin.getdata(
                Image.fromarray(patch),
                (cols.start, rows.start),
                duration=duration,
                disposal=1,
                transparency=_UNCHANGED,
            )
        shown = pixels
    return b"".join([*parts, b";"])


def _span(chosen: ArrayLike) -> slice:
    """From the first chosen place to the last. A frame needs at least one pixel."""
    places = np.flatnonzero(chosen).tolist() or [0]
    return slice(places[0], places[-1] + 1)
