"""From a graph to a hierarchy: contract it, then make the core that is left quick to cross."""

import math

import numpy as np

from mazeway.index.clock import CONTRACTION_SHARE, Clock, GaveUpError
from mazeway.index.crossing import core_table, landmark_distances, most_travelled
from mazeway.index.graphs import MAX_ARCS, Array, Graph
from mazeway.kernels.hierarchy.contraction import ARC, Contraction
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


def build_hierarchy(graph: Graph, shape: tuple[int, int], clock: Clock) -> Hierarchy:
    """Its core gets a table or, if time runs out first, landmarks."""
    cells, stride = shape[0] * shape[1], shape[1] + 2
    node_of = np.full((shape[0] + 2) * stride, -1, np.intc)
    node_of[graph.cells] = np.arange(len(graph.cells))
    places = np.column_stack(np.divmod(graph.cells, stride)) - 1
    contraction = Contraction(working_graph(graph, node_of, clock))
    while contraction.advance(table_size := core_size(graph, cells, contraction.arc_count)):
        done = CONTRACTION_SHARE * (1 - contraction.remaining / len(places)) ** 4
        if not clock.has_time(CONTRACTION_SHARE, done) or contraction.arc_count > 4 * MAX_ARCS:
            break
    core = contraction.core()
    wants_table = len(core) <= table_size
    if wants_table:  # in tiles, so that the gates of one end lie close together in the table
        core = core[np.lexsort((places[core] // 64).T)]
    order, offsets, arcs = contraction.finish(core)
    del contraction
    node_of[graph.cells[order]] = np.arange(len(order))

    parts = {
        "subgoals": graph.subgoals,
        "sides": 1 if graph.symmetric else 2,
        "core": len(order) - len(core),
        "margin": 1e-11 * arcs["cost"].max(initial=0),
        "node_of": node_of,
        "places": places[order],
        "offsets": offsets,
        "arcs": arcs,
    }
    searcher = Searcher(Hierarchy(parts))
    if wants_table and (table := core_table(searcher, len(core), clock)):
        shortcuts = most_travelled(table["table_arcs"], arcs)
        moves = store_moves(searcher, arcs, shortcuts, min(cells * MOVE_BYTES_A_CELL // 2, 2**29))
        return Hierarchy(parts | table | {"moves": moves})
    return Hierarchy(parts | {"from_landmarks": landmark_distances(searcher, len(core), clock)})


def working_graph(graph: Graph, node_of: Array, clock: Clock) -> WorkingGraph:
    working = WorkingGraph(len(graph.cells), graph.symmetric)
    edges = 0
    for tails, heads, costs in graph.edges:
        edges += len(costs)
        if edges > MAX_ARCS:
            raise GaveUpError
        working.add(node_of[tails], node_of[heads], costs)
        clock.check()
    return working


def core_size(graph: Graph, cells: int, arcs: int) -> int:
    """How many nodes the table has room for."""
    spare = (BYTES_A_CELL - PLANE_BYTES_A_CELL - MOVE_BYTES_A_CELL) * cells
    if graph.subgoals is None:  # its arcs are past the allowance in any case
        spare = max(spare, arcs * ARC.itemsize // 2)
    else:
        spare -= arcs * ARC.itemsize + len(graph.cells) * BYTES_A_NODE
    return min(math.isqrt(max(spare // BYTES_A_PAIR, cells // 4)), MAX_CORE)
