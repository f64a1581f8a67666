"""Writes frames as a GIF that loops."""

from collections.abc import Iterable
from functools import partial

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

    Each stores only what has changed. Pillow's `save` does that too, but it is slower, and holds
    every frame in memory.
    """
    rest = iter(frames)
    patch, corner, duration = next(rest), (0, 0), durations[0]
    patch.putpalette(bytes(patch.getpalette() or ()).ljust(3 * 256, b"\0"))
    parts, shown = GifImagePlugin.getheader(patch, info={"loop": 0})[0], np.asarray(patch)
    # Disposal 1 leaves a frame in place under the next.
    encode = partial(GifImagePlugin.getdata, disposal=1, transparency=_UNCHANGED)
    for frame, next_duration in zip(rest, durations[1:], strict=True):
        pixels = np.asarray(frame)
        changed = pixels != shown
        if not changed.any() and duration + next_duration <= _MOST_MS:
            duration += next_duration
            continue
        parts += encode(patch, corner, duration=duration)
        rows, cols = _span(changed.any(1)), _span(changed.any(0))
        patch = Image.fromarray(pixels[rows, cols] | ~changed[rows, cols] * np.uint8(_UNCHANGED))
        corner, duration, shown = (cols.start, rows.start), next_duration, pixels
    return b"".join([*parts, *encode(patch, corner, duration=duration), b";"])


def _span(chosen: ArrayLike) -> slice:
    """From the first chosen place to the last. A frame needs at least one pixel."""
    places = np.flatnonzero(chosen).tolist() or [0]
    return slice(places[0], places[-1] + 1)
