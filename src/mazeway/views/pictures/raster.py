"""The pen that draws pixels."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from mazeway.errors import MazeError
from mazeway.views.palette import LIGHT, rgb
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.lettering import TEXT_ZOOM, font_for, text_width
from mazeway.views.pictures.pen import Shape, mosaic_image

_BATCH = 1 << 20
"""The most pixels stamped at once."""
_MOST_ZOOMED = 1 << 24
"""The most pixels in which a shape is drawn, to be reduced."""
_LEAST_SPARSE, _SPARSE_SHARE = 50_000, 0.06
"""A mask of more pixels, of which it covers a smaller share, is painted point by point."""


class RasterPen:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), LIGHT.floor)

    def mosaic(self, layout: Layout, cells: NDArray[np.uint8], colors: NDArray[np.uint8]) -> None:
        self.paste(mosaic_image(layout, cells, colors), layout.left, layout.top)

    def paste(self, image: Image.Image, left: int, top: int) -> None:
        self.image.paste(image, (left, top), image if image.mode == "RGBA" else None)

    def stamp(self, shape: Shape, at: ArrayLike, color: str, opacity: float = 1) -> None:
        if not np.size(at):
            return
        mask, corner = stencil(shape, at, opacity)
        is_large = mask.width * mask.height > _LEAST_SPARSE
        if not (is_large and self._paint_if_sparse(np.asarray(mask), corner, color)):
            self.image.paste(color, corner, mask)

    def _paint_if_sparse(
        self, mask: NDArray[np.uint8], corner: tuple[int, int], color: str
    ) -> bool:
        """`paste` blends every pixel under a mask, though a path covers only a few of them."""
        covered = np.flatnonzero(mask != 0)
        if len(covered) > mask.size * _SPARSE_SHARE:
            return False
        rows, cols = np.divmod(covered, mask.shape[1])
        points = np.column_stack([cols + corner[0], rows + corner[1]]).astype(np.float32)
        levels, draw = mask.ravel()[covered], ImageDraw.Draw(self.image, "RGBA")
        for level in np.flatnonzero(np.bincount(levels)).tolist():
            chosen: Any = points.compress(levels == level, axis=0)
            draw.point(chosen, (*rgb(color), level))
        return True

    def write(
        self, texts: Sequence[str], at: ArrayLike, size: int, color: str, bold: bool = False
    ) -> None:
        points = np.asarray(at, float).reshape(-1, 2).tolist()
        for text, (x, y) in zip(texts, points, strict=True):
            mask = _lettering(text, size, bold)
            self.image.paste(color, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def encode(self) -> bytes:
        return png(self.image)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    # On a large picture, harder compression takes longer than everything else together.
    image.save(file, "PNG", compress_level=2 if image.width * image.height > 2_000_000 else 6)
    return file.getvalue()


def stencil(shape: Shape, at: ArrayLike, opacity: float) -> tuple[Image.Image, tuple[int, int]]:
    """A mask of the shape at each point, and where its top left corner goes."""
    points = np.asarray(at, float).reshape(-1, 2)
    x, y = points[0].tolist()
    tile, offset = _tile(shape, x % 1, y % 1, opacity)
    if len(points) == 1:
        return tile, (math.floor(x) + offset[0], math.floor(y) + offset[1])
    corners = np.floor(points).astype(np.intp) + offset
    origin = int(corners[:, 0].min()), int(corners[:, 1].min())
    return Image.fromarray(_scatter(np.asarray(tile), corners - origin)), origin


def _scatter(tile: NDArray[np.uint8], corners: NDArray[np.intp]) -> NDArray[np.uint8]:
    """A mask with a copy of the tile at each (x, y)."""
    height, width = corners[:, 1].max() + tile.shape[0], corners[:, 0].max() + tile.shape[1]
    mask = np.zeros(height * width, np.uint8)
    rows, cols = np.nonzero(tile)
    starts = corners[:, 1] * width + corners[:, 0]
    for batch in np.array_split(starts, len(starts) * len(rows) // _BATCH + 1):
        pixels = batch[:, None] + (rows * width + cols)
        np.maximum.at(mask, pixels.ravel(), np.tile(tile[rows, cols], len(batch)))
    return mask.reshape(height, width)


@lru_cache(128)
def _tile(shape: Shape, x: float, y: float, opacity: float) -> tuple[Image.Image, tuple[int, int]]:
    """How much of each pixel the shape covers when put at (x, y), and the tile's corner."""
    points, radius = np.add(shape.points, (x, y)), shape.stroke / 2
    corner = np.floor(points.min(0) - radius).astype(int)
    width, height = (np.ceil(points.max(0) + radius).astype(int) - corner).clip(1).tolist()
    # Pillow does not smooth edges, so draw larger and then reduce.
    zoom = max(1, min(16, math.isqrt(_MOST_ZOOMED // (width * height))))
    large = Image.new("L", (width * zoom, height * zoom))
    draw = ImageDraw.Draw(large)
    zoomed = [tuple(point) for point in ((points - corner) * zoom - 0.5).tolist()]
    if shape.filled:
        draw.polygon(zoomed, 255)
    if shape.stroke:
        draw.line(zoomed, 255, round(shape.stroke * zoom))
        for point in zoomed:
            draw.circle(point, max(radius * zoom - 0.5, 0), 255)
    # Stretched a little, so that an edge that lies between two pixels comes out sharp.
    cover = large.reduce(zoom).point(lambda level: min(max((level - 128) * 3 // 2 + 128, 0), 255))
    return cover.point(lambda level: int(level * opacity)), (int(corner[0]), int(corner[1]))


@lru_cache(16384)
def _lettering(text: str, size: int, bold: bool) -> Image.Image:
    """A mask with the text in its middle."""
    large = size * TEXT_ZOOM
    if (font := font_for(text, large)) is None:
        raise MazeError(
            f"no font on this computer has all the letters of {text!r}: save as .svg, which "
            "leaves them to the viewer, or use other letters"
        )
    mask = Image.new("L", ((round(text_width(text, size)) + size // 2) * TEXT_ZOOM, 2 * large))
    if bold or not text.isascii():
        _print_on(mask, text, mask.width / 2, font, bold)
    else:
        # Numbers and cells' names come by the thousand, so they are set from letters drawn once.
        widths = np.array([text_width(letter, size) for letter in text]) * TEXT_ZOOM
        middles = widths.cumsum() - widths / 2 + (mask.width - widths.sum()) / 2
        for letter, middle in zip(text, middles.tolist(), strict=True):
            mask.paste(255, (round(middle) - large, 0), _letter(letter, font))
    return mask.reduce(TEXT_ZOOM)


@lru_cache(1024)
def _letter(letter: str, font: FreeTypeFont) -> Image.Image:
    mask = Image.new("L", (2 * int(font.size), 2 * int(font.size)))
    _print_on(mask, letter, font.size, font, bold=False)
    return mask


def _print_on(mask: Image.Image, text: str, middle: float, font: FreeTypeFont, bold: bool) -> None:
    baseline = font.size + round(font.size / TEXT_ZOOM * 0.35) * TEXT_ZOOM
    weight = font.size / (36 if bold else 160)
    ImageDraw.Draw(mask).text((middle, baseline), text, 255, font, "ms", stroke_width=weight)
