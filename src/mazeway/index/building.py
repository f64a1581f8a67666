"""From a graph to a hierarchy: contract it, then make the core that is left quick to cross."""

import math
from typing import Any

import numpy as np

from mazeway.index.budget import CONTRACTION_SHARE, Budget, NoHierarchyError
from mazeway.index.core import core_table, landmarks
from mazeway.index.graphs import MAX_ARCS, GridGraph
from mazeway.index.subgoals import Array
from mazeway.kernels.hierarchy.contraction import Contraction
from mazeway.kernels.hierarchy.entry_table import EntryTable
from mazeway.kernels.hierarchy.layout import Hierarchy
from mazeway.kernels.hierarchy.searcher import Searcher
from mazeway.kernels.hierarchy.unpacking import store_moves
from mazeway.kernels.hierarchy.working_graph import WorkingGraph

MAX_CORE = 4096
BYTES_A_PAIR = 10
MOVES_A_CELL = 8  # stored for shortcuts, at 2 bytes each


def build_hierarchy(graph: GridGraph, shape: tuple[int, ...], budget: Budget) -> Hierarchy:
    """Its core gets a table or, if the budget runs out first, landmarks."""
    cells, stride = math.prod(shape), shape[1] + 2
    node_of = np.full((shape[0] + 2) * stride, -1, np.intc)
    node_of[graph.cells] = np.arange(len(graph.cells))
    positions = np.column_stack(np.divmod(graph.cells, stride)) - 1
    subgoals: tuple[Array, ...] = ()
    if plain := graph.plain:
        runs, tops, jump_points = plain.entry_arrays(node_of)
        # A subgoal where many queries begin should be near the core, or in it.
        listings = np.bincount(jump_points + 1, minlength=len(positions) + 1)[1:]
        subgoals = positions, np.log2(4 + listings)

    table_size = core_size(graph, cells)
    contraction = Contraction(working_graph(graph, node_of, budget), *subgoals)
    contract(contraction, table_size, budget)
    core = contraction.core()
    # In tiles, so that the access nodes of one end lie close together in the table.
    order, offsets, arcs = contraction.finish(core[np.lexsort((positions[core] // 64).T)])
    del contraction
    rank_of = np.full(len(order) + 1, -1, np.intc)  # The last is for "no node", which is -1.
    rank_of[order] = np.arange(len(order))

    parts = {
        "sides": 1 if graph.symmetric else 2,
        "core": len(order) - len(core),
        "margin": 1e-11 * arcs["cost"].max(initial=0),
        "positions": positions[order],
        "offsets": offsets,
        "arcs": arcs,
    }
    if plain:
        arrays = runs, tops, rank_of[jump_points]
        parts["entry_table"] = EntryTable(*arrays, stride, plain.diagonal_length)
    else:
        parts["node_of"] = rank_of[node_of]
    searcher = Searcher(Hierarchy(parts))
    table = core_table(searcher, len(core), budget) if len(core) <= table_size else None
    parts |= table or landmarks(searcher, len(core), budget)
    limit = min(cells * MOVES_A_CELL, 2**29)
    parts["moves"], parts["arcs"] = store_moves(searcher, arcs, shortcuts_by_use(parts), limit)
    return Hierarchy(parts)


def core_size(graph: GridGraph, cells: int) -> int:
    """How many nodes get a place in the table."""
    bytes_a_cell = 45 if graph.plain else 100
    return min(math.isqrt(cells * bytes_a_cell // BYTES_A_PAIR), MAX_CORE)


def working_graph(graph: GridGraph, node_of: Array, budget: Budget) -> WorkingGraph:
    working = WorkingGraph(len(graph.cells), graph.symmetric)
    edges = 0
    for tails, heads, costs in graph.edges:
        edges += len(costs)
        if edges > MAX_ARCS:
            raise NoHierarchyError
        working.add(node_of[tails], node_of[heads], costs)
        budget.check()
    return working


def contract(contraction: Contraction, size: int, budget: Budget) -> None:
    """Until so many nodes are left, or the budget or the memory for arcs runs out."""
    nodes = contraction.remaining
    while contraction.advance(size) and contraction.arc_count <= 4 * MAX_ARCS:
        budget.work_done = contraction.work
        done = CONTRACTION_SHARE * (1 - contraction.remaining / nodes) ** 4
        if not budget.has_room(CONTRACTION_SHARE, done):
            break


def shortcuts_by_use(parts: dict[str, Any]) -> Array:
    """Those that the table names, most often first, and then the others from the top rank down."""
    sides, core, offsets = parts["sides"], parts["core"], parts["offsets"]
    chosen = np.arange(offsets[core * sides])[::-1]
    if "table_arcs" in parts:
        first_in = offsets[:-1][(core + 1) * sides - 1 :: sides]
        # A sample of the rows tells enough, and leaves out the arcs that hardly any route uses.
        has_arc = np.isfinite(parts["table_costs"][::4]) & (parts["table_costs"][::4] > 0)
        used, uses = np.unique((first_in + parts["table_arcs"][::4])[has_arc], return_counts=True)
        chosen = np.concatenate([used[np.argsort(-uses, kind="stable")], chosen])
    shortcuts: Array = chosen[parts["arcs"]["first"][chosen] >= 0].astype(np.intc)
    return shortcuts
