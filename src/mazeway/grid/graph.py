"""The grid as a graph of cells and moves. These are methods of `Grid`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from mazeway.cells import Cell, as_inside
from mazeway.errors import MazeError
from mazeway.kernels.model.board import Board
from mazeway.moves import move_order

if TYPE_CHECKING:
    from mazeway.grid import Grid


def neighbours(grid: Grid, cell: ArrayLike) -> list[Cell]:
    """The cells one move or portal away, in the grid's order (UDLR by default)."""
    return list(grid.links(cell))


def move_cost(grid: Grid, cell: ArrayLike, neighbour: ArrayLike) -> float:
    """What it costs to go from a cell to one of its `neighbours`."""
    links = grid.links(cell)
    other = grid.board.cell(grid.number(neighbour, "neighbour"))
    if other not in links:
        here = as_inside(cell, "cell", grid.shape)
        raise MazeError(f"no move leads from {here} to {other}; its neighbours are {[*links]}")
    return links[other]


def links(grid: Grid, cell: ArrayLike, board: Board | None = None) -> dict[Cell, float]:
    """Each of a cell's neighbours, with its cost. A wall has none."""
    from mazeway.kernels.model.links import links_of

    order = move_order(grid.movement, grid.order, "UDLR")
    return links_of(board or grid.board, grid.number(cell, "cell"), order)


def nearest_open(grid: Grid, cell: ArrayLike) -> Cell:
    """The cell itself if it is open; else the closest open cell, the lowest among equals."""
    from mazeway.grid.closest import closest_cells

    walls = grid.walls
    wanted = np.array([as_inside(cell, "cell", grid.shape)])
    for closest in closest_cells(wanted, lambda box: ~walls[box], walls.shape, grid.spacing):
        return tuple(closest.tolist())
    raise MazeError("the grid has no open cell")


def to_scipy(grid: Grid) -> Any:
    """A SciPy sparse matrix of move costs, in which a cell's number is its flat index.

    Where two links join the same cells, it holds the cheaper. A cost of 0 is stored as such.
    """
    from mazeway.extras import require

    sparse = require("scipy.sparse", "to_scipy")
    tails, heads, costs = grid.board.edges()
    if grid.portals or grid.wrap:
        order = np.lexsort((costs, heads, tails))
        tails, heads, costs = tails[order], heads[order], costs[order]
        is_first = (np.diff(tails, prepend=-1) != 0) | (np.diff(heads, prepend=-1) != 0)
        tails, heads, costs = tails[is_first], heads[is_first], costs[is_first]
    return sparse.csr_array((costs, (tails, heads)), shape=(grid.walls.size,) * 2)
