"""What the index needs to know about a board's rules of movement."""

from typing import NamedTuple

from cython.cimports.mazeway.kernels.board import Board
from cython.cimports.mazeway.kernels.move_table import MANHATTAN, OCTILE


class Rules(NamedTuple):
    moves: int
    plain: bool  # 4-way or 8-way, with no thin walls, portals or wrap
    portals: bool
    open_sides: int
    diagonal_cost: float | None


def rules_of(board: Board) -> Rules:
    moves = board.terrain.moves
    portals = bool(board.portal_arrays)
    is_square = moves.metric in (MANHATTAN, OCTILE)
    plain = is_square and not (moves.wrap or portals or board.exits_array is not None)
    diagonal_cost = moves.diagonal if moves.metric == OCTILE else None
    return Rules(moves.count, plain, portals, moves.open_sides, diagonal_cost)
