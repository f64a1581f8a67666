"""What the index needs to know about a board's rules of movement."""

from typing import NamedTuple

import cython
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import BY_MEAN, has_equal_costs, is_plain


class Rules(NamedTuple):
    moves: int
    plain: bool  # 4-way or 8-way with equal costs, and walls as the only obstacle
    symmetric: bool  # every move has a way back that costs the same
    open_sides: int
    diagonal_cost: float | None


def rules_of(board: Board) -> Rules:
    terrain = cython.address(board.terrain)
    moves = terrain.moves
    same_both_ways = has_equal_costs(terrain) or terrain.pricing == BY_MEAN
    # With wrap, the way back may be round the far side, by a move of another length.
    is_mirrored = terrain.symmetric if moves.wrap else board.moves_are_two_way()
    diagonal_cost = moves.diagonal if moves.metric == OCTILE else None
    symmetric = bool(same_both_ways and is_mirrored and not terrain.portals[0].count)
    return Rules(moves.count, is_plain(terrain), symmetric, moves.open_sides, diagonal_cost)
