"""The values that `Grid.update` is given, checked."""

from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.grid.arrays import PRICED_BY_RULE, Array, checked_exits, one_or_each
from mazeway.kernels.model.board import Board
from mazeway.moves import Movement
from mazeway.quantities import MAX_COST


def checked_edit(
    board: Board, movement: Movement, count: int, wall: Any, cost: Any, exits: Any
) -> tuple[Array | None, Array | None, Array | None]:
    """The wall flag, cost and exits of each of `count` cells; None for those to leave alone."""
    if wall is None and cost is None and exits is None:
        raise MazeError("update needs wall=True, wall=False, cost=... or exits=...")
    if wall is not None:
        flags = one_or_each(wall, "wall", count)
        if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
            raise MazeError(f"wall must be True or False, not {wall!r:.60}")
        wall = flags != 0
    if cost is not None:
        if board.move_costs is not None:
            raise MazeError(PRICED_BY_RULE)
        cost = one_or_each(cost, "cost", count).astype(np.float64) + 0  # -0.0 becomes 0
        bad = ~((cost >= 0) & (cost <= MAX_COST)) & (cost != np.inf)
        if bad.any():
            raise MazeError(f"cost must be from 0 to {MAX_COST:g}, or inf, not {cost[bad][0]}")
    if exits is not None:
        exits = checked_exits(one_or_each(exits, "exits", count), movement)
    return wall, cost, exits
