"""Where each cell lies in a picture."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.views.basemap import Cells

Points = NDArray[np.float64]
"""Shaped (n, 2): x and y in pixels. The first pixel's centre is (0.5, 0.5)."""


@dataclass(frozen=True)
class Layout:
    """Cells of `size` pixels. Hexagons point up, and need an even size."""

    rows: int
    cols: int
    size: int
    hex: bool = False
    left: int = 0
    top: int = 0

    @property
    def pitch(self) -> int:
        """From one row to the next."""
        return round(self.size * math.sqrt(3) / 2) if self.hex else self.size

    @property
    def tip(self) -> int:
        """How far a hexagon reaches into the next row."""
        return self.pitch // 3 if self.hex else 0

    @property
    def shift(self) -> int:
        """How far right the odd rows lie."""
        return self.size // 2 if self.hex and self.rows > 1 else 0

    @property
    def width(self) -> int:
        return self.cols * self.size + self.shift

    @property
    def height(self) -> int:
        return self.rows * self.pitch + self.tip

    @property
    def outline(self) -> tuple[tuple[float, float], ...]:
        """The corners of a cell, round its centre."""
        x, far, near = self.size / 2, (self.pitch + self.tip) / 2, (self.pitch - self.tip) / 2
        return (0, -far), (x, -near), (x, near), (0, far), (-x, near), (-x, -near), (0, -far)

    def centres(self, cells: Cells) -> Points:
        rows, cols = cells.T
        x = self.left + (cols + 0.5) * self.size + rows % 2 * self.shift
        return np.column_stack([x, self.top + rows * self.pitch + (self.pitch + self.tip) / 2])

    def pixels(self, cells: NDArray[np.uint8], outside: int) -> NDArray[np.uint8]:
        """Each pixel with the value of the cell that it lies in."""
        lines = cells.repeat(self.size, 1)
        if not self.hex:
            return lines.repeat(self.size, 0)
        bricks = np.full((self.rows + 2, self.width), outside, np.uint8)
        bricks[1:-1:2, : lines.shape[1]] = lines[::2]
        bricks[2:-1:2, self.shift :] = lines[1::2]
        pixels = bricks[1:].repeat(self.pitch, 0)[: self.height]
        # Beside the tip of each hexagon, the row above shows.
        x = np.arange(self.width) + 0.5 - np.arange(self.rows + 1)[:, None] % 2 * (self.size / 2)
        for depth in range(self.tip):
            beside = abs(x % self.size * 2 / self.size - 1) > (depth + 0.5) / self.tip
            np.copyto(pixels[depth :: self.pitch], bricks[:-1], where=beside)
        return pixels
