"""A grid as a graph: of its subgoals where costs are equal and moves plain, else of its cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.index.clock import Clock, GaveUpError
from mazeway.kernels.hierarchy.rules import Rules, rules_of
from mazeway.kernels.hierarchy.subgoals import Subgoals, measure_runs
from mazeway.kernels.model.board import Board

Array = NDArray[Any]

MAX_ARCS = 2**25
# Beside costs so much higher, a cheap move would vanish in rounding, and a detour pass for a tie.
MAX_COST_RATIO = 1e7


@dataclass(frozen=True)
class Graph:
    cells: Array
    """The board's index of each node's cell, in reading order."""
    edges: Iterator[tuple[Array, Array, Array]]
    """Batches of (from, to, cost), between cells."""
    symmetric: bool
    subgoals: Subgoals | None = None


def graph_of(board: Board, clock: Clock) -> Graph:
    rules = rules_of(board)
    return subgoal_graph(board, rules, clock) if rules.plain else cell_graph(board, rules)


def subgoal_graph(board: Board, rules: Rules, clock: Clock) -> Graph:
    is_open = np.pad(~board.walls, 1)
    stride = is_open.shape[1]
    open_sides = rules.open_sides if rules.diagonal_cost else 2
    is_subgoal = np.pad(find_subgoals(is_open, open_sides), 1)
    open_bytes, subgoal_bytes = (plane.ravel().view(np.uint8) for plane in (is_open, is_subgoal))
    runs = measure_runs(open_bytes, subgoal_bytes, stride, open_sides, clock.check)
    subgoals = Subgoals(runs, stride, rules.diagonal_cost)
    cells = np.flatnonzero(is_subgoal).astype(np.intc)
    edges = (subgoals.edges(cells[batch]) for batch in batches(len(cells), 256))
    return Graph(cells, edges, symmetric=True, subgoals=subgoals)


def find_subgoals(is_open: Array, open_sides: int) -> Array:
    """Which cells inside the ring of walls a route may have to bend at."""
    height, width = is_open.shape

    def open_at(rows: int, cols: int) -> Array:
        return is_open[1 + rows : height - 1 + rows, 1 + cols : width - 1 + cols]

    found = np.zeros((height - 2, width - 2), bool)
    for rows, cols in product((-1, 1), repeat=2):
        diagonal, one, other = open_at(rows, cols), open_at(rows, 0), open_at(0, cols)
        if open_sides == 2:  # off the tip of a wall's corner
            found |= one & other & ~diagonal
        else:  # about to cut a corner
            found |= diagonal & (one ^ other if open_sides else ~(one & other))
    return found & open_at(0, 0)


def cell_graph(board: Board, rules: Rules) -> Graph:
    is_open = np.pad(~board.walls, 1)
    if np.count_nonzero(is_open) * rules.moves > MAX_ARCS:
        raise GaveUpError
    tails, heads, costs = board.edges()
    if costs.size and not costs.max() < costs.min() * MAX_COST_RATIO:
        raise GaveUpError

    def padded(numbers: Array) -> Any:
        return board.indices(np.column_stack(np.divmod(numbers, board.walls.shape[1])))

    edges = ((padded(tails[b]), padded(heads[b]), costs[b]) for b in batches(len(costs), 16384))
    return Graph(np.flatnonzero(is_open).astype(np.intc), edges, rules.symmetric)


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))
