"""The few things that a picture is made of. PNG and SVG each have a pen that draws them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from mazeway.views.pictures.layout import Layout


class Shape(NamedTuple):
    """A line through points, with round ends and corners. One point makes a disc."""

    points: tuple[tuple[float, float], ...]
    stroke: float
    filled: bool = False


def disc(diameter: float) -> Shape:
    return Shape(((0, 0),), diameter)


def bar(across: float, down: float, stroke: float) -> Shape:
    return Shape(((0, 0), (across, down)), stroke)


def box(width: float, height: float, rounding: float = 0) -> Shape:
    x, y = width / 2 - rounding, height / 2 - rounding
    return Shape(((-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)), 2 * rounding, filled=True)


def square(side: float, rounding: float = 0) -> Shape:
    return box(side, side, rounding)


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


NewPen = Callable[[int, int], Pen]
"""Starts a picture of this width and height."""


def mosaic_image(
    layout: Layout, cells: NDArray[np.uint8], colors: NDArray[np.uint8]
) -> Image.Image:
    image = Image.fromarray(layout.pixels(cells, outside=0))
    image.putpalette(colors.tobytes())
    return image
