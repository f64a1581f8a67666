"""Race a new hierarchy against what the board has now, so that preparing never slows it down.

It can lose when time ran out early, or on open ground with scattered walls, where the plain search
heads straight for the goal.
"""

import math
import time
from collections.abc import Callable

import numpy as np

from mazeway.index.clock import TRIAL_SHARE, Clock
from mazeway.index.graphs import Array
from mazeway.kernels.board import Board
from mazeway.kernels.fastest import fastest
from mazeway.kernels.hierarchy.index import Index
from mazeway.kernels.outcome import outcome
from mazeway.kernels.run import Run

QUERIES = 40
NEGLIGIBLE = 5e-6  # seconds a query
DECISIVE = 0.005  # seconds in all
SLOW = 0.1  # seconds: such a search is not worth repeating


def is_worth_using(index: Index, board: Board, regions: Array, clock: Clock) -> bool:
    def before(start: int, goal: int) -> None:
        if board.index is None or board.index.route(board, start, goal) is None:
            run = Run(board, start, goal)
            fastest(run, math.inf)
            outcome(run)

    def after(start: int, goal: int) -> None:
        index.route(board, start, goal)

    dice = np.random.default_rng(0)
    cells = dice.integers(len(regions), size=min(4 * len(regions), 100_000))
    cells = cells[regions[cells] > 0]
    if not len(cells):
        return True
    largest_region = cells[regions[cells] == np.bincount(regions[cells]).argmax()]
    lead = 0.0
    for start, goal in dice.choice(largest_region, (QUERIES, 2)).tolist():
        lead += best_time(before, start, goal) - best_time(after, start, goal) + NEGLIGIBLE
        if abs(lead) > DECISIVE or not clock.has_time(TRIAL_SHARE):
            break
    return lead > 0


def best_time(search: Callable[[int, int], None], start: int, goal: int) -> float:
    """Of three tries, since the first meets cold memory and any may be interrupted."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < SLOW:
        began = time.perf_counter()
        search(start, goal)
        times.append(time.perf_counter() - began)
    return min(times)
