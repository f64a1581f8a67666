"""A grid's model of movement as a graph, whose vertices are its open cells."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.kernels.agents.edges import group_edges, number_crossings

Numbers = NDArray[np.int32]

MOST_EDGES = 150_000_000  # about 3 GB while the roadmap is built


@dataclass(frozen=True, eq=False)
class Roadmap:
    cells: Numbers
    """The cell of each vertex, shaped (vertices, dimensions)."""
    vertex_at: Numbers
    """The vertex of each cell, in the grid's shape; -1 on walls."""
    first_edge: Numbers
    """Where each vertex's edges begin in `heads`. Its first edge leads to itself: waiting."""
    heads: Numbers
    crossings: Numbers | None
    """For each edge, the place where it may meet another diagonal, or -1. None without any."""
    places: int
    """How many things an agent can occupy: the vertices, and after them the crossings."""


def has_terrain_costs(grid: Grid) -> bool:
    return "equal costs" in grid.irregularities()


def without_costs(grid: Grid) -> Grid:
    """The grid with the same walls and legal moves."""
    description = grid.description()
    allowed, prices = description["allowed_moves"], description["move_costs"]
    if prices is not None:
        allowed = np.isfinite(prices) & (True if allowed is None else allowed)
    return grid.replace(walls=grid.walls, costs=None, move_costs=None, allowed_moves=allowed)


def build_roadmap(grid: Grid) -> Roadmap:
    if has_terrain_costs(grid):
        raise MazeError(
            "this grid has terrain costs, but every move of an agent takes one step; "
            "use grid.replace(walls=grid.walls, costs=None), and only rules that return booleans"
        )
    is_open = ~grid.walls
    count, offsets = int(np.count_nonzero(is_open)), grid.movement.offsets
    if count * len(offsets) > MOST_EDGES:
        raise MazeError(
            f"with these moves, agents are planned on at most {MOST_EDGES // len(offsets):,} "
            f"open cells, and this map has {count:,}; use a part of it, or larger cells"
        )
    cells = np.ascontiguousarray(np.argwhere(is_open), np.int32)
    vertex_at = np.full(grid.shape, -1, np.int32)
    vertex_at[is_open] = np.arange(count, dtype=np.int32)
    sources, targets = (np.ascontiguousarray(ends, np.int32) for ends in grid.board.edges()[:2])
    first_edge, heads = group_edges(sources, targets, vertex_at, count)

    is_diagonal = np.zeros((3,) * len(grid.shape), np.int32)
    for offset in () if grid.moves == "hex" else offsets:
        if max(map(abs, offset)) == 1 < sum(map(abs, offset)):
            is_diagonal[tuple(part + 1 for part in offset)] = True
    crossings, places = None, count
    if is_diagonal.any():
        crossings, places = number_crossings(
            cells, first_edge, heads, grid.shape, grid.wrap, is_diagonal
        )
    return Roadmap(cells, vertex_at, first_edge, heads, crossings, places)
