"""The cells of some kind that lie closest, in a straight line, to given cells."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Shape
from mazeway.quantities import ROUNDING

Cells = NDArray[np.integer[Any]]
Box = tuple[slice, ...]


def closest_cells(
    goals: Cells, is_wanted: Callable[[Box], Any], shape: Shape, spacing: tuple[float, ...]
) -> Cells:
    """All the wanted cells that tie for closest to a goal, in reading order; perhaps none.

    `is_wanted` gives a mask for a box of the grid. The box grows from the goals, so that the work
    follows the distance to the answer.
    """
    low, high = goals.min(axis=0), goals.max(axis=0) + 1
    reach = 2
    while True:
        corner = np.maximum(low - reach, 0)
        wanted = is_wanted(tuple(map(slice, corner, high + reach)))
        is_whole = wanted.shape == shape
        if wanted.any():
            gaps = squared_gaps(goals - corner, wanted.shape, spacing)
            least = gaps.min(where=wanted, initial=np.inf)
            if is_whole or least <= (reach * min(spacing)) ** 2:  # or a closer one may be outside
                cells: Cells = np.argwhere(wanted & (gaps <= least * ROUNDING)) + corner
                return cells
        elif is_whole:
            return goals[:0]
        reach *= 2


def squared_gaps(goals: Cells, shape: Shape, spacing: tuple[float, ...]) -> NDArray[np.float64]:
    """From each cell of a box to the nearest goal."""
    from mazeway.kernels.clearance import squared_clearance

    is_goal = np.zeros(shape, bool)
    is_goal[*goals.T] = True
    gaps: NDArray[np.float64] = squared_clearance(is_goal, False, spacing)
    return gaps
