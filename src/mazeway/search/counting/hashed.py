"""Plans that count on any graph, with the states of the frontier in a hash table."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.kernels.basics.job import Job
from mazeway.kernels.paths.frontier import Frontier
from mazeway.kernels.paths.graph import Graph
from mazeway.kernels.paths.ordering import narrow_order

BYTES_A_STATE = 150
MOST_OVERESTIMATE = 15  # a sparse maze may have this many times fewer states than guessed
FAIR_SAMPLE = 100_000  # states


@dataclass
class HashedPlan:
    graph: Graph
    order: NDArray[np.intc]
    states: NDArray[np.float64]
    """A guess at how many there are after each node."""
    seconds: float
    least_memory: float
    likely_memory: float

    def count(self, job: Job) -> int:
        before = job.in_use
        frontier = Frontier(job, self.graph)
        done = (self.states.cumsum() - self.states) / self.states.sum()
        growth_ahead = self.states.max() / np.maximum.accumulate(self.states)
        growth = np.clip(1.25 * self.states / np.roll(self.states, 1), 1.2, 3)
        for turn, node in enumerate(self.order.tolist()):
            frontier.decide(node, growth[turn], done[turn])
            if frontier.states > FAIR_SAMPLE:
                # Refuse before the memory is used. The guesses tend to grow too fast.
                job.expect((job.in_use - before) * (growth_ahead[turn] ** 0.75 / 2 - 1))
        return int(frontier.total)


def hashed_plan(job: Job, graph: Graph, beam_width: int) -> HashedPlan | None:
    """None if the beam finds no order narrow enough."""
    ordered = narrow_order(job, graph, beam_width)
    if ordered is None:
        return None
    order, states = ordered
    mean_limbs = (graph.edges / 2 - graph.size) / 128
    seconds = float(states.sum()) * (25 + mean_limbs / 2) * 1e-9 + graph.size * 2e-7
    memory = float(states.max()) * BYTES_A_STATE
    return HashedPlan(graph, order, states, seconds, memory / MOST_OVERESTIMATE, memory)


def planning_seconds(job: Job, graph: Graph, beam_width: int) -> float:
    """About how long `hashed_plan` takes; inf if its tables would not fit."""
    if job.in_use + beam_width * (16 * graph.size + 1024) > job.budget:
        return math.inf
    return float(graph.size * beam_width * (2e-7 + graph.size * 1e-11) + 1e-5)
