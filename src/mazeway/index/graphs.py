"""A grid as a graph: of its subgoals where costs are equal and moves plain, else of its cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazeway.index.budget import NoHierarchyError
from mazeway.index.subgoals import Array, PlainGrid
from mazeway.kernels.hierarchy.rules import Rules
from mazeway.kernels.model.board import Board

MAX_ARCS = 2**25
# Beside costs so much higher, a cheap move would vanish in rounding, and a detour pass for a tie.
MAX_COST_RATIO = 1e7


@dataclass(frozen=True)
class GridGraph:
    cells: Array
    """The board's index of each node's cell, in reading order."""
    edges: Iterator[tuple[Array, Array, Array]]
    """Batches of (from, to, cost), between cells."""
    symmetric: bool
    plain: PlainGrid | None = None
    """The grid, if the nodes are its subgoals."""


def graph_of(board: Board, rules: Rules) -> GridGraph:
    return subgoal_graph(board, rules) if rules.plain else cell_graph(board, rules)


def subgoal_graph(board: Board, rules: Rules) -> GridGraph:
    plain = PlainGrid(board.walls, rules.diagonal_cost, rules.open_sides)
    cells = np.flatnonzero(plain.is_subgoal).astype(np.intc)
    return GridGraph(cells, plain.edges(), symmetric=True, plain=plain)


def cell_graph(board: Board, rules: Rules) -> GridGraph:
    is_open = np.pad(~board.walls, 1)
    if np.count_nonzero(is_open) * rules.moves > MAX_ARCS:
        raise NoHierarchyError
    tails, heads, costs = board.edges()
    if costs.size and not costs.max() < costs.min() * MAX_COST_RATIO:
        raise NoHierarchyError

    def padded(numbers: Array) -> Any:
        return board.indices(np.column_stack(np.divmod(numbers, board.walls.shape[1])))

    edges = ((padded(tails[b]), padded(heads[b]), costs[b]) for b in batches(len(costs), 16384))
    return GridGraph(np.flatnonzero(is_open).astype(np.intc), edges, rules.symmetric)


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))
