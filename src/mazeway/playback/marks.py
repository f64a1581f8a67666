"""The states that a search leaves cells in."""

from enum import IntEnum


class Mark(IntEnum):
    """What a search has done to a cell. Where one pixel holds several cells, the highest shows."""

    NONE = 0
    SCANNED = 1
    FRONTIER = 2
    BACKTRACKED = 3
    GOAL_SIDE = 4
    VISITED = 5

    @property
    def is_visit(self) -> bool:
        return self >= Mark.BACKTRACKED


MARK_NAMES = {
    Mark.VISITED: "visited",
    Mark.GOAL_SIDE: "visited from the goal",
    Mark.FRONTIER: "frontier",
    Mark.BACKTRACKED: "backtracked",
    Mark.SCANNED: "scanned",
}
