"""`distance_matrix`: the cost from each of many cells to each of many, on all cores.

There are two methods: a field from each source, and one nested dissection for all of them. The
choice rests on counted work, never on a clock, so the same question gets exactly the same costs.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.grid.endpoints import open_cells
from mazeway.kernels import fields
from mazeway.kernels.basics.job import Job
from mazeway.kernels.dissection import IS_SOURCE, IS_TARGET, Dissector, halves_of
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.run import Run
from mazeway.quantities import checked_progress
from mazeway.search.threads import CheckIn, share_out, thread_count

Numbers = NDArray[np.intc]

MOST_PAIRS = 2**28  # their costs take 2 GiB
WIDEST_CUT = 2000  # open cells; the matrices of a dissection then take some hundreds of MB
BOXES_A_THREAD = 4
CELLS_A_BOX = 2000  # fewer are not worth a thread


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
    threads = thread_count(threads)
    firsts = lasts = board.indices(np.atleast_2d(open_cells(grid, board, sources, "sources")))
    if targets is not None:
        lasts = board.indices(np.atleast_2d(open_cells(grid, board, targets, "targets")))
    if len(firsts) * len(lasts) > MOST_PAIRS:
        raise MazeError(
            f"a matrix of {len(firsts):,} by {len(lasts):,} is past the limit of {MOST_PAIRS:,} "
            "costs; ask for fewer sources at a time"
        )
    if not len(firsts) or not len(lasts):
        return np.empty((len(firsts), len(lasts)))
    counts = len(firsts), len(lasts)
    is_quicker = dissection_time(grid, board, *counts) < min(counts) * field_time(grid)
    return (by_dissection if is_quicker else by_fields)(board, firsts, lasts, threads, progress)


def field_time(grid: Grid) -> float:
    """About how many nanoseconds one search takes for each open cell."""
    is_plain = grid.moves == 4 and not grid.irregularities()
    return 3 if is_plain else 25


def dissection_time(grid: Grid, board: Board, sources: int, targets: int) -> float:
    """About how many nanoseconds a dissection takes for each open cell; inf if it cannot run."""
    reach = max(abs(part) for offset in grid.movement.offsets for part in offset)
    if len(grid.shape) == 3 or reach > 1 or grid.wrap or grid.portals:
        return math.inf
    # How many open cells a cut meets, on average over the open cells.
    lines = (np.count_nonzero(~board.walls, axis).astype(float) for axis in (0, 1))
    width, cells = min((line @ line / line.sum(), line.sum()) for line in lines)
    if width > WIDEST_CUT:
        return math.inf
    # Additions for each cell: to eliminate it, to carry the ends along, and to join them.
    steps = 20 * width + 6 * (sources + targets) + 3 * sources * targets * width / cells
    return float(150 + steps / 8)


def by_fields(
    board: Board, sources: Numbers, targets: Numbers, threads: int, progress: Progress | None
) -> NDArray[np.float64]:
    """Each search fills a row, or from the other end a column if there are fewer of those."""
    matrix = np.empty((len(sources), len(targets)))
    backward = len(targets) < len(sources)
    lines, roots, leaves = (matrix.T, targets, sources) if backward else (matrix, sources, targets)
    cells = tuple(np.transpose([*map(board.cell, leaves.tolist())]))

    def new_worker(check_in: CheckIn) -> Callable[[int], None]:
        def fill_line(number: int) -> None:
            run = Run(board, int(roots[number]), progress=lambda _: check_in())
            run.backward = backward
            lines[number] = fields.whole_field(run)[cells]

        return fill_line

    share_out(len(roots), new_worker, threads, progress)
    return matrix


def by_dissection(
    board: Board, sources: Numbers, targets: Numbers, threads: int, progress: Progress | None
) -> NDArray[np.float64]:
    """Threads take the boxes of one depth at a time, from the smallest up to the whole grid."""
    rows, cols = board.shape
    flags = np.zeros((rows + 2) * (cols + 2), np.uint8)
    flags[sources] |= IS_SOURCE
    flags[targets] |= IS_TARGET
    depths = [[{"top": 0, "bottom": rows, "left": 0, "right": cols}]]
    while len(depths[-1]) < min(BOXES_A_THREAD * threads, rows * cols // CELLS_A_BOX):
        depths.append([half for box in depths[-1] for half in halves_of(box)])
    fronts: list[Any] = []

    def new_worker(check_in: CheckIn) -> Callable[[int], Any]:
        dissector = Dissector(Job(lambda _: check_in()), board, flags)
        return lambda i: dissector.eliminate(boxes[i], fronts[2 * i : 2 * i + 2])

    def report(done: int, share: float) -> None:
        if progress is not None:
            progress((done + share) / len(depths))

    for done, boxes in enumerate(reversed(depths)):
        fronts = share_out(len(boxes), new_worker, threads, partial(report, done))
    _, row_cells, col_cells, costs = fronts[0]
    matrix: NDArray[np.float64] = costs[
        np.ix_(places(sources, row_cells), places(targets, col_cells))
    ]
    return matrix


def places(wanted: Numbers, listed: Numbers) -> NDArray[np.intp]:
    order = np.argsort(listed)
    return order[np.searchsorted(listed, wanted, sorter=order)]
