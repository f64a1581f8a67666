"""Connected pieces and distances in a mask. They use our own kernels, so need no extras."""

import numpy as np
from numpy.typing import NDArray

from mazeway.formats.reading import Mask
from mazeway.grid import Grid
from mazeway.kernels.clearance import squared_clearance
from mazeway.search.fields import regions

Distances = NDArray[np.float32]

_BESIDE = ((0, 1), (2, 1), (1, 0), (1, 2))  # In a mask that is padded by one.


def distance_to(mask: Mask) -> Distances:
    """From each pixel to the nearest true one."""
    return np.asarray(np.sqrt(squared_clearance(mask, False), dtype=np.float32))


def rim_of(mask: Mask) -> Mask:
    """The true pixels that have a false one, or the picture's edge, beside them."""
    around = np.pad(mask, 1)
    rim: Mask = mask & ~(
        around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    )
    return rim


class Pieces:
    """The connected pieces of a mask. Each array has an entry for each label; 0 is no piece.

    Walls join at their corners, and floor does not: that is what `diagonal` is for.
    """

    def __init__(self, mask: Mask, diagonal: bool = False) -> None:
        grid = Grid(free=mask, moves=8, corners="always") if diagonal else Grid(free=mask)
        self.labels = regions(grid)
        self.areas = np.bincount(self.labels[mask], minlength=1)
        rim = np.flatnonzero(rim_of(mask))
        owners = self.labels.ravel()[rim]
        around, places = np.pad(mask, 1), np.divmod(rim, mask.shape[1])
        sides = sum(~around[places[0] + row, places[1] + col] for row, col in _BESIDE)
        self.perimeters = np.bincount(owners, sides, minlength=1)
        """In sides of pixels, so that any convex piece has the perimeter of its box."""
        self.firsts = np.full((2, len(self.areas)), max(mask.shape))
        """The top row and the left column of each piece."""
        self.lasts = np.full((2, len(self.areas)), -1)
        for axis in (0, 1):
            np.minimum.at(self.firsts[axis], owners, places[axis])
            np.maximum.at(self.lasts[axis], owners, places[axis])
        sizes: NDArray[np.int64] = (self.lasts - self.firsts + 1).clip(0)
        self.lengths, self.spans = sizes.max(axis=0), sizes.sum(axis=0)
        """The longer side of each piece's box, and the sum of both sides."""
        at_edge = (self.firsts == 0) | (self.lasts + 1 == np.reshape(mask.shape, (2, 1)))
        self.reaches_edge = at_edge.any(axis=0)

    def mask(self, chosen: Mask) -> Mask:
        """The pixels of the pieces whose entries are true."""
        return chosen[self.labels]
