"""Mazes drawn in flat colours: from pixels to walls, to the outline, to cells and endpoints."""

from ast import literal_eval
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from mazeway.formats.borders import sides_of
from mazeway.formats.pictures.cells import Cells, has_one_pixel_corridors, on_lattice
from mazeway.formats.pictures.colours import Colour, Palette, Pixels
from mazeway.formats.pictures.enclosure import Enclosure, find_enclosure
from mazeway.formats.pictures.freeform import on_pixels, on_squares
from mazeway.formats.pictures.markers import place_endpoints
from mazeway.formats.pictures.masks import Pieces, distance_to
from mazeway.formats.pictures.outline import RAGGED_FROM, Box, gaps_in, outline
from mazeway.formats.reading import Mask, Options
from mazeway.wording import ambiguity, option, setting

_LEAST_SHARP = 4.8  # In pixels a cell.


def read_drawing(palette: Palette, options: Options, is_lossy: bool) -> Cells | None:
    """The maze, or None if the picture turns out to be a photo."""
    size, is_named = options.cell_size, bool(options.wall_chars or options.free_chars)
    wall, floor = palette.wall_and_floor(options.wall_chars, options.free_chars)
    is_flat = palette.is_flat(wall, floor) or bool(size and is_named)
    if not is_flat and not palette.is_flat(wall, floor, only_the_maze=True):
        return None
    pixels = palette.pixels(wall, floor, any_colour=not is_named)
    box = None if size == 1 else outline(pixels)
    if size != 1 and not is_named and pixels.wall_share > 0.35:
        pixels, box = _light_if_walls(pixels, box, palette, wall, floor)

    cells = None if size == 1 else _on_lattice(pixels, box, size)
    if not is_flat and not (cells and box):  # Clutter round a lattice, as on a desktop, is no harm.
        return None
    if cells and not size and _is_shaped(pixels, box):
        cells = None  # The lattice would take in the outside, or leave out a part of the maze.
    if not cells and size:
        cells = on_squares(pixels.walls, size, box)
    elif not cells and _is_drawn_pixel_by_pixel(pixels.walls, box):
        cells = replace(on_squares(pixels.walls, 1, box), is_unclear=True)
    elif not cells:
        maze = _enclosure(pixels)
        cells = _straightened(pixels, maze) if maze else None
        cells = cells or on_pixels(pixels.walls, maze, bool(maze and not maze.is_a_map))

    if is_lossy and not size:
        _refuse_if_blurred(cells, pixels)
    if cells.row_centres.ndim == 1:
        place_endpoints(cells, pixels.ink, is_lossy)
    cells.reading.notes.insert(0, pixels.note)
    if cells.corridor:
        cells.reading.wall_hint = (
            f"the outside is blocked; to open it, use {setting('cell_size', 1)}"
        )
    elif not is_named:
        advice = f"to change that, give {option('wall_chars')} a colour"
        cells.reading.wall_hint = f"{pixels.note}; {advice}"
    return cells


def _light_if_walls(
    dark: Pixels, box: Box | None, palette: Palette, wall: Colour, floor: Colour
) -> tuple[Pixels, Box | None]:
    """The walls and their outline. Light is open, unless the light parts are what make a maze."""
    mostly_dark = dark.wall_share > 0.65
    leaky = not box or len(gaps_in(dark.walls[box])) > 3
    if not mostly_dark and not leaky:
        return dark, box
    light = palette.pixels(floor, wall)
    if (other := outline(light)) and min(light.walls[other].shape) >= 9:
        gaps = len(gaps_in(light.walls[other]))
        is_thin = light.walls[other].mean() < 0.35
        if is_thin and gaps == 0 and other == Box.whole(light.walls):
            raise ambiguity(
                "the thin light lines could be walls, or corridors within a light margin",
                {
                    "if they are walls": {"wall_chars": "light"},
                    "if they are corridors": {"wall_chars": "dark"},
                },
            )
        is_walled = min(side.mean() for side in sides_of(light.walls[other])) > 0.75
        if (leaky and gaps == 2 and is_walled) or (is_thin and gaps <= 2):
            return light, other
    if mostly_dark and _is_the_floor(dark, light):
        return light, other
    return dark, box


