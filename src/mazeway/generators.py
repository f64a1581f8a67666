"""`generate`: make a maze.

Every maze is carved in a lattice of blocks: rooms lie where each coordinate is odd, and between
two rooms lies a door, which starts shut. A maze with thin walls is read off from those doors.
"""

from __future__ import annotations

import math
import os
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway import wording
from mazeway.cells import as_flag, is_number
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, check_shape
from mazeway.kernels.basics.job import Job
from mazeway.kernels.carving import Carver
from mazeway.moves import DOWN, LEFT, RIGHT, UP
from mazeway.quantities import as_count, checked_progress
from mazeway.search.fields import regions
from mazeway.source import Source

GENERATORS = ("backtracker", "prim", "kruskal", "wilson", "division", "obstacles")
DENSITY = 0.3
MOST_BLOCKS_RECORDED = 1001 * 1001

Flags = NDArray[np.bool_]


class Carving(NamedTuple):
    """A maze and how it came about."""

    grid: Grid
    blocks: Flags
    """Which blocks are walls at the end. With thin walls this is the whole lattice."""
    changes: NDArray[np.intp] | None
    """If they were recorded: the flat index of each block that was opened or shut, in turn."""


def generate(
    rows: int,
    cols: int,
    algorithm: str = "backtracker",
    seed: int | None = None,
    loops: float = 0,
    density: float | None = None,
    progress: Progress | None = None,
    *,
    thin: bool = False,
    mask: ArrayLike | None = None,
    levels: int | None = None,
) -> Grid:
    """Make a maze that has a route from its start, top left, to its goal, bottom right.

    >>> generate(21, 41, algorithm="wilson", seed=1, loops=0.1)
    Grid(shape=(21, 41), moves=4)

    Args:
        rows, cols: The grid's own shape. Unless walls are thin, rooms and walls take turns, so
            an even number leaves a double wall at the bottom or on the right.
        algorithm: backtracker, prim, kruskal, wilson or division, which all make a perfect maze
            (one path between any two cells); or obstacles, which scatters walls on open ground.
        seed: The same seed gives the same maze. By default each call gives a new one.
        loops: The share of the perfect maze's inner walls to open, from 0 to 1.
        density: For obstacles: the share of cells that are walls; 0.3 by default.
        thin: Every cell is a room, and the walls are lines between them, as in a puzzle book.
            There is an entrance above the start and an exit below the goal.
        mask: Booleans in the grid's shape. The maze fills the cells that are True.
        levels: Makes a 3D maze of shape (levels, rows, cols). Levels of rooms take turns with
            floors, which have holes to climb through.
    """
    sides = (rows, cols) if levels is None else (levels, rows, cols)
    return carve(sides, algorithm, seed, loops, density, progress, thin, mask).grid


