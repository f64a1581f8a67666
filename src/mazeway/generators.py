"""`generate`: make a maze."""

import os
from numbers import Integral, Real
from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, check_shape
from mazeway.kernels.carving import Carver
from mazeway.kernels.paths.job import Job
from mazeway.quantities import as_count
from mazeway.source import Source

GENERATORS = ("backtracker", "prim", "kruskal", "wilson", "division", "obstacles")
DENSITY = 0.3


def generate(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    seed: int | None = None,
    loops: float = 0,
    density: float | None = None,
    progress: Progress | None = None,
) -> Grid:
    """Make a maze that has a route from its start, top left, to its goal, bottom right.

    >>> generate(21, 41, algorithm="wilson", seed=1, loops=0.1)
    Grid(shape=(21, 41), moves=4)

    Args:
        rows, cols: The grid's own shape, walls included. Rooms and walls take turns, so an even
            number leaves a double wall at the bottom or on the right.
        algorithm: backtracker, prim, kruskal, wilson or division, which all make a perfect maze
            (one path between any two cells); or obstacles, which scatters walls on open ground.
        seed: The same seed gives the same maze. By default each call gives a new one.
        loops: The share of the perfect maze's inner walls to open, from 0 to 1.
        density: For obstacles: the share of cells that are walls; 0.3 by default.
    """
    rows, cols = as_count(rows, "rows", 1), as_count(cols, "cols", 1)
    check_shape(rows, cols)
    if not isinstance(algorithm, str) or algorithm not in GENERATORS:
        raise MazeError(f"algorithm must be one of {', '.join(GENERATORS)}, not {algorithm!r:.60}")
    seed = int.from_bytes(os.urandom(4)) if seed is None else as_seed(seed)
    loops = as_share(loops, "loops")
    cells = np.zeros((rows, cols), np.uint8)
    carver = Carver(Job(progress), cells, seed)

    if algorithm == "obstacles":
        if loops:
            raise MazeError("obstacles cannot honour loops; lower the density instead")
        if rows * cols < 2:
            raise MazeError("a start and a goal need at least two cells; make the grid larger")
        carver.obstacles(DENSITY if density is None else as_share(density, "density"))
        start, goal = (0, 0), (rows - 1, cols - 1)
    else:
        if density is not None:
            raise MazeError(f"{algorithm} cannot honour density, which is for obstacles; use loops")
        if min(rows, cols) < 3 or max(rows, cols) < 5:
            raise MazeError(f"a walled maze needs at least 3 by 5 cells, not {rows} by {cols}")
        getattr(carver, algorithm)()
        if loops:
            carver.open_loops(loops)
        start, goal = (1, 1), (rows - 3 + rows % 2, cols - 3 + cols % 2)
    source = Source(name=f"{algorithm}, seed {seed}")
    return Grid(walls=cells != 0, start=start, goal=goal, source=source)


def as_seed(seed: Any) -> int:
    if isinstance(seed, Integral):
        return int(seed) % 2**64
    raise MazeError(f"seed must be an integer, not {seed!r:.60}")


def as_share(value: Any, what: str) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and 0 <= value <= 1:
        return float(value)
    raise MazeError(f"{what} must be a share from 0 to 1, as 0.1 is for 10%, not {value!r:.60}")
