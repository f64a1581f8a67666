"""Try a new hierarchy on sample queries, so that preparing does not slow a grid down.

It can lose when the budget ran out early, or on open ground with scattered walls, where the plain
search heads straight for the goal. Work is counted, not timed, so every run decides alike.
"""

import numpy as np

from mazeway.index.budget import TRIAL_SHARE, Budget
from mazeway.index.subgoals import Array
from mazeway.kernels.dispatch import NO_SEARCH, search
from mazeway.kernels.hierarchy.index import Index
from mazeway.kernels.hierarchy.layout import Hierarchy
from mazeway.kernels.model.board import Board
from mazeway.kernels.runs.outcome import outcome
from mazeway.kernels.runs.run import Run

QUERIES = 64
# All in the hierarchy's unit, the time that it takes to read an arc.
NEGLIGIBLE = 2000  # for each query
WORK_AN_EXPANSION = 20  # of the plain search, except in these loops:
WORK_BY_LOOP = {"auto: jumps": 100, "auto: two stacks": 10, NO_SEARCH: 2}


def best_hierarchy(
    hierarchies: list[Hierarchy], board: Board, regions: Array, budget: Budget
) -> Hierarchy | None:
    """The one that takes least work, with the first for a tie; None if the plain search does."""
    queries = sample_queries(regions)
    indexes = [Index(regions, hierarchy) for hierarchy in hierarchies]
    for count, (start, goal) in enumerate(queries, 1):
        for index in indexes:
            index.route(board, start, goal)
        if not budget.has_room(TRIAL_SHARE):
            del queries[count:]
    work = [max(index.work - NEGLIGIBLE * len(queries), 0) for index in indexes]
    plain_work = 0
    for start, goal in queries:
        if plain_work < min(work):
            plain_work += work_without_index(board, start, goal)
    return hierarchies[work.index(min(work))] if min(work) <= plain_work else None


def sample_queries(regions: Array) -> list[list[int]]:
    """Pairs of cells in the largest region; none if the map is nearly all wall."""
    random = np.random.default_rng(0)
    cells = random.integers(len(regions), size=min(4 * len(regions), 100_000))
    cells = cells[regions[cells] > 0]
    if not len(cells):
        return []
    cells = cells[regions[cells] == np.bincount(regions[cells]).argmax()]
    return list(random.choice(cells, (QUERIES, 2)).tolist())


def work_without_index(board: Board, start: int, goal: int) -> int:
    run = Run(board, start, goal)
    weight = WORK_BY_LOOP.get(search(run, "auto"), WORK_AN_EXPANSION)
    return int(outcome(run)[3] * weight)
