"""The vocabulary of a trace: one fixed-size record for each step of a search."""

from enum import IntEnum

import numpy as np


class Event(IntEnum):
    """What happened to the cell of a record."""

    DISCOVER = 0
    """It joined the frontier. The stack of `dfs` may hold one cell several times, and A* with an
    array of estimates may take a visited cell back."""
    VISIT = 1
    """It left the frontier to be expanded. In a recursive search: it was entered."""
    IMPROVE = 2
    """It is on the frontier, and now has a cheaper cost and a new parent."""
    SKIP = 3
    """It was looked at from the parent and passed over; `reason` says why."""
    SCAN = 4
    """Jump point search looked along the straight or diagonal line from the parent to it."""
    BACKTRACK = 5
    """A recursive search left it and went back to the parent."""
    FOUND = 6
    """It is the goal, or the cell where the two sides of `bidirectional` join."""
    DEEPEN = 7
    """`iddfs` forgot everything and starts a round, with `cost` as the depth limit."""


class Reason(IntEnum):
    """Why a cell was skipped."""

    NONE = 0
    WALL = 1
    """A wall, a thin wall or a corner is in the way."""
    VISITED = 2
    QUEUED = 3
    """It is on the frontier already, at no higher cost."""
    LIMIT = 4
    """It lies past `max_depth` or `max_cost`."""
    STALE = 5
    """It came off the stack of `dfs`, but was visited after it was pushed."""


EVENT_DTYPE = np.dtype(
    [
        ("kind", "u1"),
        ("reason", "u1"),
        # One cell can be several states: 1 is the goal's side in `bidirectional`,
        # and with `turn_cost` each heading has a layer.
        ("layer", "u2"),
        ("row", "i4"),
        ("col", "i4"),
        ("parent_row", "i4"),  # -1 where there is no parent
        ("parent_col", "i4"),
        ("level", "i2"),  # in 2D, this and the next are 0
        ("parent_level", "i2"),
        ("cost", "f8"),  # so far; the depth, for the algorithms that have a neighbour order
        ("priority", "f8"),  # the place on a heap, lowest first; else 0
    ],
    align=True,
)
