"""`solve_agents`: paths for many agents at once, on which none collide."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.agents.plan import Plan
from mazeway.cells import as_cells, refuse_set
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.quantities import as_cost, as_count, checked_progress
from mazeway.wording import option

__all__ = ["Plan", "solve_agents"]


def solve_agents(
    grid: Grid,
    starts: ArrayLike,
    goals: ArrayLike,
    seconds: float = 1,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Plan:
    """Bring each agent from its start to its goal, so that no two collide.

    In a step, each agent makes one move or waits. No two share a cell, swap cells, or cross on
    diagonals. Here one agent steps into the niche to let the other pass:

    >>> grid = Grid(walls=[[0, 0, 0], [1, 0, 1]])
    >>> solve_agents(grid, [(0, 0), (0, 2)], [(0, 2), (0, 0)])
    Plan(found=True, agents=2, sum_of_costs=7, makespan=4)

    Args:
        starts, goals: One cell for each agent.
        seconds: Improve the first plan until this long after the call began, or until it meets
            the lower bound. With 0, the same `seed` always gives the same plan.
        threads: How many to use at most; by default one for each core.
        progress: Called now and then, in the calling thread, with the share done.
    """
    from mazeway.agents.clock import Clock
    from mazeway.agents.planning import make_plan
    from mazeway.search.threads import core_count, thread_count

    clock = Clock(as_cost(seconds, option("seconds")), checked_progress(progress))
    grid = checked_grid(grid).copy()  # the plan keeps the map as it is now
    seed = as_count(seed, option("seed"))
    threads = min(thread_count(threads), core_count())
    firsts, lasts = ordered_cells(grid, starts, "starts"), ordered_cells(grid, goals, "goals")
    if len(firsts) != len(lasts):
        raise MazeError(
            f"there are {len(firsts)} starts but {len(lasts)} goals; give each agent one of each"
        )
    plan = make_plan(grid, firsts, lasts, seed, threads, clock)
    clock.finish()
    return plan


def ordered_cells(grid: Grid, given: ArrayLike, name: str) -> NDArray[np.int64]:
    refuse_set(given, name)
    return np.array(as_cells(given, name, grid.shape))
