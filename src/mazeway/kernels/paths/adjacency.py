"""Spell out a board's moves as a graph, in which parallel moves are one edge."""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.terrain import ahead, follow, link_count, write_point
from cython.cimports.mazeway.kernels.paths.cheapest import Prices, is_on_cheapest
from cython.cimports.mazeway.kernels.paths.graph import Graph
from cython.cimports.mazeway.kernels.runs.outcome import path_cost


def adjacency(
    job: Job,
    board: Board,
    order: bytes = b"",
    prices: Prices | None = None,
    backward: cython.bint = False,
    closed_too: cython.bint = False,
) -> Graph:
    """The nodes are the board's cells. Edges follow `order`, and portals come after the moves.

    With `prices`, only the moves of cheapest routes are kept. With `closed_too`, a move that
    something bars is listed as minus the cell that it would land on.
    """
    board.build_move_masks()
    terrain = cython.address(board.terrain)
    order = order or bytes(range(terrain.moves.count))
    moves: cython.p_const_uchar = order
    open_cells = terrain.size - int(np.count_nonzero(board.blocked_array))
    portals = terrain.portals[0].first[terrain.size] if terrain.portals[0].first else 0
    graph: Graph = Graph(job, terrain.size, open_cells * terrain.moves.count + portals)
    arena: Arena = Arena(job)
    last_seen_from: cython.p_int = cython.NULL  # needed only where two moves can land alike
    if portals or terrain.moves.wrap:
        last_seen_from = cython.cast(
            cython.p_int, arena.take(terrain.size, cython.sizeof(cython.int))
        )
    edges: cython.int = 0
    cell: cython.int
    i: cython.int
    with cython.nogil:
        for cell in range(terrain.size):
            graph.first[cell] = edges
            tick(job, terrain.moves.count)
            if terrain.blocked[cell] or (prices is not None and not prices.to_goal[cell]):
                continue
            for i in range(link_count(terrain, cell, backward)):
                link: cython.int = moves[i] if i < terrain.moves.count else i
                other: cython.int = follow(terrain, cell, link, backward)
                if not other:
                    if closed_too and i < terrain.moves.count and ahead(terrain, cell, link):
                        graph.heads[edges] = -ahead(terrain, cell, link)
                        edges += 1
                    continue
                if prices is not None and not is_on_cheapest(prices, cell, link, other, backward):
                    continue
                if last_seen_from:
                    if other == cell or last_seen_from[other] == cell:
                        continue
                    last_seen_from[other] = cell
                graph.heads[edges] = other
                edges += 1
        graph.first[terrain.size] = edges
    return graph


def path_along(board: Board, nodes: Sequence[int]) -> tuple[Any, float]:
    """The cells of some nodes that edges join, as an array, and what that path costs."""
    terrain = cython.address(board.terrain)
    path: cython.int[:, ::1] = np.empty((len(nodes), terrain.dimensions), np.int32)
    i: cython.Py_ssize_t
    for i, node in enumerate(nodes):
        write_point(terrain, node, cython.address(path[i, 0]))
    return np.asarray(path), path_cost(terrain, cython.address(path[0, 0]), len(nodes))
