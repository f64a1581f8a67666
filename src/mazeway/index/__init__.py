"""Build what `Grid.prepare` keeps.

`graphs` turns the grid into a graph, `building` contracts that into a hierarchy, `crossing` equips
its core, and `trial` decides whether to keep it. The loops are in `mazeway.kernels.hierarchy`.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from mazeway.index.building import build_hierarchy
from mazeway.index.clock import Clock, GaveUpError
from mazeway.index.graphs import graph_of
from mazeway.index.trial import is_worth_using
from mazeway.kernels.hierarchy.index import Index
from mazeway.kernels.model.board import Board
from mazeway.kernels.regions import label_regions
from mazeway.kernels.runs.run import Run
from mazeway.quantities import as_cost, checked_progress

SECONDS_A_CELL = 4.4 / 512**2
LEAST_SECONDS = 2


def build_index(
    board: Board, seconds: float | None, progress: Callable[[float], object] | None
) -> Index:
    """An index built in about so many seconds, or the board's own if that cannot be bettered."""
    if seconds is None:
        lowest, highest = board.cost_range
        seconds = max(SECONDS_A_CELL * board.walls.size, LEAST_SECONDS)
        seconds *= 1 if lowest == highest else 4
    clock = Clock(as_cost(seconds, "seconds", allow_inf=True), checked_progress(progress))
    index: Index | None = board.index
    if index is None or index.hierarchy is None or not index.hierarchy.has_table:
        regions = np.pad(label_regions(Run(board)), 1).ravel()
        index = index or Index(regions, None)
        with suppress(GaveUpError):
            clock.check()
            hierarchy = build_hierarchy(graph_of(board, clock), board.walls.shape, clock)
            candidate = Index(regions, hierarchy)
            if is_worth_using(candidate, board, regions, clock):
                index = candidate
    clock.report(1)
    return index