def _is_the_floor(dark: Pixels, light: Pixels) -> bool:
    """Whether the dark parts are where one walks, though no light rectangle closes round them."""
    if _is_drawn_pixel_by_pixel(dark.walls, None):
        return False
    if dark.ink is not None:  # A marker stands on the floor, so light all round it is floor.
        spots = dark.ink > 0
        around = light.walls[(distance_to(spots) < 3) & ~spots].mean()
        if around == 0 or around > 0.5:
            return bool(around == 0)
    maze = find_enclosure(light.walls)
    if maze and maze.is_tight and 1 <= len(maze.openings) <= 2:
        return True
    lines = Pieces(light.walls, diagonal=True).areas
    if lines.max() > 0.6 * lines.sum():
        return False
    cells = on_lattice(light, None, None)
    return cells is not None and cells.reading.exits is not None


def _on_lattice(pixels: Pixels, box: Box | None, size: float | None) -> Cells | None:
    cells = on_lattice(pixels, box, size)
    if box and not (cells and _is_walled(cells, pixels, box)):
        # With no outer wall, what looked like a margin is floor, if it is made of whole cells.
        whole = on_lattice(pixels, None, size)
        if whole and whole.reading.exits is None and _fills(whole, pixels.walls):
            return whole
    return cells


def _is_walled(cells: Cells, pixels: Pixels, box: Box) -> bool:
    if cells.reading.exits is not None:
        return True
    is_marked_outside = pixels.ink is not None and not pixels.ink[box].any()
    if is_marked_outside and len(cells.gaps) != 2:  # Markers in a margin stand by openings.
        return False
    sides = sides_of(cells.reading.walls)
    return (
        all(np.count_nonzero(~side) <= max(1, len(side) // 5) for side in sides)
        or len(cells.gaps) == 2
    )


def _fills(cells: Cells, picture: Mask) -> bool:
    size = np.multiply(cells.reading.walls.shape, cells.pitch)
    return bool(np.abs(size - picture.shape).max() < 1 + cells.pitch / 10)


def _is_drawn_pixel_by_pixel(walls: Mask, box: Box | None) -> bool:
    maze = walls[box] if box else walls
    return min(maze.shape) < RAGGED_FROM or has_one_pixel_corridors(maze)


def _enclosure(pixels: Pixels) -> Enclosure | None:
    maze = find_enclosure(pixels.walls)
    if maze and maze.is_a_map and maze.box == Box.whole(pixels.walls):
        return None  # It fills the picture, so it has no outside.
    if maze and not maze.is_tight and pixels.ink is not None:
        # Markers out in the open make it an obstacle to go round.
        return maze if _holds_the_ink(maze, pixels.ink) else None
    return maze


def _is_shaped(pixels: Pixels, box: Box | None) -> bool:
    """Whether a maze that is no rectangle stands on clear ground, with no markers out there."""
    if np.concatenate(sides_of(pixels.walls)).any() or _is_drawn_pixel_by_pixel(pixels.walls, None):
        return False
    if box and np.count_nonzero(pixels.walls[box]) > 0.95 * np.count_nonzero(pixels.walls):
        return False
    maze = find_enclosure(pixels.walls)
    if not maze or not maze.is_tight or maze.is_a_map:
        return False
    if box:
        beyond = maze.spread(maze.floor, pixels.walls.shape)
        beyond[box] = False
        return len(maze.openings) == 2 and bool(beyond.sum() > 3 * maze.corridor**2)
    return pixels.ink is None or (len(maze.openings) > 1 and _holds_the_ink(maze, pixels.ink))


def _holds_the_ink(maze: Enclosure, ink: NDArray[np.uint8]) -> bool:
    return bool(np.count_nonzero(ink[maze.box][maze.inside]) > 0.3 * np.count_nonzero(ink))


def _straightened(pixels: Pixels, maze: Enclosure) -> Cells | None:
    """The cells of a crooked scan. Without OpenCV it is solved as well, but on its pixels."""
    if not find_spec("cv2"):
        return None
    from mazeway.formats.pictures.photo import read_crooked_drawing

    return read_crooked_drawing(pixels, maze)


def _refuse_if_blurred(cells: Cells, pixels: Pixels) -> None:
    """Lossy compression smears colour over some pixels, which can turn a small cell into a wall."""
    if cells.is_unclear or (pixels.is_tinted and 1 < cells.pitch < _LEAST_SHARP):
        raise ambiguity(
            "compression has blurred this picture so that some walls are in doubt; "
            "use a larger or lossless copy",
            {"to accept the best guess": {"cell_size": literal_eval(f"{cells.pitch:.3g}")}},
        )
