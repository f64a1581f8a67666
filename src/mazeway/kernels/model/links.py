"""A board's moves and portals, spelt out for Python."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.mazeway.kernels.model.board import Board, data_of
from cython.cimports.mazeway.kernels.model.numbering import coordinates_of
from cython.cimports.mazeway.kernels.model.terrain import (
    flat_index,
    follow,
    link_cost,
    link_count,
)


def links_of(board: Board, cell: cython.int, order: bytes) -> dict[tuple[int, ...], float]:
    """The neighbours of a cell, by the moves in `order` and then portals, with their costs."""
    board.build_move_masks()
    terrain = cython.address(board.terrain)
    costs: dict[tuple[int, ...], float] = {}
    i: cython.int
    for i in range(0 if terrain.blocked[cell] else link_count(terrain, cell, False)):
        link: cython.int = order[i] if i < terrain.moves.count else i
        other: cython.int = follow(terrain, cell, link, False)
        if other:
            neighbour = coordinates_of(terrain, other)
            cost = link_cost(terrain, cell, link, other, False)
            costs[neighbour] = min(cost, costs.get(neighbour, cost))
    return costs


def edges(board: Board) -> tuple[Any, Any, Any]:
    board.build_move_masks()
    terrain = cython.address(board.terrain)
    most = int(np.count_nonzero(~board.walls)) * terrain.moves.count
    most += terrain.portals[0].count
    arrays = np.empty(most, np.intc), np.empty(most, np.intc), np.empty(most)
    tails = cython.cast(cython.p_int, data_of(arrays[0]))
    heads = cython.cast(cython.p_int, data_of(arrays[1]))
    costs = cython.cast(cython.p_double, data_of(arrays[2]))
    count: cython.Py_ssize_t = 0
    cell: cython.int
    link: cython.int
    for cell in range(terrain.size):
        if cell & 0xFFFFF == 0:
            PyErr_CheckSignals()
        for link in range(0 if terrain.blocked[cell] else link_count(terrain, cell, False)):
            other: cython.int = follow(terrain, cell, link, False)
            if other:
                tails[count], heads[count] = flat_index(terrain, cell), flat_index(terrain, other)
                costs[count] = link_cost(terrain, cell, link, other, False)
                count += 1
    return arrays[0][:count], arrays[1][:count], arrays[2][:count]


def moves_are_two_way(board: Board) -> bool:
    terrain = cython.address(board.terrain)
    if terrain.symmetric:
        return True
    board.build_move_masks()
    cell: cython.int
    move: cython.int
    back: cython.int
    for cell in range(terrain.size):
        if cell & 0xFFFFF == 0:
            PyErr_CheckSignals()
        for move in range(terrain.moves.count):
            other: cython.int = follow(terrain, cell, move, False)
            if other:
                for back in range(terrain.moves.count):
                    if follow(terrain, other, back, False) == cell:
                        break
                else:
                    return False
    return True
