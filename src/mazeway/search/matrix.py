"""`distance_matrix`: the cost from each of many cells to each of many, on all cores."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels import dispatch, fields
from mazeway.kernels.runs.run import Run
from mazeway.quantities import as_count, checked_progress
from mazeway.search.batch import open_cells
from mazeway.search.threads import CheckIn, core_count, share_out

MOST_PAIRS = 2**28  # their costs take 2 GiB


def distance_matrix(
    grid: Grid,
    sources: ArrayLike,
    targets: ArrayLike | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """The cheapest cost from each source (a row) to each target (a column); inf for no route.

    >>> distance_matrix(Grid(walls=[[0, 0, 0, 1, 0]]), [(0, 0), (0, 2), (0, 4)]).tolist()
    [[0.0, 2.0, inf], [2.0, 0.0, inf], [inf, inf, 0.0]]

    Args:
        sources, targets: Cells, or boolean arrays of the grid's shape. By default the targets
            are the sources.
        threads: How many to use at most; by default one for each core.
        progress: Called now and then, in the calling thread, with the share done.
    """
    board = checked_grid(grid).board  # held from here on, so that what is checked is searched
    progress = checked_progress(progress)
    threads = core_count() if threads is None else as_count(threads, "threads", 1)
    firsts = lasts = board.indices(np.atleast_2d(open_cells(grid, board, sources, "sources")))
    if targets is not None:
        lasts = board.indices(np.atleast_2d(open_cells(grid, board, targets, "targets")))
    if len(firsts) * len(lasts) > MOST_PAIRS:
        raise MazeError(
            f"a matrix of {len(firsts):,} by {len(lasts):,} is past the limit of {MOST_PAIRS:,} "
            "costs; ask for fewer sources at a time"
        )
    matrix = np.empty((len(firsts), len(lasts)))
    # Each search fills a row, or from the other end a column if there are fewer of those.
    backward = len(lasts) < len(firsts)
    lines, roots, leaves = (matrix.T, lasts, firsts) if backward else (matrix, firsts, lasts)

    def new_worker(check_in: CheckIn) -> Callable[[int], None]:
        def fill_line(number: int) -> None:
            run = Run(board, int(roots[number]), progress=lambda _: check_in())
            run.backward = backward
            dispatch.search(run, "field")
            lines[number] = fields.costs_at(run, leaves)

        return fill_line

    share_out(len(roots), new_worker, threads, progress)
    return matrix
