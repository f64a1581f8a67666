"""What makes the core of a hierarchy quick to cross: a table of its distances, or landmarks."""

import numpy as np

from mazeway.index.budget import CONTRACTION_SHARE, LANDMARK_SHARE, Budget, NoHierarchyError
from mazeway.index.subgoals import Array
from mazeway.kernels.hierarchy.core import search_from
from mazeway.kernels.hierarchy.searcher import Searcher

LANDMARKS = 16


def core_table(searcher: Searcher, size: int, budget: Budget) -> dict[str, Array] | None:
    """The cheapest routes between all core nodes; None if the budget runs out."""
    costs, last_arcs = np.empty((size, size)), np.zeros((size, size), np.uint16)
    for node in range(size):
        done = CONTRACTION_SHARE + (1 - CONTRACTION_SHARE) * node / size
        if node % 16 == 0 and not budget.has_room(done=done):
            return None
        budget.work_done += search_from(searcher, node, costs[node], last_arcs[node])
    return {"table_costs": costs, "table_arcs": last_arcs}


def landmarks(searcher: Searcher, size: int, budget: Budget) -> dict[str, Array]:
    """Each core node's distance from a few that lie far apart, as many as the budget allows."""
    columns: list[Array] = []
    nearest = np.full(size, np.inf)
    while len(columns) < min(LANDMARKS, size) and budget.has_room(LANDMARK_SHARE):
        # Small regions get no landmark, or noise would use them all up.
        unreached = np.flatnonzero(np.isinf(nearest))
        farthest = np.nan_to_num(nearest, posinf=-1).argmax()
        landmark = unreached[len(unreached) // 2] if 4 * len(unreached) > size else farthest
        columns.append(np.empty(size))
        budget.work_done += search_from(searcher, landmark, columns[-1])
        nearest = np.minimum(nearest, columns[-1])
    if not columns:
        raise NoHierarchyError
    return {"from_landmarks": np.column_stack(columns)}
