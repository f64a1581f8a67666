"""Searches that describe the whole grid: distance fields, flow fields and regions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell, as_cells, as_inside, cell_list
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels import fields
from mazeway.kernels.model.board import Board
from mazeway.kernels.regions import label_regions
from mazeway.kernels.runs.run import Run
from mazeway.quantities import checked_progress, cost_limit
from mazeway.results import Route


def distances(
    grid: Grid,
    sources: ArrayLike | None = None,
    max_cost: float | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Each cell's cost from the nearest source; inf where it is unreached or past `max_cost`.

    >>> distances(Grid(walls=[[0, 0, 0, 0]]), (0, 0), max_cost=2).tolist()
    [[0.0, 1.0, 2.0, inf]]

    `sources` is one cell or many; by default the grid's start.
    """
    board = checked_grid(grid).board
    if sources is None:
        sources = grid.endpoints(goal=(0, 0), nearest=True)[0]
    cells = open_indices(grid, board, sources, "source")
    return fields.distance_field(new_run(board, progress), cells, cost_limit(max_cost))


@dataclass(frozen=True, eq=False, repr=False)
class Flow:
    """The cheapest way from every cell to the nearest goal, on the grid as it was."""

    grid: Grid
    goals: list[Cell]
    distances: NDArray[np.float64]
    """The cost from each cell to its nearest goal; inf where there is no route."""
    successors: NDArray[np.intc]

    def route(self, cell: ArrayLike) -> Route:
        """The route from a cell, in time proportional to its length."""
        start = as_inside(cell, "start", self.grid.shape)
        index = self.grid.board.open_cell(start)
        if not index:
            raise self.grid.wall_error("start", start)
        cost = self.distances.item(start)
        found = cost < np.inf
        path = fields.follow_chain(self.grid.board, self.successors, index if found else 0)
        return Route(found, path, cost, 0, self.grid, start, self.goals)


def flow(grid: Grid, goals: ArrayLike | None = None, progress: Progress | None = None) -> Flow:
    """One search on reversed moves, whose `route(cell)` then serves any number of agents.

    >>> flow(Grid(walls=[[0, 0, 0]]), (0, 0)).route((0, 2)).cells
    [(0, 2), (0, 1), (0, 0)]
    """
    grid = checked_grid(grid).copy()
    goals = cell_list(grid.goals if goals is None else goals, "goal", grid.shape)
    cells = open_indices(grid, grid.board, goals, "goal")
    field, successors = fields.flow_field(new_run(grid.board, progress), cells)
    field.flags.writeable = successors.flags.writeable = False  # `route` relies on both
    return Flow(grid, goals, field, successors)


def regions(grid: Grid, progress: Progress | None = None) -> NDArray[np.int32]:
    """A label for each connected region, from 1 in reading order; 0 on walls.

    >>> regions(Grid(walls=[[0, 1, 0]])).tolist()
    [[1, 0, 2]]

    The direction of one-way moves is ignored.
    """
    return label_regions(new_run(checked_grid(grid).board, progress))


def new_run(board: Board, progress: Progress | None) -> Run:
    return Run(board, progress=checked_progress(progress))


def open_indices(grid: Grid, board: Board, given: ArrayLike, what: str) -> NDArray[Any]:
    """The board's indices of one open cell or many, without repeats."""
    if index := board.open_cell(given):
        return np.array([index], np.intc)
    cells = as_cells(given, what, grid.shape)
    if not len(cells):
        raise MazeError(f"give at least one {what}")
    on_wall = board.walls[cells[:, 0], cells[:, 1]]
    if on_wall.any():
        raise grid.wall_error(what, tuple(cells[on_wall][0].tolist()))
    return np.unique(board.indices(cells))
