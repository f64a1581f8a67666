"""Unpacks a layer's tile ids, never to more than the layer's stated size."""

import base64
import sys
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.document import quoted

MAX_TILES = 2**26
"""In all of a map's layers together."""

ID_BITS = 0x0FFFFFFF  # The top four are flips and rotations.
_DIAGONAL_FLIP = 0x20000000


class Patch(NamedTuple):
    """A finite layer, or one chunk of an infinite one."""

    top: int
    left: int
    ids: NDArray[np.uint32]
    are_turned: NDArray[np.bool_]
    """Whether a tile is flipped about its diagonal, which swaps its width and height."""


class Unpacker:
    def __init__(self) -> None:
        self.tiles = 0

    def patches(self, layer: dict[str, Any]) -> list[Patch]:
        parts = layer.get("chunks", [layer] if "data" in layer else [])
        return [self._patch(part, part["data"], layer) for part in parts]

    def _patch(self, place: dict[str, Any], content: str | list[Any], how: dict[str, Any]) -> Patch:
        height, width = int(place["height"]), int(place["width"])
        self.tiles += abs(height * width)
        if self.tiles > MAX_TILES:
            raise MazeError(f"the layers hold more than the limit of {MAX_TILES:,} tiles in all")
        if isinstance(content, list):
            ids = np.array(content, np.int64).astype(np.uint32)
        else:
            packed = base64.b64decode(content)
            size = 4 * abs(height * width)
            ids = np.frombuffer(_decompressed(packed, how.get("compression", ""), size), "<u4")
        if ids.shape != (height * width,) or min(height, width) < 0:
            raise MazeError(
                f"its data does not hold the {width} by {height} tiles that it states; "
                "save the map again"
            )
        ids = ids.reshape(height, width)
        top, left = int(place.get("y", 0)), int(place.get("x", 0))
        return Patch(top, left, ids & np.uint32(ID_BITS), ids & np.uint32(_DIAGONAL_FLIP) != 0)


def _decompressed(packed: bytes, compression: str, size: int) -> bytes:
    """At most one id more than `size` bytes, which is enough to show that there are too many."""
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 4)
    if compression != "zstd":
        raise MazeError(f"unknown compression {quoted(compression)}; use zlib, gzip or zstd")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdDecompressor().decompress(packed, size + 4)
