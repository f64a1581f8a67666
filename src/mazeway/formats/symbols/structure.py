"""Tests of shape that tell a wall from a floor, whatever symbols draw them."""

import numpy as np

from mazeway.formats.borders import sides_of
from mazeway.formats.reading import Mask
from mazeway.grid import Grid


def has_lattice(walls: Mask) -> bool:
    """Whether posts and rooms alternate, as in the mazes that generators carve."""
    is_odd = all(side % 2 and side >= 5 for side in walls.shape)
    return is_odd and bool(walls[::2, ::2].all()) and not walls[1::2, 1::2].any()


def is_walled_maze(walls: Mask, markers: Mask) -> bool:
    """Whether these walls close round one region, which fills them and holds every marker.

    Open ground with obstacles on it also runs all round, but what it surrounds is scattered.
    """
    if min(walls.shape) < 3 or np.concatenate(sides_of(walls | markers)).mean() < 0.75:
        return False
    region = largest_region(~walls)
    size = np.count_nonzero(region)
    if 4 * size < 3 * np.count_nonzero(~walls) or (markers & ~region).any():
        return False
    inside = region[1:-1, 1:-1]
    reaches_across = all(inside.any(axis).mean() >= 0.6 for axis in (0, 1))
    return bool(reaches_across and 3 * size >= inside.size)


def largest_region(cells: Mask) -> Mask:
    from mazeway.search.fields import regions

    labels = regions(Grid(free=cells))
    sizes = np.bincount(labels.ravel())
    sizes[0] = -1
    return np.asarray(cells & (labels == sizes.argmax()))


def is_trail(cells: Mask, markers: Mask) -> bool:
    """Whether these cells lead from marker to marker, as a route drawn on a maze does."""
    region = largest_region(cells | markers)
    return bool(markers.sum() > 1 and region[cells | markers].all())


def beside(cells: Mask) -> Mask:
    """The cells that are one straight step from any of these."""
    around = np.pad(cells, 1)
    return np.asarray(around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:])
