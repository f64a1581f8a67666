"""A grid's model of movement as a graph, whose vertices are its open cells."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid

Numbers = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Roadmap:
    cells: Numbers
    """The cell of each vertex, shaped (vertices, dimensions)."""
    vertex_at: Numbers
    """The vertex of each cell, in the grid's shape; -1 on walls."""
    first_edge: Numbers
    """Where each vertex's edges begin in `heads`. Its first edge leads to itself: waiting."""
    heads: Numbers
    crossings: Numbers
    """For each edge, the place where it may meet another diagonal, or -1."""
    places: int
    """How many things an agent can occupy: the vertices, and after them the crossings."""


def has_terrain_costs(grid: Grid) -> bool:
    return "equal costs" in grid.irregularities()


def build_roadmap(grid: Grid) -> Roadmap:
    if has_terrain_costs(grid):
        raise MazeError(
            "this grid has terrain costs, but every move of an agent takes one step; "
            "to plan without them, use grid.replace(walls=grid.walls, costs=None)"
        )
    is_open = ~grid.walls
    cells = np.argwhere(is_open).astype(np.int32)
    count = len(cells)
    vertex_at = np.full(grid.shape, -1, np.int32)
    vertex_at[is_open] = np.arange(count)
    sources, targets, _ = grid.board.edges()
    tails, heads = vertex_at.take(sources).astype(np.int64), vertex_at.take(targets)

    # Sorting by how far ahead the head is numbered puts waiting first, and repeats side by side.
    waits = np.arange(count) * count
    keys = np.sort(np.append(waits, tails * count + (heads - tails) % count))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    tails, ahead = np.divmod(keys, count)
    heads = ((tails + ahead) % count).astype(np.int32)
    first_edge = np.append(np.flatnonzero(ahead == 0), len(keys)).astype(np.int32)
    crossings = number_crossings(grid, cells, tails, heads)
    places = max(count, int(crossings.max(initial=-1)) + 1)
    return Roadmap(cells, vertex_at, first_edge, heads, crossings, places)


def number_crossings(
    grid: Grid, cells: Numbers, tails: NDArray[np.int64], heads: Numbers
) -> Numbers:
    """Give diagonal edges that share their midpoint the same number, from `len(cells)` up."""
    crossings = np.full(len(heads), -1, np.int32)
    offsets = np.array(grid.movement.offsets)
    diagonals = offsets[(abs(offsets).max(axis=1) == 1) & (abs(offsets).sum(axis=1) > 1)]
    if grid.moves == "hex" or not len(diagonals):
        return crossings
    shape = np.array(grid.shape, np.int32)
    here = cells.take(tails, axis=0)
    moves = cells.take(heads, axis=0) - here
    if grid.wrap:
        moves = np.where(shape > 2, (moves + 1) % shape - 1, moves)
    digits = 5 ** np.arange(len(shape))
    chosen = np.flatnonzero(np.isin(moves.clip(-2, 2) @ digits, diagonals @ digits))
    doubled = 2 * here[chosen] + moves[chosen]
    midpoints = np.ravel_multi_index(tuple(doubled.T), tuple(2 * shape), mode="wrap")
    crossings[chosen] = len(cells) + np.unique(midpoints, return_inverse=True)[1]
    return crossings
