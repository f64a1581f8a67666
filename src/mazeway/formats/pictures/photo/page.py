"""Finds the maze in a photo, and takes a close, evenly lit view of it."""

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mazeway.formats.pictures.enclosure import Enclosure, find_enclosure
from mazeway.formats.pictures.masks import Pieces, distance_to
from mazeway.formats.pictures.outline import Box
from mazeway.formats.pictures.photo import light
from mazeway.formats.pictures.photo.light import Levels
from mazeway.formats.reading import Mask

Photo = NDArray[np.uint8]

FAINT, USUAL, FIRM = 0.33, 0.45, 0.6
"""Levels of darkness. A maze is in doubt unless all three give the same walls."""
CRACK = 0.25
"""A gap narrower than this share of a corridor is a slip of the pen, and no way through."""

_OVERVIEW = 1400
"""The longer side of the picture in which the maze is looked for."""
_CORRIDOR, _LEAST_SIDE, _MOST_SIDE = 16, 600, 2400
"""The close view makes corridors this wide, so far as its longer side allows."""


@dataclass(frozen=True, eq=False)
class View:
    """The part of a photo that holds the maze, at a size that suits its corridors."""

    box: Box
    """Where it lies in the photo."""
    darkness: Levels
    """1 for a wall like those nearby, and 0 for bare paper."""
    hues: NDArray[np.uint8]
    """The coloured spots, as in `Pixels.ink`."""
    corridor: float
    has_light_walls: bool
    marks: list[tuple[float, float]] = field(default_factory=list)
    """The (y, x) of each letter, word, dot or arrow that is in the maze or close beside it."""
    has_glare: bool = False

    def to_photo(self, ys: Any, xs: Any) -> tuple[Any, Any]:
        """Positions in the view as positions in the photo. A first pixel's centre is 0.5."""
        (rows, cols), (height, width) = self.box, self.darkness.shape
        return (
            rows.start + ys * (rows.stop - rows.start) / height,
            cols.start + xs * (cols.stop - cols.start) / width,
        )

    def walls(self, level: float) -> Mask:
        """What is darker than this, less dots, letters and specks too small to be walls."""
        pieces = Pieces(self.darkness > level, diagonal=True)
        return pieces.mask(pieces.lengths > 0.6 * self.corridor)

    def sealed_walls(self, level: float) -> Mask:
        """The walls, made just thick enough to close every crack."""
        return distance_to(self.walls(level)) <= CRACK / 2 * self.corridor

    def markers(self, maze: Enclosure) -> NDArray[np.uint8] | None:
        """The hues of the spots in the maze; of one or two in all, also those beside an opening."""
        if not self.hues.any():
            return None
        spots = Pieces(self.hues > 0, diagonal=True)
        counted = maze.spread(maze.inside, self.hues.shape).view(np.uint8)
        for row, col in maze.openings if len(spots.areas) <= 3 else ():
            cv2.circle(counted, (col, row), round(2 * maze.corridor), (1,), cv2.FILLED)
        is_marker = np.bincount(spots.labels[counted > 0], minlength=len(spots.areas)) > 0
        if len(maze.openings) == 2:  # What is wider than a corridor is then only decoration.
            is_marker &= spots.lengths < 1.3 * maze.corridor
        hues = self.hues * spots.mask(is_marker)
        return hues if hues.any() else None


def resized(image: NDArray[Any], shape: Any) -> NDArray[Any]:
    rows, cols = np.maximum(np.round(shape[:2]), 1).astype(int).tolist()
    blend = cv2.INTER_AREA if rows < len(image) else cv2.INTER_CUBIC
    return cv2.resize(image, (cols, rows), interpolation=blend)


