"""The grids carried inside a saved replay page."""

import base64
import re
from collections.abc import Mapping
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.choices import choose
from mazeway.formats.document import Document, refusing_damage
from mazeway.formats.npz import read_embedded, read_extras, to_npz
from mazeway.formats.reading import Options, Reading
from mazeway.grid import Grid

_TAG = '<script type="application/x-mazeway-grid">'


def page_stamp(grid: Grid, extras: Mapping[str, Any] | None = None) -> str:
    """An HTML element that shows and runs nothing, and holds the grid's `.npz` file in base64."""
    return f"{_TAG}{base64.b64encode(to_npz(grid, extras)).decode()}</script>"


def extras_of(data: bytes) -> dict[str, Any]:
    """The `extras` of a saved page or `.npz` file; none for any other file."""
    if data.startswith(b"PK\3\4"):
        return read_extras(data)
    stamps = _stamps(data.decode("latin-1"))
    return read_extras(stamps[0]) if stamps else {}


def read(document: Document, options: Options) -> Reading:
    options.allow("a saved page", "layer")
    stamps = _stamps(document.text)
    if not stamps:
        raise MazeError(
            "this page carries no saved grid; "
            "open the maze that it was made from, or a picture of it"
        )
    return read_embedded(stamps[choose("grids", [""] * len(stamps), options.layer)], "page")


def _stamps(page: str) -> list[bytes]:
    """The distinct `.npz` files in a page."""
    with refusing_damage("page"):
        return [*map(base64.b64decode, dict.fromkeys(re.findall(_TAG + "([^<]*)", page)))]
