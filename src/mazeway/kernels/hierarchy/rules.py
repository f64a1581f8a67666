"""What the index needs to know about a board's rules of movement."""

from typing import NamedTuple

import cython
from cython.cimports.mazeway.kernels.board import Board
from cython.cimports.mazeway.kernels.move_table import OCTILE
from cython.cimports.mazeway.kernels.terrain import is_plain


class Rules(NamedTuple):
    moves: int
    plain: bool  # 4-way or 8-way with equal costs, and walls as the only obstacle
    portals: bool
    open_sides: int
    diagonal_cost: float | None


def rules_of(board: Board) -> Rules:
    moves = board.terrain.moves
    plain = is_plain(cython.address(board.terrain))
    diagonal_cost = moves.diagonal if moves.metric == OCTILE else None
    return Rules(moves.count, plain, bool(board.portal_arrays), moves.open_sides, diagonal_cost)
