"""The ways to count one block of a maze, and the choice among them.

Seconds here are guesses from the shape of the block, never read from a clock, so that the same
maze is always counted, or refused, in the same way.
"""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.kernels.paths.block import DOWN, RIGHT, Block
from mazeway.kernels.paths.frontier import Frontier
from mazeway.kernels.paths.graph import Graph
from mazeway.kernels.paths.job import Job, OverBudgetError
from mazeway.kernels.paths.lattice import Sweep
from mazeway.kernels.paths.ordering import narrow_order
from mazeway.kernels.paths.tallies import DIGIT_BITS
from mazeway.kernels.paths.words import MAX_LENGTH, Words


class Plan(Protocol):
    seconds: float
    memory: float

    def count(self, job: Job) -> int: ...


def best_plan(job: Job, block: Block) -> Plan:
    """The quickest plan that fits the budget. More time goes into planning a longer count."""
    graph = block.contracted()
    if graph.size == 2:
        return Known(graph.edges // 2)
    plans: list[Plan] = [*lattice_plans(block)] if graph.size > 30 else []
    beam_width = 1
    while True:
        seconds = min((plan.seconds for plan in plans if plan.memory <= job.budget), default=1e9)
        beam_seconds = graph.size * beam_width * (2e-7 + graph.size * 1e-11)
        if beam_width > 1 and beam_seconds > min(seconds / 4, 0.6):
            break
        if plan := frontier_plan(job, graph, beam_width):
            plans.append(plan)
        beam_width *= 4
    fitting = [plan for plan in plans if plan.memory <= job.budget]
    if not fitting:
        raise OverBudgetError(min((plan.memory for plan in plans), default=math.inf))
    return min(fitting, key=lambda plan: plan.seconds)


@dataclass
class Known:
    """Corridors side by side."""

    total: int
    seconds: float = 1e-6
    memory: float = 0

    def count(self, job: Job) -> int:
        return self.total


@dataclass
class FrontierPlan:
    """Any graph, with the states in a hash table."""

    graph: Graph
    order: NDArray[np.intc]
    states: NDArray[np.float64]
    seconds: float
    memory: float

    def count(self, job: Job) -> int:
        frontier = Frontier(job, self.graph)
        done = (self.states.cumsum() - self.states) / self.states.sum()
        for node, share in zip(self.order.tolist(), done.tolist(), strict=True):
            frontier.decide(node, share)
        return int(frontier.total)


def frontier_plan(job: Job, graph: Graph, beam_width: int) -> FrontierPlan | None:
    ordered = narrow_order(job, graph, beam_width)
    if ordered is None:
        return None
    order, states = ordered
    limbs = (graph.edges // 2 - graph.size) / 128 + 1
    seconds = float(states.sum()) * (10 + limbs) * 2e-9 + graph.size * 3e-7
    return FrontierPlan(graph, order, states, seconds, float(states.max()) * 8)


@dataclass
class LatticePlan:
    """Part of the square lattice, from the top row down, with the states in a dense array."""

    right: NDArray[np.bool_]
    down: NDArray[np.bool_]
    entry: int | None
    """The column of an end of the path that lies in the first row."""
    way_out: int | None
    """Likewise for the last row."""
    stages: dict[Cell, Words]
    """The words in use at first, under (-1, -1), and from each other end of the path on."""
    bits: int
    seconds: float
    memory: float

    def count(self, job: Job) -> int:
        sweep = Sweep(job, self.stages[-1, -1], self.bits, self.entry)
        rows, cols = self.right.shape
        down = self.down.copy()
        if self.way_out is not None:
            down[-1, self.way_out] = True
        for row in range(rows):
            for col, edges in enumerate(
                zip(self.right[row].tolist(), down[row].tolist(), strict=True)
            ):
                if (row, col) in self.stages:
                    sweep.end_here(col, self.stages[row, col])
                sweep.cross(col, *edges, (row * cols + col) / (rows * cols))
        return int(sweep.total(self.way_out))


def lattice_plans(block: Block) -> list[LatticePlan]:
    """A plan for sweeping from each side that is narrow enough."""
    lattice = block.lattice(MAX_LENGTH)
    if lattice is None:
        return []
    edges, *ends = lattice
    right, down = edges & RIGHT > 0, edges & DOWN > 0
    touched = right | down | np.roll(right, 1, 1) | np.roll(down, 1, 0)
    cycles = int(right.sum() + down.sum() - touched.sum()) + 1
    plans = []
    for _ in range(4):
        if right.shape[1] <= min(right.shape[0] + 2, MAX_LENGTH):
            plans.append(lattice_plan(right, down, sorted(ends), cycles))
        # A quarter turn clockwise.
        ends = [(col, right.shape[0] - 1 - row) for row, col in ends]
        right, down = np.roll(down, 1, 0)[::-1].T, right[::-1].T
    return plans


def lattice_plan(
    right: NDArray[np.bool_], down: NDArray[np.bool_], ends: list[Cell], cycles: int
) -> LatticePlan:
    rows, cols = right.shape
    entry = ends.pop(0)[1] if ends[0][0] == 0 else None
    way_out = ends.pop()[1] if ends[-1][0] == rows - 1 else None
    job = Job()
    stages = {(-1, -1): Words(job, cols, entry is not None, 0)}
    nesting = 0
    for row, col in ends:
        nesting = max(nesting, min(row, col, cols - 1 - col))  # pieces that can pass round it
        stages[row, col] = Words(job, cols, len(stages) + (entry is not None), nesting)
    states = [words.states for words in stages.values()]
    spans = np.diff([0, *(row for row, _ in ends), rows]).tolist()
    digits = cycles // DIGIT_BITS + 1
    work = sum(size * (span + 1) for size, span in zip(states, spans, strict=True))
    seconds = work * (25 + 0.2 * cols * digits) * 1e-9 + rows * cols * 5e-7
    return LatticePlan(
        right, down, entry, way_out, stages, cycles, seconds, 8 * digits * sum(states[-2:])
    )
