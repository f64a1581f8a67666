"""A GIF of a maze being carved."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazeway.generators import Carving
from mazeway.views.gif import durations_of, to_gif
from mazeway.views.palette import LIGHT, rgb

FLOOR, WALL, LATEST, START, GOAL = range(5)
COLORS = LIGHT.floor, LIGHT.wall, LIGHT.frontier, LIGHT.start, LIGHT.goal

USUAL_PIXELS, MARGIN = 640, 12
MOST_FRAMES, SECONDS, LEAST_FRAME_RATE = 120, 8, 5


def carving_gif(carving: Carving) -> bytes:
    """Each frame lights up the blocks that have just changed. Levels stand side by side."""
    grid, changes = carving.grid, carving.changes
    assert changes is not None
    is_thin = grid.exits is not None
    # A block that changed an odd number of times began as the opposite of what it is now.
    flips = np.bincount(changes, minlength=carving.blocks.size).reshape(carving.blocks.shape)
    blocks = (carving.blocks ^ (flips % 2 == 1)).astype(np.uint8)
    if is_thin:
        blocks[outside(grid.walls)] = FLOOR
    count = min(MOST_FRAMES, (len(changes) + 1) // 2)
    frames = [picture(blocks, is_thin)]
    for first, last in pairwise(np.linspace(0, len(changes), count + 1).astype(int).tolist()):
        np.bitwise_xor.at(blocks.reshape(-1), changes[first:last], WALL)
        lit = blocks.copy()
        lit.flat[changes[first:last]] = LATEST
        frames.append(picture(lit, is_thin))
    start, (goal,) = grid.endpoints()
    for cell, color in (start, START), (goal, GOAL):
        blocks[tuple(2 * part + 1 if is_thin else part for part in cell)] = color
    speed = max(len(frames) / SECONDS, LEAST_FRAME_RATE)
    frames.append(picture(blocks, is_thin))
    return to_gif(frames, durations_of(np.arange(len(frames), dtype=float), speed))


def outside(solid_rooms: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The blocks of the lattice that touch no room of the maze."""
    doubled = np.pad(solid_rooms.repeat(2, 0).repeat(2, 1), 1, constant_values=True)
    return doubled[:-1, :-1] & doubled[:-1, 1:] & doubled[1:, :-1] & doubled[1:, 1:]


def picture(blocks: NDArray[np.uint8], is_thin: bool) -> Image.Image:
    if blocks.ndim == 3:
        blocks = tiled(blocks)
    size = min(max(USUAL_PIXELS // max(blocks.shape), 1), 32)
    wall = max(size // 4, 1) if is_thin else size
    for axis, count in enumerate(blocks.shape):
        blocks = blocks.repeat(np.resize([wall, 2 * size - wall], count), axis)
    image = Image.fromarray(np.pad(blocks, MARGIN))
    image.putpalette([part for color in COLORS for part in rgb(color)])
    return image


def tiled(levels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The levels in rows, with a gap between them."""
    across = int(np.ceil(np.sqrt(len(levels))))
    padded = np.pad(levels, ((0, -len(levels) % across), (0, 1), (0, 1)))
    return np.vstack([np.hstack(row) for row in padded.reshape(-1, across, *padded.shape[1:])])[
        :-1, :-1
    ]
