"""Three-dimensional maps: Moving AI's voxel maps in ../shared, and generated ones."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from scipy import ndimage

import mazeway as mw
from benchmarks.maps import SHARED, Map, as_queries, random_queries
from benchmarks.options import options

PUBLISHED = ["Simple", "Complex"]
FAMILIES = ["noise", "caves", "maze"]


def generated_names(*sides: int) -> list[str]:
    return [f"{family} {side}³" for side in sides for family in FAMILIES]


def chosen_volumes(names: Iterable[str]) -> Iterator[Map]:
    for name in filter(options.wants_input, names):
        yield published(name)[0] if name in PUBLISHED else generated(name)


@cache
def published(name: str) -> tuple[Map, np.ndarray]:
    """The map with all its scenarios, and their costs. The axes are the file's x, y and z."""
    path = SHARED / "voxels" / f"{name}.3dmap"
    walls = np.zeros(np.loadtxt(path, int, max_rows=1, usecols=(1, 2, 3)), bool)
    walls[tuple(np.loadtxt(path, int, skiprows=1).T)] = True
    scenarios = np.loadtxt(f"{path}.3dscen", skiprows=2)
    return Map(name, walls, as_queries(scenarios[:, :6].astype(int))), scenarios[:, 6]


@cache
def generated(name: str) -> Map:
    """25% noise, caves half filled with rock, or a perfect maze, named like "caves 64³"."""
    family, side = name.split()[0], int(name.split()[1][:-1])
    noise = np.random.default_rng(side).random((side,) * 3, np.float32)
    if family == "maze":
        walls = np.array(mw.generate(side + 1, side + 1, levels=side + 1, seed=1).walls[1:, 1:, 1:])
    else:
        walls = noise < 0.25 if family == "noise" else ndimage.uniform_filter(noise, 5) < 0.5
    labels, _ = ndimage.label(~walls)
    region = labels == np.bincount(labels[labels > 0]).argmax()
    return Map(name, walls, random_queries(region, region))
