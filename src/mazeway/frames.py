"""A grid's place in the world, as users and stored files give it, checked."""

from dataclasses import replace
from numbers import Real
from typing import Any

from mazeway.cells import is_sequence
from mazeway.errors import MazeError
from mazeway.source import WorldFrame


def is_finite(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and -1e30 < value < 1e30  # type: ignore[operator]


def placed(frame: WorldFrame | None, resolution: Any, origin: Any) -> WorldFrame:
    """A frame with the keywords `resolution` and `origin` applied, where they are not None."""
    if resolution is None and frame is None:
        raise MazeError("origin needs a resolution too: the size of a cell")
    frame = frame or WorldFrame(1, 0, 0, 0)
    if resolution is not None:
        if not (is_finite(resolution) and resolution > 1e-30):
            raise MazeError(f"resolution must be a number above 0, not {resolution!r:.60}")
        frame = replace(frame, resolution=float(resolution))
    if origin is not None:
        if not (is_sequence(origin) and len(origin) in (2, 3) and all(map(is_finite, origin))):
            raise MazeError(f"origin must be (x, y) or (x, y, yaw), not {origin!r:.60}")
        x, y, yaw = (*map(float, origin), 0.0)[:3]
        frame = replace(frame, x=x, y=y, yaw=yaw)
    return frame


def described_frame(fields: Any) -> WorldFrame:
    """The frame from the entry of a grid's description."""
    try:
        frame = WorldFrame(**fields)
    except TypeError:
        raise MazeError(
            f"frame must have the fields of a world frame, not {fields!r:.60}"
        ) from None
    has_words = isinstance(frame.unit, str) and isinstance(frame.projection, str)
    if not (has_words and is_finite(frame.aspect) and abs(frame.aspect) > 1e-30):
        raise MazeError(f"frame needs an aspect other than 0, and text as its unit: {fields!r:.90}")
    return placed(frame, frame.resolution or 0, (frame.x, frame.y, frame.yaw))
