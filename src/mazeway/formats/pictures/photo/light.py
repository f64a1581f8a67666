"""Takes the lighting out of a photo, to leave how much ink lies on each spot of the paper."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazeway.formats.pictures.colours import hues_of
from mazeway.formats.pictures.masks import Pieces
from mazeway.formats.reading import Mask

Levels = NDArray[np.float32]
"""From 0 for bare paper to 1 for black; one for each pixel, or for each of its channels."""

_COLOURFUL = 0.2
_NEARLY_WHITE, _GLARE = 235, 20  # In levels of 255.
_GLARE_SIDE = 500  # Pixels enough to find glare in; the work grows with the cube of this.


def blurred(image: Levels, sigma: float) -> Levels:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), np.float32)


def square(side: float) -> NDArray[np.uint8]:
    """A kernel with a middle pixel."""
    return np.ones((int(side) | 1,) * 2, np.uint8)


def absorbed(image: NDArray[np.uint8], widest: float) -> Levels:
    """The share of the light that marks take away. What is dark and over `widest` is shade."""
    paper = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, square(widest))
    kept = cv2.divide(image, np.maximum(paper, 8), dtype=cv2.CV_32F)
    return np.asarray(1 - np.minimum(kept, 1), np.float32)


def has_glare(image: NDArray[np.uint8], maze: Mask, corridor: float, widest: float) -> bool:
    """Whether a spot on the maze is nearly white, and clearly brighter than the paper round it."""
    step = max(1, min(maze.shape) // _GLARE_SIDE)
    maze, corridor, widest = maze[::step, ::step].copy(), corridor / step, widest / step
    whiteness = image[::step, ::step].min(axis=2)
    paper = cv2.morphologyEx(cv2.blur(whiteness, (3, 3)), cv2.MORPH_CLOSE, square(widest))
    near = cv2.dilate(maze.view(np.uint8), square(2 * corridor)) > 0
    # With white all round, the lit side of a shaded page is no spot, whatever lies beyond it.
    side = int(min(maze.shape) / 4)
    framed = np.pad(np.where(near, paper, np.uint8(255)), side, constant_values=255)
    excess = cv2.morphologyEx(framed, cv2.MORPH_TOPHAT, square(2 * side))[side:-side, side:-side]
    spots = (whiteness > _NEARLY_WHITE) & (excess > _GLARE) & near
    return bool(cv2.erode(spots.view(np.uint8), square(corridor / 5)).any())


def ink_threshold(darkness: Levels) -> float:
    """The level that best parts ink from paper, by Otsu's method."""
    levels = (darkness * 255).astype(np.uint8).reshape(-1, 1)
    return float(cv2.threshold(levels, 0, 1, cv2.THRESH_OTSU)[0] / 255)


def split_colours(ink: Levels, maze: Mask, corridor: float) -> tuple[Levels, NDArray[np.uint8]]:
    """The darkness that is in the walls' own colour, and the hues of spots in other colours."""
    darkness = np.asarray(cv2.transform(ink, np.full((1, 3), 1 / 3)), np.float32)
    is_wall = maze & (darkness > ink_threshold(darkness[maze]))
    pen = np.median(ink[is_wall], axis=0) if is_wall.any() else np.ones(3, np.float32)
    pen /= pen.mean()
    channels = cv2.split(ink)
    astray = [channel - darkness * share for channel, share in zip(channels, pen, strict=True)]
    tint = np.maximum.reduce(astray) - np.minimum.reduce(astray)
    coloured = (tint > _COLOURFUL) & (tint > 0.45 * darkness)
    spots = cv2.morphologyEx(coloured.view(np.uint8), cv2.MORPH_OPEN, square(0.25 * corridor)) > 0
    hues = np.zeros(darkness.shape, np.uint8)
    hues[spots] = hues_of(-255 * ink[spots], 30)
    hues[hues == hues_of(-100 * pen[None], 30)] = 0  # Where lines meet, the pen's colour is deeper.
    # Red ink lets red light through, so it leaves one channel clear where a black wall leaves none.
    own = [channel / share for channel, share in zip(channels, pen, strict=True) if share > 0.7]
    walls = np.minimum.reduce(own) * (hues == 0)
    strokes = Pieces(coloured, diagonal=True)
    is_compact = strokes.areas > 0.25 * strokes.lengths**2  # Unlike a route in coloured pen.
    return walls, hues * strokes.mask(is_compact)


def against_walls(darkness: Levels, maze: Mask, corridor: float) -> Levels:
    """Darkness as a share of that of the walls nearby, which glare and blur make uneven."""
    peaks = cv2.dilate(darkness, square(3)) * 0.95 <= darkness
    ridges = (peaks & maze & (darkness > 0.6 * ink_threshold(darkness[maze]))).astype(np.float32)
    size = np.maximum(np.divide(darkness.shape[::-1], corridor).astype(int), 1).tolist()
    total, count = (
        blurred(np.asarray(cv2.resize(each, size, interpolation=cv2.INTER_AREA)), 1.5)
        for each in (darkness * ridges, ridges)
    )
    # Far from any wall, the usual level over the whole maze takes over.
    prior = 0.05 * count.mean() + 1e-9
    usual = max(total.sum() / max(count.sum(), 1e-9), 0.05)
    level = (total + prior * usual) / (count + prior)
    return np.asarray(darkness / cv2.resize(level, darkness.shape[::-1]), np.float32)
