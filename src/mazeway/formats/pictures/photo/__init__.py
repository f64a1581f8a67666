"""Mazes in photos and scans. Only this package needs OpenCV.

`page` finds the maze and `light` evens out the light on it. If `straighten` can put its walls on a
lattice, its cells are recovered; if not, each pixel of the photo is a cell.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazeway.errors import MazeError
from mazeway.formats.pictures.cells import THIN, Cells, Survey
from mazeway.formats.pictures.colours import Pixels
from mazeway.formats.pictures.enclosure import Enclosure, find_enclosure
from mazeway.formats.pictures.freeform import on_pixels, pixel_centres
from mazeway.formats.pictures.lattice import Edges, Ruling
from mazeway.formats.pictures.markers import nearest_open_cell, place_endpoints
from mazeway.formats.pictures.masks import Pieces, distance_to
from mazeway.formats.pictures.outline import Box
from mazeway.formats.pictures.photo.light import blurred
from mazeway.formats.pictures.photo.page import View, resized, view_of_maze
from mazeway.formats.pictures.photo.straighten import PITCH, straightening
from mazeway.formats.reading import Mask, Reading
from mazeway.grid import Grid
from mazeway.search.fields import regions
from mazeway.wording import ambiguity

_FAINT, _USUAL, _FIRM = 0.33, 0.45, 0.6
"""Levels of darkness. A maze is in doubt unless all three give the same walls."""
_CRACK = 0.25
"""A gap narrower than this share of a corridor is a slip of the pen, and no way through."""


def read_photo(image: Image.Image, light_walls: bool | None, as_pixels: bool) -> Cells | None:
    """The maze, if there is one. `as_pixels` asks for no lattice, and accepts any doubt."""
    view = view_of_maze(np.asarray(image.convert("RGB")), light_walls)
    maze = view and find_enclosure(_without_cracks(view, _USUAL))
    if not view or not maze:
        return None
    cells = None if as_pixels else _on_lattice(view, maze)
    if cells is None:
        cells = _on_photo_pixels(view, maze, (image.height, image.width))
        if not as_pixels and _is_in_doubt(view, maze):
            raise _doubt("some walls in this photo are too faint or blurred to be sure of")
    if not as_pixels and not _joins_its_ends(cells.reading):
        raise _doubt("no route joins the ends, so a stray line or a blur may be blocking the way")
    colour = "light" if view.has_light_walls else "dark"
    cells.reading.notes.insert(0, f"the light is evened out, and walls are {colour}")
    return cells


def read_crooked_drawing(pixels: Pixels, maze: Enclosure) -> Cells | None:
    """The cells of a maze that needs no more than straightening, if it has any."""
    hues = np.zeros(pixels.walls.shape, np.uint8) if pixels.ink is None else pixels.ink
    darkness = blurred(pixels.walls.astype(np.float32), 0.5)
    view = View(Box.whole(pixels.walls), darkness, hues, maze.corridor, has_light_walls=False)
    return _on_lattice(view, maze)


def _joins_its_ends(reading: Reading) -> bool:
    if not reading.start or not reading.goals:
        return True
    labels = regions(Grid(walls=reading.walls, exits=reading.exits))
    return bool(labels[reading.start] == labels[reading.goals[0]])


def _doubt(cause: str) -> MazeError:
    return ambiguity(
        f"{cause}; take the photo again from nearer, in even light",
        {"to accept the best guess, and check it in a saved picture": {"cell_size": 1}},
    )


def _without_cracks(view: View, level: float) -> Mask:
    return distance_to(view.walls(level)) <= _CRACK / 2 * view.corridor


def _on_lattice(view: View, maze: Enclosure) -> Cells | None:
    inside = maze.spread(maze.inside, view.darkness.shape)
    warp = straightening(view.darkness, inside, view.corridor)
    if warp is None:
        return None
    faint, usual, firm = (
        warp(view.walls(level).astype(np.float32)) > 0.5 for level in (_FAINT, _USUAL, _FIRM)
    )
    # Closing the cracks made the outer wall thicker, which the box must not include.
    box = _mostly(warp(inside.view(np.uint8)) > 0, trim=0.4 * _CRACK * PITCH)
    rows, cols = _rulings(usual, box)
    if min(len(rows.lines_around(box.rows)), len(cols.lines_around(box.cols))) < 3:
        return None
    survey = Survey(usual, box, rows, cols)
    if not (survey.shows_rooms() or survey.shows_blocks()):
        return None
    if not all(survey.agrees_with(Survey(walls, box, rows, cols)) for walls in (faint, firm)):
        return None
    if survey.shows_rooms() and not _doors_are_true(survey, usual):
        return None
    cells = survey.cells(walled=True)
    # The note's size in pixels is that of the straightened picture, which nobody sees.
    cells.reading.notes = [f"straightened to {cells.reading.notes[-1].partition(',')[0]}"]
    if len(cells.gaps) != len(maze.openings):
        return None
    points = warp.points[np.ix_(cells.row_centres.astype(int), cells.col_centres.astype(int))]
    cells.marks = [
        divmod(int(np.linalg.norm(points - (x, y), axis=2).argmin()), points.shape[1])
        for y, x in view.marks
    ]
    cells.reading.needs_endpoints = True  # They may be marked in a way that is not understood.
    hues = _markers(view, maze)
    place_endpoints(cells, None if hues is None else warp(hues), is_lossy=True)
    ys, xs = view.to_photo(points[..., 1].astype(float) + 0.5, points[..., 0].astype(float) + 0.5)
    return replace(cells, row_centres=ys, col_centres=xs)


def _rulings(walls: Mask, box: Box) -> tuple[Ruling, Ruling]:
    rows = Edges(walls[box].T, box.rows.start).ruling_of(PITCH)
    cols = Edges(walls[box], box.cols.start).ruling_of(PITCH)
    if rows.is_half_wall and cols.is_half_wall:
        return rows.halved(), cols.halved()
    if not all(1 < each.thickness < PITCH / 2 for each in (rows, cols)):
        return rows, cols
    # Straightened walls still wander a little, so they are looked for as thin lines are.
    return replace(rows, thickness=THIN), replace(cols, thickness=THIN)


def _doors_are_true(survey: Survey, walls: Mask) -> bool:
    """Whether each way out of a room is blocked just where a wall was read."""
    rows, cols = (
        np.pad(each.centres, 1, "reflect", reflect_type="odd").astype(int).clip(0, length - 1)
        for each, length in zip((survey.row_spaces, survey.col_spaces), walls.shape, strict=True)
    )
    across = np.logical_or.reduceat(walls[rows[1:-1]], cols, axis=1)[:, :-1]
    down = np.logical_or.reduceat(walls[:, cols[1:-1]], rows, axis=0)[:-1]
    return np.array_equal(across, survey.beside) and np.array_equal(down, survey.above)


def _markers(view: View, maze: Enclosure) -> NDArray[np.uint8] | None:
    """The hues of the spots in the maze; of one or two in all, also those beside an opening."""
    if not view.hues.any():
        return None
    spots = Pieces(view.hues > 0, diagonal=True)
    counted = maze.spread(maze.inside, view.hues.shape).view(np.uint8)
    for row, col in maze.openings if len(spots.areas) <= 3 else ():
        cv2.circle(counted, (col, row), round(2 * maze.corridor), (1,), cv2.FILLED)
    hues = view.hues * np.isin(spots.labels, np.unique(spots.labels[counted > 0]))
    return hues if hues.any() else None


def _mostly(mask: Mask, trim: float) -> Box:
    """The rows and the columns that are mostly true, less some pixels at each end."""
    spans = (np.flatnonzero(mask.mean(axis=a) >= 0.5 * mask.mean(axis=a).max()) for a in (1, 0))
    return Box(*(slice(int(span[0] + trim), int(span[-1] + 1 - trim)) for span in spans))


def _is_in_doubt(view: View, maze: Enclosure) -> bool:
    """Whether fainter or firmer walls would join or part anything."""
    inside = maze.spread(maze.inside, view.darkness.shape)
    counts = set()
    for level in (_FAINT, _USUAL, _FIRM):
        walls = _without_cracks(view, level) & inside
        floor = Pieces(inside & ~walls).areas > view.corridor**2 / 2
        standing = Pieces(walls, diagonal=True).lengths > 1.2 * view.corridor
        counts.add((np.count_nonzero(floor), np.count_nonzero(standing)))
    return len(counts) > 1


def _on_photo_pixels(view: View, maze: Enclosure, shape: tuple[int, int]) -> Cells:
    """The maze is worked out in the view, and then scaled so that a cell is a photo's pixel."""
    near = on_pixels(view.darkness > _USUAL, maze, along_the_middle=True)
    near.marks = [nearest_open_cell(y, x, near) for y, x in view.marks]
    place_endpoints(near, _markers(view, maze), is_lossy=True)
    near.reading.wall_hint = "the outside of the maze, and a strip along each wall, are blocked"
    reading, walls, costs = near.reading, np.ones(shape, bool), np.ones(shape)
    size = walls[view.box].shape
    walls[view.box] = resized(reading.walls.view(np.uint8) * 255, size) > 100
    costs[view.box] = cv2.resize(np.asarray(reading.costs, np.uint8), size[::-1])
    zoom = size[0] / len(view.darkness)
    reading.walls, reading.costs = walls, costs
    cells = Cells(reading, [], *pixel_centres(walls), 2 + zoom, corridor=maze.corridor * zoom)

    def moved(cell: tuple[int, int], sign: str) -> tuple[tuple[int, int], str]:
        pixel = nearest_open_cell(*view.to_photo(cell[0] + 0.5, cell[1] + 0.5), cells)
        return pixel, "{} {},{}".format(sign.rpartition(" ")[0], *pixel)

    if reading.start:
        reading.start, reading.start_sign = moved(reading.start, reading.start_sign)
    if reading.goals:
        reading.goals[0], reading.goal_sign = moved(reading.goals[0], reading.goal_sign)
    return cells
