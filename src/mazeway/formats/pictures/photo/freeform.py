"""A photographed maze with no lattice, in which each pixel of the photo is a cell."""

import cv2
import numpy as np

from mazeway.cells import Cell
from mazeway.formats.pictures.cells import Cells
from mazeway.formats.pictures.enclosure import Enclosure
from mazeway.formats.pictures.freeform import on_pixels, pixel_centres
from mazeway.formats.pictures.markers import nearest_open_cell, place_endpoints
from mazeway.formats.pictures.masks import Pieces, distance_to
from mazeway.formats.pictures.photo.page import FAINT, FIRM, USUAL, View, resized


def on_photo_pixels(view: View, maze: Enclosure, shape: tuple[int, int]) -> Cells:
    """The maze is worked out in the view, and then scaled so that a cell is a photo's pixel."""
    near = on_pixels(view.darkness > USUAL, maze, along_the_middle=True)
    near.marks = [nearest_open_cell(y, x, near) for y, x in view.marks]
    place_endpoints(near, view.markers(maze), is_lossy=True)
    near.reading.wall_hint = "the outside of the maze, and a strip along each wall, are blocked"
    reading, walls, costs = near.reading, np.ones(shape, bool), np.ones(shape)
    size = walls[view.box].shape
    walls[view.box] = resized(reading.walls.view(np.uint8) * 255, size) > 100
    costs[view.box] = cv2.resize(np.asarray(reading.costs, np.uint8), size[::-1])
    zoom = size[0] / len(view.darkness)
    reading.walls, reading.costs = walls, costs
    cells = Cells(reading, *pixel_centres(walls), 2 + zoom, corridor=maze.corridor * zoom)

    def moved(cell: Cell, sign: str) -> tuple[Cell, str]:
        pixel = nearest_open_cell(*view.to_photo(cell[0] + 0.5, cell[1] + 0.5), cells)
        return pixel, "{} {},{}".format(sign.rpartition(" ")[0], *pixel)

    if reading.start:
        reading.start, reading.start_sign = moved(reading.start, reading.start_sign)
    if reading.goals:
        reading.goals[0], reading.goal_sign = moved(reading.goals[0], reading.goal_sign)
    return cells


def is_in_doubt(view: View, maze: Enclosure) -> bool:
    """Whether fainter or firmer walls would join or part anything, or a wall fades away."""
    inside = maze.spread(maze.inside, view.darkness.shape)
    # A wall that the pen ended stops sharply. One that fades, as under glare, may go on unseen.
    beyond_firm = distance_to(view.darkness > FIRM)[view.walls(FAINT) & inside]
    if beyond_firm.max(initial=0) > 0.3 * view.corridor:
        return True
    counts = set()
    for level in (FAINT, USUAL, FIRM):
        walls = view.sealed_walls(level) & inside
        floor = Pieces(inside & ~walls).areas > view.corridor**2 / 2
        standing = Pieces(walls, diagonal=True).lengths > 1.2 * view.corridor
        counts.add((np.count_nonzero(floor), np.count_nonzero(standing)))
    return len(counts) > 1
