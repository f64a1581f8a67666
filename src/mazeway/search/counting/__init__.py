"""`count_paths`: the exact number of paths, without listing them."""

from __future__ import annotations

import math
from collections import Counter

from numpy.typing import ArrayLike

from mazeway.cells import as_flag, is_number
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels.basics.job import Job, OverBudgetError
from mazeway.kernels.paths.adjacency import adjacency
from mazeway.kernels.paths.blocks import Splitter
from mazeway.quantities import checked_progress
from mazeway.search.counting.plans import CountPlan, best_plan
from mazeway.search.paths import graph_ends
from mazeway.search.ties import exact_prices
from mazeway.wording import option

MAX_MEMORY = 2 * 2**30


class OutOfReachError(MazeError):
    """A count or a longest path needs more memory than it may use."""


def count_paths(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    shortest: bool = False,
    max_memory: float = MAX_MEMORY,
    progress: Progress | None = None,
) -> int:
    """How many paths visit no cell twice: as many as `all_paths` would list. Always exact.

    >>> count_paths(Grid(walls=[[0] * 8] * 8))
    789360053252

    The work grows about threefold with each cell of width in the widest open part of the maze,
    and only slowly with its length.

    Args:
        start, goal: Cells; by default the grid's own. With several goals, a path
            ends at the first that it reaches.
        shortest: Count only the cheapest paths, which is quick on any grid. Costs must be
            whole numbers, 1 or more.
        max_memory: In bytes. A count that needs more raises `OutOfReachError`, a `MazeError`.
        progress: Called now and then with the share done.
    """
    grid = checked_grid(grid).copy()
    job = budgeted_job(max_memory, progress)
    shortest = as_flag(shortest, "shortest")
    source, targets = graph_ends(grid, start, goal)
    try:
        return (count_cheapest if shortest else count_all)(job, grid, source, targets)
    except OverBudgetError as error:
        needed = error.args[0]
    # Raised out here, so that whoever keeps the error does not keep the tables too.
    raise OutOfReachError(refusal(needed, job.budget, shortest))


def budgeted_job(max_memory: float, progress: Progress | None) -> Job:
    if not (is_number(max_memory) and max_memory > 0):
        raise MazeError(
            f"{option('max_memory')} must be a number of bytes above 0, not {max_memory!r:.60}"
        )
    return Job(checked_progress(progress), float(min(max_memory, 2**62)))


def count_cheapest(job: Job, grid: Grid, start: int, goals: list[int]) -> int:
    prices = exact_prices(job, grid, start, goals)
    graph = adjacency(job, grid.board, prices=prices)
    job.begin_stage(1)
    return int(prices.count_routes(start, graph))


def count_all(job: Job, grid: Grid, start: int, goals: list[int]) -> int:
    if not grid.two_way:
        raise MazeError(
            "counting every path needs two-way moves, but this grid has one-way moves or "
            "portals; list its paths instead, or count only the shortest"
        )
    if start in goals:
        return 1
    # Every block is planned before any is counted, so that a refusal comes first.
    plans: list[CountPlan] = []
    splitter = Splitter(job, adjacency(job, grid.board), grid.shape[-1] + 2)
    if not splitter.split(start, goals, lambda block: plans.append(best_plan(job, block))):
        return 0
    del splitter
    seconds = sum(plan.seconds for plan in plans)
    counts: Counter[int] = Counter()
    for plan in sorted(plans, key=lambda plan: plan.seconds, reverse=True):
        job.begin_stage(plan.seconds / seconds)
        counts[plan.count(job)] += 1
    return math.prod(count**times for count, times in counts.items())


def refusal(needed: float, budget: float, shortest: bool) -> str:
    instead = "count only the shortest paths or list the first few"
    if math.isinf(needed):
        return f"this maze is too wide and open to count every path in any memory; {instead}"
    return (
        f"counting these paths needs about {in_units(needed)} or more, and "
        f"{option('max_memory')} is {in_units(budget)}; "
        f"raise it{'' if shortest else ', or else ' + instead}"
    )


def in_units(size: float) -> str:
    power = min(int(math.log(max(size, 1), 1024)), 4)
    return f"{size / 1024**power:,.4g} {('bytes', 'KiB', 'MiB', 'GiB', 'TiB')[power]}"
