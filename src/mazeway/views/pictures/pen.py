"""The few things that a picture is made of. PNG and SVG each have a pen that draws them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageFont

from mazeway.views.pictures.layout import Layout

TEXT_ZOOM = 3
"""Pillow puts letters on whole pixels, which spaces small ones badly. They are drawn larger."""


class Shape(NamedTuple):
    """A line through points, with round ends and corners. One point makes a disc."""

    points: tuple[tuple[float, float], ...]
    stroke: float
    filled: bool = False


def disc(diameter: float) -> Shape:
    return Shape(((0, 0),), diameter)


def bar(across: float, down: float, stroke: float) -> Shape:
    return Shape(((0, 0), (across, down)), stroke)


def square(side: float, rounding: float = 0) -> Shape:
    half = side / 2 - rounding
    corners = (-half, -half), (half, -half), (half, half), (-half, half), (-half, -half)
    return Shape(corners, 2 * rounding, filled=True)


def arrowhead(across: float, down: float) -> Shape:
    """A triangle whose tip lies this far from its middle."""
    tip, back = complex(across, down), complex(-0.7, 0.95)
    corners = tip, tip * back, tip * back.conjugate(), tip
    return Shape(tuple((corner.real, corner.imag) for corner in corners), 0, filled=True)


class Pen(Protocol):
    def mosaic(self, layout: Layout, cells: NDArray[np.uint8], colors: NDArray[np.uint8]) -> None:
        """Fill each cell with `colors[cells[row, col]]`. The first colour is the paper's."""

    def paste(self, image: Image.Image, left: int, top: int) -> None: ...

    def stamp(self, shape: Shape, at: ArrayLike, color: str, opacity: float = 1) -> None:
        """Draw the shape at each (x, y). The points lie whole pixels apart."""

    def write(
        self, texts: Sequence[str], at: ArrayLike, size: int, color: str, bold: bool = False
    ) -> None:
        """Centre each text on its (x, y)."""

    def encode(self) -> bytes: ...


@lru_cache(32)
def font(size: int) -> ImageFont.FreeTypeFont:
    """Pillow's own font, so that a picture is the same on every machine."""
    loaded = ImageFont.load_default(size)
    assert isinstance(loaded, ImageFont.FreeTypeFont)
    return loaded


def text_width(text: str, size: int) -> float:
    return font(size * TEXT_ZOOM).getlength(text) / TEXT_ZOOM


def mosaic_image(
    layout: Layout, cells: NDArray[np.uint8], colors: NDArray[np.uint8]
) -> Image.Image:
    image = Image.fromarray(layout.pixels(cells, outside=0))
    image.putpalette(colors.tobytes())
    return image
