"""Random starts and goals, for trying the planner out."""

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.search.fields import distances, flow, regions

TRIES = 8


def scatter(grid: Grid, agents: int, seed: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Starts and goals among cells that can all reach each other."""
    chance = np.random.default_rng(seed)
    cells = np.argwhere(connected_part(grid, chance))
    if agents > len(cells):
        raise MazeError(
            f"there is no room for {agents:,} agents: the largest connected part of the map has "
            f"{len(cells):,} cells; ask for fewer"
        )
    return chance.choice(cells, agents, False), chance.choice(cells, agents, False)


def connected_part(grid: Grid, chance: np.random.Generator) -> NDArray[np.bool_]:
    """The largest region. One-way moves may split it: then the largest of a few of its parts."""
    labels = regions(grid)
    region: NDArray[np.bool_] = labels == 1 + np.bincount(labels.ravel(), minlength=2)[1:].argmax()
    if grid.two_way or not region.any():
        return region
    parts = (
        np.isfinite(distances(grid, cell)) & np.isfinite(flow(grid, cell).distances)
        for cell in chance.choice(np.argwhere(region), TRIES)
    )
    return max(parts, key=np.count_nonzero)
