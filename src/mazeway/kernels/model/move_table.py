"""A set of moves in the form that the kernels read. Many boards share one."""

import math
from collections.abc import Sequence

import cython
from cython.cimports.mazeway.kernels.model.move_table import (
    EUCLIDEAN,
    HEX,
    MANHATTAN,
    OCTILE,
    Moves,
)


@cython.cclass
class MoveTable:
    moves: Moves

    def __init__(
        self,
        even_offsets: Sequence[tuple[int, int]],
        odd_offsets: Sequence[tuple[int, int]],
        lengths: Sequence[float],
        name: object,
        open_sides: int,
        diagonal: cython.double,
        wrap: cython.bint,
    ) -> None:
        moves = cython.address(self.moves)
        moves.count = len(lengths)
        moves.metric = {4: MANHATTAN, 8: OCTILE, "hex": HEX}.get(name, EUCLIDEAN)
        moves.wrap = wrap
        moves.open_sides = open_sides
        moves.diagonal = diagonal
        moves.longest = max(lengths)
        moves.directness = 1
        moves.symmetric = name == "hex" or {(-r, -c) for r, c in even_offsets} == {*even_offsets}
        for move, (rows, cols) in enumerate(even_offsets):
            moves.rows[move] = rows
            moves.cols[0][move] = cols
            moves.cols[1][move] = odd_offsets[move][1]
            moves.length[move] = lengths[move]
            moves.reach = max(moves.reach, abs(rows), abs(cols))
            moves.directness = min(moves.directness, lengths[move] / math.hypot(rows, cols))
