"""A maze's outer wall and its openings, and mazes whose walls lie between the cells."""

import numpy as np

from mazeway.cells import Cell
from mazeway.formats.reading import Mask, Reading
from mazeway.moves import DOWN, LEFT, RIGHT, UP

Sides = tuple[Mask, Mask, Mask, Mask]
"""Where the top, bottom, left and right of a border are wall."""


def sides_of(walls: Mask) -> Sides:
    return walls[0], walls[-1], walls[:, 0], walls[:, -1]


def is_enclosed(walls: Mask) -> bool:
    """Whether a wall runs all round, but for a few openings."""
    return _gaps_if_enclosed(walls) is not None


def _gaps_if_enclosed(walls: Mask) -> list[Cell] | None:
    if min(walls.shape) < 3 or not walls[:: len(walls) - 1, :: walls.shape[1] - 1].all():
        return None
    sides = sides_of(walls)
    if np.count_nonzero(np.concatenate(sides)) < 0.75 * 2 * sum(walls.shape):
        return None
    gaps = openings(sides)
    return gaps if len(gaps) <= 4 else None


def runs(line: Mask) -> list[tuple[int, int]]:
    """The (first, past the last) of each stretch of true values."""
    padded = np.concatenate([[False], line, [False]])
    ends = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(ends[::2], ends[1::2], strict=True))


def openings(sides: Sides) -> list[Cell]:
    """The middle cell of each gap in a border, in reading order."""
    top, bottom, left, right = (
        [] if side.all() else [(first + past - 1) // 2 for first, past in runs(~side)]
        for side in sides
    )
    last_row, last_col = len(sides[2]) - 1, len(sides[0]) - 1
    return sorted(
        {(0, col) for col in top}
        | {(last_row, col) for col in bottom}
        | {(row, 0) for row in left}
        | {(row, last_col) for row in right}
    )


def border_gaps(walls: Mask) -> list[Cell]:
    """The openings of a maze of blocks, if it is enclosed."""
    return _gaps_if_enclosed(walls) or []


def end_at_openings(reading: Reading, gaps: list[Cell]) -> None:
    """Take the endpoints that no marker gave from the gaps, if the count leaves no doubt."""
    marked = [reading.start, *reading.goals] if reading.start else reading.goals
    missing = (reading.start is None) + (not reading.goals)
    if not missing:
        return
    if len(gaps) == 2 and len(marked) == 1:
        # A lone marker beside one of two gaps labels that gap.
        gaps = [gap for gap in gaps if np.abs(np.subtract(gap, marked[0])).sum() > 1]
    gaps = [gap for gap in gaps if gap not in marked]
    if len(gaps) == missing:
        if reading.start is None:
            reading.start, reading.start_sign = gaps[0], "the opening {},{}".format(*gaps[0])
        if not reading.goals:
            reading.goals, reading.goal_sign = gaps[-1:], "the opening {},{}".format(*gaps[-1])
    elif gaps:
        reading.needs_endpoints = True
        reading.notes.append(f"the border's openings ({len(gaps)}) do not settle the endpoints")


def rooms(above: Mask, beside: Mask, solid: Mask) -> tuple[Reading, list[Cell]]:
    """Rooms and the gaps in their border.

    `above` has a wall for the top of each room and a last row for the bottom; `beside` likewise
    for the left and right. A `solid` room is itself a wall.
    """
    exits = np.zeros(solid.shape, np.uint8)
    for way, shut in zip(
        (UP, DOWN, LEFT, RIGHT), (above[:-1], above[1:], beside[:, :-1], beside[:, 1:]), strict=True
    ):
        exits |= ~shut * np.uint8(way)
    gaps = openings((above[0], above[-1], beside[:, 0], beside[:, -1]))
    return Reading(solid, exits), [gap for gap in gaps if not solid[gap]]
