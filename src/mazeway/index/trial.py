"""Race a new hierarchy against what the board has now, so that preparing does not slow it down.

It can lose when time ran out early, or on open ground with scattered walls, where the plain search
heads straight for the goal.
"""

import math
import time
from itertools import product

import numpy as np

from mazeway.index.clock import TRIAL_SHARE, Clock
from mazeway.index.graphs import Array
from mazeway.kernels.dispatch import search
from mazeway.kernels.hierarchy.index import Index
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.run import Run

# Each query counts at its best, since any one try may be interrupted. Its tries lie a whole round
# apart: repeated at once, it would find all that it needs in the cache, as real ones do not.
QUERIES = 100
ROUNDS = 3
NEGLIGIBLE = 2e-6  # seconds a query
DECISIVE = 0.03  # seconds in all


def is_worth_using(index: Index, board: Board, regions: Array, clock: Clock) -> bool:
    queries = sample_queries(regions)
    if not queries:
        return True
    index.route(board, *queries[0])  # the first query allocates
    before, after = [math.inf] * QUERIES, [math.inf] * QUERIES
    leads = [0.0] * QUERIES
    for _, i in product(range(ROUNDS), range(QUERIES)):
        before[i] = min(before[i], seconds_with(board.index, board, *queries[i]))
        after[i] = min(after[i], seconds_with(index, board, *queries[i]))
        leads[i] = before[i] - after[i] + NEGLIGIBLE
        if sum(leads) > DECISIVE or not clock.has_time(TRIAL_SHARE):
            break
    return sum(leads) > 0


def sample_queries(regions: Array) -> list[list[int]]:
    """Pairs of cells in the largest region; none if the map is nearly all wall."""
    dice = np.random.default_rng(0)
    cells = dice.integers(len(regions), size=min(4 * len(regions), 100_000))
    cells = cells[regions[cells] > 0]
    if not len(cells):
        return []
    cells = cells[regions[cells] == np.bincount(regions[cells]).argmax()]
    return list(dice.choice(cells, (QUERIES, 2)).tolist())


def seconds_with(index: Index | None, board: Board, start: int, goal: int) -> float:
    began = time.perf_counter()
    if index is None or index.route(board, start, goal) is None:
        run = Run(board, start, goal)
        search(run, "auto")
        outcome(run)
    return time.perf_counter() - began
