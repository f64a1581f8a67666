"""Micromouse mazes: the binary .maz, and the endpoints that the contest's rules imply."""

import math

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats import cell_walls
from mazeway.formats.document import Document
from mazeway.formats.reading import Mask, Options, Reading, cells_of
from mazeway.grid import Grid
from mazeway.moves import DOWN, LEFT, RIGHT, UP

_CLASSIC, _HALF_SIZE = 16, 32


def read(document: Document, options: Options) -> Reading:
    options.allow("a micromouse maze", "wall_bits")
    side = math.isqrt(len(document.data))
    damaged = MazeError(
        f"a binary .maz has a byte for each room of a walled square, such as 256, but this has "
        f"{len(document.data):,} bytes; is it cut short?"
    )
    if side * side != len(document.data):
        raise damaged
    # The bytes run up each column in turn. Bits past the fourth are a solver's own marks.
    bits = np.frombuffer(document.data, np.uint8).reshape(side, side).T[::-1] & np.uint8(15)
    reading = cell_walls.read_bits(bits, Options(wall_bits=options.wall_bits or "NESW"))
    if reading.openings and side not in (_CLASSIC, _HALF_SIZE):  # It was cut at a square by chance.
        raise damaged
    reading.openings = []
    mark_contest_endpoints(reading)
    return reading


def is_contest_maze(reading: Reading, has_round_posts: bool) -> bool:
    """Whether it has the contest's size, and is drawn or laid out as the contest's mazes are."""
    rows, cols = reading.walls.shape
    if reading.exits is None or rows != cols or rows not in (_CLASSIC, _HALF_SIZE):
        return False
    centre = rows // 2 - 1
    return has_round_posts or (reading.exits[-1, 0] == UP and _bare_posts(reading)[centre, centre])


def mark_contest_endpoints(reading: Reading) -> None:
    """From the bottom left to the centre, or in a half-size maze to its one open room."""
    from mazeway.search.fields import regions

    side = len(reading.walls)
    reading.start, reading.start_sign = (side - 1, 0), "the bottom left, as in micromouse"
    posts = _bare_posts(reading)
    centre = side // 2 - 1
    if side % 2 == 0 and (side <= _CLASSIC or posts[centre, centre]):
        top, left, bottom, right = centre, centre, centre, centre
        reading.goal_sign = "the centre"
    else:
        labels = regions(Grid(exits=reading.exits))
        places = np.argwhere(posts & (labels[1:, 1:] == labels[reading.start]))
        if not len(places) or len(places) != np.prod(np.ptp(places, axis=0) + 1):
            reading.needs_endpoints = True
            return
        (top, left), (bottom, right) = places[0], places[-1]
        reading.goal_sign = "the only open room"
    room = np.zeros_like(reading.walls)
    room[top : bottom + 2, left : right + 2] = True
    reading.goals = cells_of(room)


def _bare_posts(reading: Reading) -> Mask:
    """The inner posts that no wall touches."""
    exits = np.asarray(reading.exits)
    before, after = DOWN | RIGHT, UP | LEFT
    return np.asarray((exits[:-1, :-1] & before == before) & (exits[1:, 1:] & after == after))