def view_of_maze(photo: Photo, light_walls: bool | None) -> View | None:
    """`light_walls` is None to work out whether the walls are darker or lighter than the floor."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    grey = resized(grey, np.multiply(grey.shape, _OVERVIEW / max(grey.shape)))
    maze = None if light_walls else _locate(grey)
    # Between chalk lines, the dark board looks like very thick walls.
    if light_walls or (light_walls is None and (not maze or maze.wall_share > 0.6)):
        inverse = _locate(255 - grey)
        if inverse and (light_walls or inverse.wall_share < 0.4):
            return _close_view(255 - photo, inverse, grey.shape, has_light_walls=True)
    return _close_view(photo, maze, grey.shape, has_light_walls=False) if maze else None


def _locate(grey: NDArray[Any]) -> Enclosure | None:
    darkness = light.blurred(light.absorbed(grey, _OVERVIEW / 14), 0.7)
    rows, cols = np.array(grey.shape) // 4
    middle = darkness[rows : -rows - 1, cols : -cols - 1]
    level = max(light.ink_threshold(middle), 0.08)
    for share in (0.8, 0.5):
        is_ink = darkness > share * level
        pieces = Pieces(is_ink, diagonal=True)
        is_long = pieces.lengths > _OVERVIEW / 100
        # The grain of a table is paler than the pen, and is left out if a maze remains.
        depths = np.bincount(pieces.labels[is_ink], darkness[is_ink], len(is_long))
        pen = np.median(np.append(middle[middle > level], level))
        is_firm = is_long & (depths > 0.6 * pen * pieces.areas)
        maze = find_enclosure(pieces.mask(is_firm))
        if not (maze and len(maze.openings) <= 2) and (is_firm != is_long).any():
            maze = find_enclosure(pieces.mask(is_long))
        if maze:
            return maze
    return None


def _close_view(photo: Photo, maze: Enclosure, shape: Any, has_light_walls: bool) -> View:
    zoom = max(photo.shape) / _OVERVIEW
    inside = maze.spread(maze.inside, shape)
    margin = min(4 * maze.corridor, _OVERVIEW / 12)
    left, top, width, height = cv2.boundingRect(inside.view(np.uint8))
    firsts = np.maximum(np.subtract((top, left), margin), 0).astype(int)
    pasts = np.minimum(np.add((top + height, left + width), margin), shape).astype(int)
    near = Box(*map(slice, firsts.tolist(), pasts.tolist()))
    ends = np.minimum((np.array([firsts, pasts]) * zoom).round().astype(int), photo.shape[:2])
    box = Box(*map(slice, *ends.tolist()))

    side = int((pasts - firsts).max())
    scale = float(np.clip(_CORRIDOR / maze.corridor, _LEAST_SIDE / side, _MOST_SIDE / side))
    size, corridor = (pasts - firsts) * scale, maze.corridor * scale
    depth = cv2.distanceTransform((maze.inside & ~maze.floor).view(np.uint8), cv2.DIST_L2, 3)
    thickness = 4 * scale * float(np.median(depth[depth > 0]))
    inside = resized(inside[near].astype(np.float32), size) > 0.5

    close, widest = resized(photo[box], size), 2 * corridor + 3 * thickness
    ink = light.absorbed(close, widest)
    darkness, hues = light.split_colours(ink, inside, corridor)
    if has_light_walls:  # The photo is a negative here, in which each hue is its opposite.
        hues[hues > 0] = (hues[hues > 0] + 2) % 6 + 1
    # Detail much finer than the pen, such as grain or the gaps in a scribble, is noise.
    darkness = light.blurred(darkness, max(0.5, min(thickness, corridor) / 8))
    darkness = light.against_walls(darkness, inside, corridor)
    marks = _marks(darkness > 0.5, inside, corridor)
    darkness *= cv2.dilate(inside.view(np.uint8), light.square(max(5, min(corridor / 2, 15))))
    has_glare = not has_light_walls and light.has_glare(close, inside, corridor, widest)
    return View(box, darkness, hues, corridor, has_light_walls, marks, has_glare)


def _marks(ink: Mask, inside: Mask, corridor: float) -> list[tuple[float, float]]:
    pieces = Pieces(ink, diagonal=True)
    is_small = (pieces.lengths > 0.25 * corridor) & (pieces.lengths < 4 * corridor)
    is_line = pieces.areas < 0.08 * corridor * pieces.lengths  # Such as a bit of a crease.
    small = pieces.mask(is_small & ~is_line)
    words = cv2.morphologyEx(small.view(np.uint8), cv2.MORPH_CLOSE, light.square(corridor / 2))
    _, labels, _, centres = cv2.connectedComponentsWithStats(words)
    near = cv2.dilate(inside.view(np.uint8), light.square(3 * corridor)) > 0
    return [(y, x) for x, y in centres[np.unique(labels[near & small])].tolist()]
