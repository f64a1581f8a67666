"""Build what `Grid.prepare` keeps.

`graphs` and `subgoals` turn the grid into a graph, `building` contracts that into a hierarchy,
`core` equips its core, and `trial` decides whether to keep it. The loops are in
`mazeway.kernels.hierarchy`.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from mazeway.errors import MazeError
from mazeway.index.budget import Budget, NoHierarchyError
from mazeway.index.building import build_hierarchy
from mazeway.index.graphs import graph_of
from mazeway.index.trial import best_hierarchy
from mazeway.kernels.hierarchy.index import Index
from mazeway.kernels.hierarchy.layout import Hierarchy
from mazeway.kernels.hierarchy.rules import rules_of
from mazeway.kernels.model.board import Board
from mazeway.kernels.regions import label_regions
from mazeway.kernels.runs.run import Run
from mazeway.quantities import as_cost, checked_progress

# The default budget: about 3 s for a plain grid of up to 1024×1024, and in proportion beyond.
WORK_A_CELL = 1450
FEWEST_CELLS = 1024**2
FACTOR_FOR_OTHER_GRIDS = 8  # whose graphs have a node for every cell


def build_index(
    board: Board, seconds: float | None, progress: Callable[[float], object] | None
) -> Index:
    """An index built within the budget, or the board's own if that cannot be bettered."""
    if len(board.shape) != 2:
        raise MazeError(
            f"prepare needs a 2D grid, but this one has shape {board.shape}; "
            "solve and solve_many work on it without preparing"
        )
    if seconds is not None:
        seconds = as_cost(seconds, "seconds", allow_inf=True)
    rules = rules_of(board)
    work = WORK_A_CELL * max(board.walls.size, FEWEST_CELLS)
    work *= 1 if rules.plain else FACTOR_FOR_OTHER_GRIDS
    budget = Budget(work, seconds, checked_progress(progress))
    index: Index | None = board.index
    if index is None or index.hierarchy is None or not index.hierarchy.has_table:
        regions = np.pad(label_regions(Run(board)), 1).ravel()
        index = index or Index(regions, None)
        with suppress(NoHierarchyError):
            budget.check()
            new = build_hierarchy(graph_of(board, rules), board.walls.shape, budget)
            candidates = [new, index.hierarchy] if index.hierarchy else [new]
            if rules.plain:
                candidates.append(Hierarchy(new.parts | {"looks_straight_first": True}))
            index = Index(regions, best_hierarchy(candidates, board, regions, budget))
    budget.report(1)
    return index
