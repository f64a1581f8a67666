"""From a graph to a hierarchy: contract it, then make the core that is left quick to cross."""

import math
from typing import Any

import numpy as np

from mazeway.index.clock import Clock, GaveUpError
from mazeway.index.graphs import MAX_ARCS, Array, Graph, batches
from mazeway.kernels.hierarchy.contraction import ARC, Contraction
from mazeway.kernels.hierarchy.core import fill_table
from mazeway.kernels.hierarchy.drawing import store_moves
from mazeway.kernels.hierarchy.layout import Hierarchy
from mazeway.kernels.hierarchy.searcher import Searcher
from mazeway.kernels.hierarchy.working_graph import WorkingGraph

# The table takes what the rest leaves of 100 bytes a cell.
BYTES_A_CELL = 98
PLANE_BYTES_A_CELL = 16  # regions, node numbers and runs
MOVE_BYTES_A_CELL = 10
BYTES_A_NODE = 12
BYTES_A_PAIR = 12
MAX_CORE = 4096

CONTRACTION_SHARE = 0.85  # of the time, and roughly of the work


def build_hierarchy(graph: Graph, shape: tuple[int, int], clock: Clock) -> Hierarchy:
    """It has a table unless time ran out first."""
    cells, stride = shape[0] * shape[1], shape[1] + 2
    node_of = np.full((shape[0] + 2) * stride, -1, np.intc)
    node_of[graph.cells] = np.arange(len(graph.cells))
    places = np.column_stack(np.divmod(graph.cells, stride)) - 1
    working, rate = working_graph(graph, node_of, places, clock)

    contraction = Contraction(working)
    while contraction.advance(table_size := core_size(graph, cells, contraction.arc_count)):
        done = CONTRACTION_SHARE * (1 - contraction.remaining / len(places)) ** 4
        if not clock.has_time(CONTRACTION_SHARE, done) or contraction.arc_count > 4 * MAX_ARCS:
            break
    core = contraction.core()
    wants_table = len(core) <= table_size
    if wants_table:  # in tiles, so that the gates of one end lie close together in the table
        core = core[np.lexsort((places[core] // 64).T)]
    order, offsets, arcs = contraction.finish(core)
    del contraction, working
    node_of[graph.cells[order]] = np.arange(len(order))

    parts = {
        "subgoals": graph.subgoals,
        "sides": 1 if graph.symmetric else 2,
        "core": len(order) - len(core),
        "margin": 1e-11 * arcs["cost"].max(initial=0),
        "rate": rate,
        "node_of": node_of,
        "places": places[order],
        "offsets": offsets,
        "arcs": arcs,
    }
    searcher = Searcher(Hierarchy(parts))
    if wants_table and (table := core_table(searcher, len(core), clock)):
        shortcuts = most_travelled(table["table_arcs"], arcs)
        moves = store_moves(searcher, arcs, shortcuts, min(cells * MOVE_BYTES_A_CELL // 2, 2**29))
        parts |= table | {"moves": moves}
    return Hierarchy(parts)


def working_graph(
    graph: Graph, node_of: Array, places: Array, clock: Clock
) -> tuple[WorkingGraph, float]:
    """The graph to contract, and the least that it charges for a unit of straight-line distance."""
    working = WorkingGraph(len(places), graph.symmetric)
    rate = math.inf
    count = 0
    for tail_cells, head_cells, costs in graph.edges:
        count += len(costs)
        if count > MAX_ARCS:
            raise GaveUpError
        tails, heads = node_of[tail_cells], node_of[head_cells]
        working.add(tails, heads, costs)
        distances = np.hypot(*(places[tails] - places[heads]).T)
        rate = (costs / distances.clip(min=1)).min(initial=rate)
        clock.check()
    return working, rate if count else 0


def core_size(graph: Graph, cells: int, arcs: int) -> int:
    """How many nodes the table has room for."""
    spare = (BYTES_A_CELL - PLANE_BYTES_A_CELL - MOVE_BYTES_A_CELL) * cells
    if graph.subgoals is None:  # its arcs are past the allowance in any case
        spare = max(spare, arcs * ARC.itemsize // 2)
    else:
        spare -= arcs * ARC.itemsize + len(graph.cells) * BYTES_A_NODE
    return min(math.isqrt(max(spare // BYTES_A_PAIR, cells // 4)), MAX_CORE)


def core_table(searcher: Searcher, size: int, clock: Clock) -> dict[str, Any] | None:
    """The distances between all core nodes; None if time runs out."""
    costs = np.empty((size, size))
    last_arcs = np.full((size, size), -1, np.intc)
    for rows in batches(size, 16):
        if not clock.has_time(done=CONTRACTION_SHARE + (1 - CONTRACTION_SHARE) * rows.start / size):
            return None
        fill_table(searcher, costs, last_arcs, range(size)[rows])
    return {"table_costs": costs, "table_arcs": last_arcs}


def most_travelled(last_arcs: Array, arcs: Array) -> Array:
    """The shortcuts in the table, those that it names most often first."""
    uses = np.bincount(last_arcs.ravel() + 1)[1:]
    shortcuts = np.flatnonzero((uses > 0) & (arcs["first"][: len(uses)] >= 0))
    return shortcuts[np.argsort(-uses[shortcuts], kind="stable")].astype(np.intc)
