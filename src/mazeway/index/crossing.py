"""What makes the core of a hierarchy quick to cross: a table of its distances, or landmarks."""

import numpy as np

from mazeway.index.clock import CONTRACTION_SHARE, LANDMARK_SHARE, Clock, GaveUpError
from mazeway.index.graphs import Array
from mazeway.kernels.hierarchy.core import search_from
from mazeway.kernels.hierarchy.searcher import Searcher

LANDMARKS = 16


def core_table(searcher: Searcher, size: int, clock: Clock) -> dict[str, Array] | None:
    """The distances between all core nodes; None if time runs out."""
    costs, last_arcs = np.empty((size, size)), np.empty((size, size), np.intc)
    for node in range(size):
        done = CONTRACTION_SHARE + (1 - CONTRACTION_SHARE) * node / size
        if node % 16 == 0 and not clock.has_time(done=done):
            return None
        search_from(searcher, node, costs[node], last_arcs[node])
    return {"table_costs": costs, "table_arcs": last_arcs}


def most_travelled(last_arcs: Array, arcs: Array) -> Array:
    """The shortcuts in the table, those that it names most often first."""
    uses = np.bincount(last_arcs.ravel() + 1)[1:]
    shortcuts = np.flatnonzero((uses > 0) & (arcs["first"][: len(uses)] >= 0))
    return shortcuts[np.argsort(-uses[shortcuts], kind="stable")].astype(np.intc)


def landmark_distances(searcher: Searcher, size: int, clock: Clock) -> Array:
    """Each core node's distance from a few that lie far apart, as many as there is time for."""
    columns: list[Array] = []
    nearest = np.full(size, np.inf)
    while len(columns) < min(LANDMARKS, size) and clock.has_time(LANDMARK_SHARE):
        # Small regions get no landmark, or noise would use them all up.
        unreached = np.flatnonzero(np.isinf(nearest))
        farthest = np.nan_to_num(nearest, posinf=-1).argmax()
        landmark = unreached[len(unreached) // 2] if 4 * len(unreached) > size else farthest
        columns.append(np.empty(size))
        search_from(searcher, landmark, columns[-1], np.empty(size, np.intc))
        nearest = np.minimum(nearest, columns[-1])
    if not columns:
        raise GaveUpError
    return np.column_stack(columns)
