"""Choose how to count one block of a maze.

Seconds here are guesses from the shape of the block, never read from a clock, so that the same
maze is always counted, or refused, in the same way.
"""

import math
from dataclasses import dataclass
from typing import Protocol

from mazeway.kernels.basics.job import Job, OverBudgetError
from mazeway.kernels.paths.block import Block
from mazeway.search.counting.dense import dense_plans
from mazeway.search.counting.hashed import hashed_plan, planning_seconds
from mazeway.search.counting.stretched import stretched_plans

FEW_JUNCTIONS = 30  # hashing counts these sooner than the dense plans can be drawn up
PATIENCE = 0.5  # seconds for a try at finding any plan that fits


class CountPlan(Protocol):
    seconds: float
    least_memory: float
    likely_memory: float

    def count(self, job: Job) -> int: ...


@dataclass
class Corridors:
    """A block that is nothing but corridors side by side."""

    number: int
    seconds: float = 1e-6
    least_memory: float = 0
    likely_memory: float = 0

    def count(self, job: Job) -> int:
        return self.number


def best_plan(job: Job, block: Block) -> CountPlan:
    """The quickest plan that fits the budget. The longer the count, the more planning it gets."""
    graph = block.contracted()
    if graph.size == 2:
        return Corridors(graph.edges // 2)
    plans: list[CountPlan] = [*dense_plans(block)] if graph.size > FEW_JUNCTIONS else []
    beam_width = 1
    while True:
        hashed = hashed_plan(job, graph, beam_width)
        plans += [hashed, *stretched_plans(job, hashed)] if hashed else []
        fitting = [plan for plan in plans if plan.least_memory <= job.budget]
        best = min(
            fitting, key=lambda plan: (plan.likely_memory > job.budget, plan.seconds), default=None
        )
        patience = min(best.seconds / 4, 4 * PATIENCE) if best else PATIENCE
        if best and (hashed is None or hashed.seconds > 2 * best.seconds):
            patience /= 8  # the beam is unlikely to catch up
        beam_width *= 4
        if planning_seconds(job, graph, beam_width) > patience:
            break
    if best is None:
        raise OverBudgetError(min((plan.least_memory for plan in plans), default=math.inf))
    return best