def carve(
    sides: tuple[int, ...],
    algorithm: str,
    seed: int | None,
    loops: float,
    density: float | None,
    progress: Progress | None,
    thin: bool,
    mask: ArrayLike | None,
    records: bool = False,
) -> Carving:
    """What `generate` does. If it `records`, the result can be played as an animation."""
    shape = tuple(map(as_count, sides, ("levels", "rows", "cols")[-len(sides) :], (1, 1, 1)))
    if not isinstance(algorithm, str) or algorithm not in GENERATORS:
        raise MazeError(f"algorithm must be one of {', '.join(GENERATORS)}, not {algorithm!r:.60}")
    seed = int.from_bytes(os.urandom(4)) if seed is None else as_seed(seed)
    job = Job(checked_progress(progress))
    loops, thin = as_share(loops, "loops"), as_flag(thin, "thin")
    if thin and len(shape) == 3:
        either = " or ".join(map(wording.option, ("thin", "levels")))
        raise MazeError(f"thin walls need a 2D maze; leave out {either}")
    block_shape = tuple(2 * side + 1 for side in shape) if thin else shape
    check_shape(*block_shape)
    if records and math.prod(block_shape) > MOST_BLOCKS_RECORDED:
        raise MazeError("this maze is too large to animate; make it smaller, or save it as .png")
    source = Source(name=f"{algorithm}, seed {seed}")

    if algorithm == "obstacles":
        for name, is_given in ("loops", loops), ("thin", thin), ("mask", mask is not None):
            if is_given:
                raise MazeError(
                    f"obstacles cannot honour {wording.option(name)}; use another algorithm"
                )
        share = DENSITY if density is None else as_share(density, "density")
        cells = np.zeros(shape, np.uint8)
        if cells.size < 2:
            raise MazeError("a start and a goal need at least two cells; make the grid larger")
        carver = Carver(job, cells, seed, records)
        carver.obstacles(share)
        walls, goal = cells.view(bool), cell_at(cells.size - 1, shape)
        grid = Grid(walls=walls, start=cell_at(0, shape), goal=goal, source=source)
        return Carving(grid, walls, carver.changes() if records else None)

    if density is not None:
        raise MazeError(
            f"{algorithm} cannot honour {wording.option('density')}, which is for obstacles; "
            f"use {wording.option('loops')}"
        )
    # The lattice has a wall all round, but a 3D maze keeps no solid top and bottom level.
    roof = len(shape) - 2
    cells = np.empty((block_shape[0] + 2 * roof, *block_shape[1:]), np.uint8)
    if roof:
        check_shape(*cells.shape)
    carver = Carver(job, cells, seed, records)
    first, last = carver.lay_out()
    inside = slice(roof, len(cells) - roof)
    if mask is not None:
        mask, allowed = as_mask(mask, shape), np.ones(cells.shape, bool)
        allowed[np.s_[1::2, 1::2] if thin else inside] = mask
        first, last = carver.keep_only(allowed)
    if first == last:
        raise too_small(shape, thin, is_masked=mask is not None)
    if mask is not None:
        check_in_one_piece(carver.usable())
    getattr(carver, algorithm)()
    if algorithm == "division" and mask is not None:
        carver.kruskal(has_open_doors=True)  # the mask may have taken a wall's only door
    if loops:
        carver.open_loops(loops)

    walls, hidden = cells[inside] != 0, roof * cells.strides[0]
    start, goal = cell_at(first - hidden, block_shape), cell_at(last - hidden, block_shape)
    if thin:
        walls[start[0] - 1, start[1]] = walls[goal[0] + 1, goal[1]] = False
        exits = exits_of(walls) if mask is None else exits_of(walls) * mask
        start_room, goal_room = np.array([start, goal]) // 2
        grid = Grid(free=mask, exits=exits, start=start_room, goal=goal_room, source=source)
    else:
        grid = Grid(walls=walls, start=start, goal=goal, source=source)
    return Carving(grid, walls, carver.changes() - hidden if records else None)


def cell_at(flat_index: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    line, col = divmod(flat_index, shape[-1])
    return (line, col) if len(shape) == 2 else (*divmod(line, shape[1]), col)


def as_mask(mask: ArrayLike, shape: tuple[int, ...]) -> Flags:
    try:
        given = np.asarray(mask)
    except ValueError:
        raise MazeError("mask must be an array, with rows of equal length") from None
    if given.shape != shape or given.dtype.kind not in "biuf" or not np.isin(given, (0, 1)).all():
        raise MazeError(
            f"mask must hold True or False for each cell, in the shape {shape}, "
            f"but it holds {given.dtype} values in the shape {given.shape}"
        )
    return given.astype(bool)


def too_small(shape: tuple[int, ...], thin: bool, is_masked: bool) -> MazeError:
    if is_masked:
        return MazeError("the mask leaves fewer than two rooms; make it True where the maze goes")
    least = "two rooms" if thin else "3 by 5 cells"
    return MazeError(f"a walled maze needs at least {least}, not {' by '.join(map(str, shape))}")


def check_in_one_piece(usable: Flags) -> None:
    labels = regions(Grid(free=usable))[usable]
    if (labels != labels[0]).any():
        raise MazeError(
            f"the mask splits the rooms into {len(np.unique(labels))} pieces; join them side by "
            "side, not only at a corner, or keep one"
        )


def exits_of(walls: Flags) -> NDArray[np.uint8]:
    is_open = (~walls).view(np.uint8)
    above, beside = is_open[::2, 1::2], is_open[1::2, ::2]
    exits = above[:-1] * UP + above[1:] * DOWN + beside[:, :-1] * LEFT + beside[:, 1:] * RIGHT
    return exits.astype(np.uint8, copy=False)


def as_seed(seed: Any) -> int:
    if isinstance(seed, (int, Integral)):
        return int(seed) % 2**64
    raise MazeError(f"seed must be an integer, not {seed!r:.60}")


def as_share(value: Any, what: str) -> float:
    if is_number(value) and 0 <= value <= 1:
        return float(value)
    raise MazeError(
        f"{wording.option(what)} must be a share from 0 to 1, as 0.1 is for 10%, not {value!r:.60}"
    )
