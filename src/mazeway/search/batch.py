"""`solve_many`: many routes on one grid, on all cores."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.grid.endpoints import open_cells
from mazeway.kernels.batch import ANSWER, Solver
from mazeway.kernels.runs.run import Run
from mazeway.quantities import checked_progress
from mazeway.results import Route
from mazeway.search.threads import CheckIn, share_out, thread_count

Cells = NDArray[np.int64]

# Threads take blocks of queries in turn, so that one slow stretch does not hold up the rest.
BLOCKS_A_THREAD = 32
LARGEST_BLOCK = 1024
SMALLEST_PREPARED_BLOCK = 32


@dataclass(frozen=True, eq=False, repr=False)
class Routes(Sequence[Route]):
    """The routes of `solve_many`, in the order asked. Each `Route` is made when it is read."""

    grid: Grid
    starts: Cells
    goals: Cells
    _answers: NDArray[np.void]
    _blocks: list[NDArray[np.int32]]
    _block_size: int

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost of each route; inf where there is none."""
        return np.array(self._answers["cost"])

    @property
    def expanded(self) -> NDArray[np.int64]:
        """How many cells each search took from its frontier."""
        return np.array(self._answers["expanded"])

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, which: int) -> Route: ...
    @overload
    def __getitem__(self, which: slice) -> list[Route]: ...
    def __getitem__(self, which: int | slice) -> Route | list[Route]:
        if isinstance(which, slice):
            return [self[i] for i in range(len(self))[which]]
        i = range(len(self))[which]
        block, place = divmod(i, self._block_size)
        cost, expanded, end = self._answers[i].item()
        path = self._blocks[block][self._answers["end"][i - 1] if place else 0 : end].copy()
        start, goal = tuple(self.starts[i].tolist()), tuple(self.goals[i].tolist())
        return Route(len(path) > 0, path, cost, expanded, self.grid, start, [goal])

    def __repr__(self) -> str:
        return f"Routes({len(self)} asked, {np.isfinite(self.costs).sum()} found)"


def solve_many(
    grid: Grid,
    starts: ArrayLike,
    goals: ArrayLike,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Routes:
    """The cheapest route from each start to its goal, as `solve` would find it.

    >>> solve_many(Grid(walls=[[0, 0, 1, 0]]), [(0, 0), (0, 3)], [(0, 1), (0, 0)]).costs.tolist()
    [1.0, inf]

    Args:
        starts, goals: Arrays or lists of cells, or masks. Either may be one cell, shared by all.
        threads: How many to use at most; by default one for each core.
        progress: Called now and then, in the calling thread, with the share of queries done.
    """
    board = checked_grid(grid).board  # held from here on, so that what is checked is searched
    progress = checked_progress(progress)
    threads = thread_count(threads)
    firsts = open_cells(grid, board, starts, "starts")
    lasts = open_cells(grid, board, goals, "goals")
    if firsts.ndim == lasts.ndim and len(firsts) != len(lasts):
        raise MazeError(
            f"there are {len(firsts)} starts but {len(lasts)} goals, so index "
            f"{min(len(firsts), len(lasts))} has no partner; give one goal for each start"
        )
    firsts, lasts = (np.array(cells, ndmin=2) for cells in np.broadcast_arrays(firsts, lasts))
    sources, targets = board.indices(firsts), board.indices(lasts)
    smallest = SMALLEST_PREPARED_BLOCK if board.index and board.index.hierarchy else 1
    size = min(max(len(firsts) // (threads * BLOCKS_A_THREAD), smallest), LARGEST_BLOCK)
    answers = np.empty(len(firsts), ANSWER)

    def new_worker(check_in: CheckIn) -> Callable[[int], NDArray[np.int32]]:
        solver = Solver(Run(board, progress=lambda _: check_in()))

        def solve_block(number: int) -> NDArray[np.int32]:
            block = slice(number * size, (number + 1) * size)
            paths: NDArray[np.int32] = solver.solve(sources[block], targets[block], answers[block])
            return paths

        return solve_block

    blocks = share_out(math.ceil(len(firsts) / size), new_worker, threads, progress)
    return Routes(grid, firsts, lasts, answers, blocks, size)
