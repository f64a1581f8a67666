"""A set of moves in the form that the kernels read. Many boards share one."""

import math
from typing import Any

import cython
from cython.cimports.mazeway.kernels.model.move_table import (
    EUCLIDEAN,
    FACES,
    HEX,
    MANHATTAN,
    OCTILE,
    Moves,
    Point,
)

METRICS = {4: MANHATTAN, 6: MANHATTAN, 8: OCTILE, 26: OCTILE, 18: FACES, "hex": HEX}


@cython.cclass
class MoveTable:
    moves: Moves

    def __init__(self, movement: Any) -> None:
        """From a `mazeway.moves.Movement`."""
        self.dimensions = movement.dimensions
        moves = cython.address(self.moves)
        moves.count = len(movement.offsets)
        moves.metric = METRICS.get(movement.moves, EUCLIDEAN)
        moves.wrap = movement.wrap
        moves.open_sides = movement.open_sides
        moves.spacing = (movement.spacing[0], *movement.spacing)[self.dimensions - 2 :][:3]
        moves.unit = movement.spacing[0] if len(set(movement.spacing)) == 1 else 0
        moves.diagonal = movement.diagonal_cost
        moves.shortest, moves.longest = min(movement.lengths), max(movement.lengths)
        moves.directness = moves.symmetric = 1
        for move, offset in enumerate(movement.offsets):
            moves.offset[0][move] = point = as_point(offset)
            moves.offset[1][move] = as_point(movement.odd_row_offsets[move])
            moves.length[move] = movement.lengths[move]
            moves.reach = max(moves.reach, max(map(abs, offset)))
            straight_line = math.hypot(*movement.extent(offset))
            moves.directness = min(moves.directness, moves.length[move] / straight_line)
            back = tuple([-part for part in offset])
            landing_offsets = movement.odd_row_offsets if point.row & 1 else movement.offsets
            moves.symmetric &= back in landing_offsets
            moves.opposite[move] = landing_offsets.index(back) if moves.symmetric else 0
            for side in movement.sides(offset):
                moves.sides[move][moves.side_count[move]] = as_point(side)
                moves.side_count[move] += 1
            if moves.metric == OCTILE:
                parts = [offset, *movement.sides(offset)]
                moves.parts[move] = sum([1 << movement.offsets.index(part) for part in parts])
            if max(map(abs, offset)) == 1:
                moves.unit_move[9 * point.level + 3 * point.row + point.col + 13] = move


@cython.cfunc
def as_point(offset: Any) -> Point:
    return (
        Point(0, offset[0], offset[1])
        if len(offset) == 2
        else Point(offset[0], offset[1], offset[2])
    )
