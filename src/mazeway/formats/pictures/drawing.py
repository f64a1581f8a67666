"""Mazes drawn in flat colours: from pixels to walls, to the outline, to cells and endpoints."""

from ast import literal_eval
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import is_enclosed, sides_of
from mazeway.formats.pictures.cells import Cells, has_one_pixel_corridors, on_lattice
from mazeway.formats.pictures.colours import Colour, Palette, Pixels
from mazeway.formats.pictures.enclosure import Enclosure, find_enclosure
from mazeway.formats.pictures.freeform import on_pixels, on_squares
from mazeway.formats.pictures.markers import place_endpoints
from mazeway.formats.pictures.masks import Pieces, distance_to
from mazeway.formats.pictures.outline import RAGGED_FROM, Box, gaps_in, outline
from mazeway.formats.reading import Mask, Options
from mazeway.formats.symbols.structure import has_lattice
from mazeway.wording import ambiguity, option, setting

_LEAST_SHARP = 4.8  # In pixels a cell.
_FEWEST_BLOCKS = 5  # In cells a side. Fewer fit a plain room by chance.
_LEAST_WALLED = 7  # In cells a side. In a smaller picture, light runs round the edge by chance.
_LEAST_SURE = 9  # In cells a side. Fewer may close round a space by chance.
_LEAST_SHAPED = 60  # In cells of floor. A smaller ring of blocks may be a heap of obstacles.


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

    cells = None if size or not is_flat else _few_blocks(pixels.walls)
    cells = cells or (None if size == 1 else _on_lattice(pixels, box, size))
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
        maze = light.walls[other]
        gaps, is_thin = len(gaps_in(maze)), maze.mean() < 0.35
        if is_thin and gaps == 0 and other == Box.whole(light.walls):
            raise _which_are_walls("the thin light lines could be walls, or corridors in a margin")
        if is_thin and gaps <= 2:
            return light, other
        if leaky and gaps == 2 and min(side.mean() for side in sides_of(maze)) > 0.75:
            blocks = _all_blocks(dark, None)
            is_tiny = blocks and min(blocks.reading.walls.shape) < _LEAST_WALLED
            if _has_way_through(maze) and not is_tiny:
                return light, other
            # The outermost corridor of a maze with no border also runs nearly all round.
            if _light_round_markers(dark, light) <= 0.5:
                raise _which_are_walls("the light parts could be an outer wall, or a corridor")
    if mostly_dark and _is_the_floor(dark, light):
        if _all_blocks(dark, None) and not _shows_rooms(light):
            raise _which_are_walls("with no outer wall, either kind of block could be the wall")
        return light, other
    return dark, box


def _which_are_walls(doubt: str) -> MazeError:
    offers = {f"if the walls are {name}": {"wall_chars": name} for name in ("light", "dark")}
    return ambiguity(doubt, offers)


def _has_way_through(maze: Mask) -> bool:
    """Whether the floor leads from one of its two openings to the other."""
    labels = Pieces(~maze).labels
    first, second = (labels[gap] for gap in gaps_in(maze))
    return bool(first == second)


def _light_round_markers(dark: Pixels, light: Pixels) -> float:
    """The share of the pixels beside the markers that are light. A marker stands on the floor."""
    if dark.ink is None:
        return 0.5
    spots = dark.ink > 0
    return float(light.walls[(distance_to(spots) < 3) & ~spots].mean())


def _is_the_floor(dark: Pixels, light: Pixels) -> bool:
    """Whether the dark parts are where one walks, though no light rectangle closes round them."""
    if _is_drawn_pixel_by_pixel(dark.walls, None):
        return False
    around = _light_round_markers(dark, light)
    if around == 0 or around > 0.5:
        return around == 0
    maze = find_enclosure(light.walls)
    if maze and maze.is_tight and 1 <= len(maze.openings) <= 2:
        return True
    lines = Pieces(light.walls, diagonal=True).areas
    return bool(lines.max() <= 0.6 * lines.sum()) and _shows_rooms(light)


def _shows_rooms(pixels: Pixels) -> bool:
    cells = on_lattice(pixels, None, None)
    return cells is not None and cells.reading.exits is not None


def _few_blocks(walls: Mask) -> Cells | None:
    """The cells, if the picture is exactly a few large squares: too few edges to fit a lattice."""
    for count in range(_FEWEST_BLOCKS, _LEAST_WALLED):
        size = min(walls.shape) // count
        if size < 2 or any(side % size for side in walls.shape) or min(walls.shape) % count:
            continue
        blocks = walls[::size, ::size]
        is_exact = np.array_equal(blocks.repeat(size, 0).repeat(size, 1), walls)
        if is_exact and blocks.any() and not blocks.all():
            return on_squares(walls, size, None)
    return None


def _on_lattice(pixels: Pixels, box: Box | None, size: float | None) -> Cells | None:
    cells = on_lattice(pixels, box, size)
    if box and not (cells and _is_walled(cells, pixels, box)):
        # With no outer wall, what looked like a margin is floor, if it is made of whole cells.
        return _all_blocks(pixels, size) or cells
    edges = np.concatenate(sides_of(pixels.walls))
    if box and cells and cells.reading.exits is None and 0 < edges.mean() < 0.75:
        # Nor is it a margin if blocks of wall stand in it.
        whole = _all_blocks(pixels, size)
        if whole and whole.reading.walls.sum() > cells.reading.walls.sum():
            return whole
    return cells


def _is_walled(cells: Cells, pixels: Pixels, box: Box) -> bool:
    if cells.reading.exits is not None:
        return True
    is_marked_outside = pixels.ink is not None and not pixels.ink[box].any()
    # Markers in a margin stand by openings.
    if is_marked_outside and len(cells.reading.openings) != 2:
        return False
    walls = cells.reading.walls
    if min(walls.shape) < _LEAST_SURE and not has_lattice(walls):
        ends = zip(box, pixels.walls.shape, strict=True)
        margins = {margin for span, side in ends for margin in (span.start, side - span.stop)}
        return len(margins) == 1 and is_enclosed(walls) and len(cells.reading.openings) <= 2
    sides = sides_of(walls)
    return (
        all(np.count_nonzero(~side) <= max(1, len(side) // 5) for side in sides)
        or len(cells.reading.openings) == 2
    )


def _all_blocks(pixels: Pixels, size: float | None) -> Cells | None:
    """The cells, if the picture is nothing but whole blocks, from edge to edge."""
    cells = on_lattice(pixels, None, size)
    if not cells or cells.reading.exits is not None:
        return None
    extent = np.multiply(cells.reading.walls.shape, cells.pitch)
    return cells if np.abs(extent - pixels.walls.shape).max() < 1 + cells.pitch / 10 else None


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
    if np.count_nonzero(maze.floor) < _LEAST_SHAPED * maze.corridor**2:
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
