"""ROS map_server maps: a YAML file and its image, read as nav2's map_io reads them."""

import math
import re
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.document import Document, blaming, quoted, refusing_damage
from mazeway.formats.pictures.decode import decode
from mazeway.formats.reading import Options, Reading
from mazeway.source import Backdrop, WorldFrame
from mazeway.wording import option, setting

_MAX_YAML = 100_000
_FREE, _OCCUPIED, _UNKNOWN = 0, 100, -1
_SAVED_AS_UNKNOWN = 205
_TRUTH = {
    **dict.fromkeys(("0", "false", "no", "n", "off"), False),
    **dict.fromkeys(("1", "true", "yes", "y", "on"), True),
}


def read(document: Document, options: Options) -> Reading:
    options.allow("a ROS map", "free_chars")
    if options.free_chars not in ("", "unknown"):
        raise MazeError(f"on a ROS map, {option('free_chars')} can only be 'unknown'")
    settings = _settings(document.text)
    mode = _word(settings, "mode", "trinary").lower()
    occupancy_of_grey = _occupancy_of_grey(settings, mode)
    frame = _frame(settings)
    file, notes = _image_file(document, _word(settings, "image"))
    with blaming(f"its image {quoted(file.name, 300)}"):
        image = decode(file.data)
    greys = np.asarray(image.convert("L"))
    occupancy = occupancy_of_grey[greys]
    if image.has_transparency_data and mode != "raw":
        occupancy[np.asarray(image.convert("RGBA").getchannel("A")) < 255] = _UNKNOWN

    reading = Reading(occupancy == _OCCUPIED, notes=notes, frame=frame, needs_endpoints=True)
    reading.notes.append(f"{frame.resolution:g} m a cell")
    if mode != "raw" and (occupancy[greys == _SAVED_AS_UNKNOWN] == _FREE).any():
        reading.notes.append(
            f"grey {_SAVED_AS_UNKNOWN}, which map_saver writes for unknown space, is free under "
            "this file's free_thresh"
        )
    if (unknown := occupancy == _UNKNOWN).any():
        reading.notes.append(f"unknown space is {'open' if options.free_chars else 'blocked'}")
        if not options.free_chars:
            reading.walls |= unknown
            reading.wall_hint = "unknown space is blocked; to open it, use "
            reading.wall_hint += setting("free_chars", "unknown")
    if ((occupancy > _FREE) & (occupancy < _OCCUPIED)).any():
        reading.costs = 1 + np.maximum(occupancy, 0) / 10
        reading.notes.append("graded cells cost 1 + occupancy / 10")
    rows, cols = occupancy.shape
    reading.backdrop = Backdrop(file.data, np.arange(rows) + 0.5, np.arange(cols) + 0.5)
    return reading


def _image_file(document: Document, path: str) -> tuple[Document, list[str]]:
    """map_saver writes an absolute path, which goes stale when the two files are moved."""
    try:
        return document.named(path, "image"), []
    except MazeError as error:
        name = PureWindowsPath(path).name  # This splits on either kind of slash.
        with suppress(MazeError):
            return document.named(name, "image"), [f"the image is {quoted(name)} beside the YAML"]
        raise error from None


def _settings(text: str) -> dict[str, Any]:
    if len(text) > _MAX_YAML:
        raise MazeError(f"a ROS map's YAML is a few lines, but this has {len(text):,} characters")
    text = re.sub(r"\A\s*%YAML:\S*", "", text)  # OpenCV's directive, which is not valid YAML.
    with refusing_damage("YAML file"):
        # The base loader builds only strings, lists and dicts, and never expands a merge key.
        # Unlike nav2's parser, it takes no tab as a space.
        settings = yaml.load(text.replace("\xa0", " ").expandtabs(), yaml.BaseLoader)
    if not isinstance(settings, dict):
        raise MazeError("a ROS map's YAML must hold keys such as 'image' and 'resolution'")
    return settings


def _word(settings: dict[str, Any], key: str, default: str | None = None) -> str:
    value = settings.get(key, default)
    if not value or not isinstance(value, str):
        raise MazeError(f"the key {key!r} is missing or has no single value; a ROS map needs it")
    return value


def _number(text: object, key: str) -> float:
    try:
        if isinstance(text, str) and math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    shown = quoted(text) if isinstance(text, str) else "a list"
    raise MazeError(f"{key!r} must be a number such as 0.25, not {shown}")


def _frame(settings: dict[str, Any]) -> WorldFrame:
    resolution = _number(_word(settings, "resolution"), "resolution")
    if resolution <= 0:
        raise MazeError(f"'resolution' is metres a cell and must be above 0, not {resolution:g}")
    origin = settings.get("origin")
    if not isinstance(origin, list) or len(origin) != 3:
        raise MazeError("the key 'origin' must hold three numbers: [x, y, yaw]")
    x, y, yaw = origin
    if str(yaw).lower().lstrip("+-.") == "nan":  # As old savers write a yaw of 0.
        yaw = "0"
    return WorldFrame(
        resolution, _number(x, "origin"), _number(y, "origin"), _number(yaw, "origin")
    )


def _occupancy_of_grey(settings: dict[str, Any], mode: str) -> NDArray[np.int8]:
    """For each of the 256 greys: an occupancy from 0 to 100, or unknown."""
    free, occupied = (
        _number(_word(settings, key), key) for key in ("free_thresh", "occupied_thresh")
    )
    negate = _TRUTH.get(_word(settings, "negate").lower())
    if negate is None:
        raise MazeError("'negate' must be 0, 1, false or true")
    if mode not in ("trinary", "scale", "raw"):
        raise MazeError(f"'mode' must be trinary, scale or raw, not {quoted(mode)}")
    greys = np.arange(256)
    if mode == "raw":
        return np.where(greys > _OCCUPIED, _UNKNOWN, greys).astype(np.int8)
    if not 0 <= free <= occupied or free >= 1:
        raise MazeError(
            f"'free_thresh' ({free:g}) must be from 0 to under 1, "
            f"and no more than 'occupied_thresh' ({occupied:g})"
        )
    # nav2 finds this in single precision, which decides a grey that falls on a threshold.
    shade = greys.astype(np.float32) / np.float32(255)
    chance = shade if negate else np.float32(1) - shade
    is_free, is_occupied = chance <= np.float32(free), chance >= np.float32(min(occupied, 2))
    between = np.full(256, float(_UNKNOWN))
    if mode == "scale" and occupied > free:
        between = np.round(100 * (chance.astype(float) - free) / (occupied - free))
    return np.where(is_free, _FREE, np.where(is_occupied, _OCCUPIED, between)).astype(np.int8)
