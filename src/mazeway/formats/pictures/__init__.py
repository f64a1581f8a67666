"""Mazes as pictures: from pixels to walls, to the maze's outline, to its cells and endpoints."""

from dataclasses import replace

import numpy as np
from PIL import Image

from mazeway.errors import MazeError
from mazeway.formats.borders import end_at_openings
from mazeway.formats.document import Document
from mazeway.formats.pictures.cells import Cells, on_lattice
from mazeway.formats.pictures.colours import Palette, Pixels
from mazeway.formats.pictures.decode import as_seen, is_lossy
from mazeway.formats.pictures.freeform import on_pixels, on_squares
from mazeway.formats.pictures.markers import place_markers
from mazeway.formats.pictures.outline import Box, gaps_in, outline
from mazeway.formats.pictures.vector import is_pdf, is_svg, render_pdf, render_svg
from mazeway.formats.reading import Options, Reading, option
from mazeway.formats.stamp import read_stamp
from mazeway.source import Backdrop

_LEAST_SHARP = 4.8  # In pixels a cell.


def read(document: Document, options: Options) -> Reading:
    if options == Options() and (saved := read_stamp(document, options)):
        return saved
    if document.data.startswith((b"II", b"MM")) and not (options.wall_chars or options.free_chars):
        from mazeway.formats import geotiff

        if geotiff.holds_values(document.data):
            return geotiff.read(document, options)
    data, notes = document.data, list[str]()
    if is_pdf(data):
        data, notes = render_pdf(data, options.layer)
        options = replace(options, layer="")
    elif is_svg(data):
        data = render_svg(document.text)
    image = as_seen(data, brighten=not options.as_costs)
    if options == Options() and _is_occupancy_map(image):
        raise MazeError(
            "this is a ROS map's image, whose grey means unknown; open its .yaml file instead, "
            f"or read the grey as open with {option('cell_size')} 1"
        )
    if options.as_costs:
        options.allow("a picture read as costs", "as_costs", "cell_size")
        cells = _grey_costs(image, options.cell_size or 1)
    else:
        options.allow("a picture", "wall_chars", "free_chars", "cell_size")
        pixels, box = _pixels(Palette(image), options)
        cells = _cells(pixels, box, options.cell_size)
        cells.reading.notes.insert(0, pixels.note)
        if (blurred := is_lossy(data)) and not options.cell_size:
            _refuse_if_blurred(cells, pixels)
        place_markers(cells, pixels, blurred)
        end_at_openings(cells.reading, cells.gaps)
        if not options.wall_chars and not options.free_chars:
            cells.reading.wall_hint = f"{pixels.note}; to change that, use --wall-chars COLOUR"
    cells.reading.notes[:0] = notes
    cells.reading.backdrop = Backdrop(data, cells.row_centres, cells.col_centres)
    return cells.reading


def _is_occupancy_map(image: Image.Image) -> bool:
    """Whether it has just the three greys that map_saver writes."""
    return image.mode == "L" and {grey for _, grey in image.getcolors(3) or ()} == {0, 205, 254}


def _pixels(palette: Palette, options: Options) -> tuple[Pixels, Box | None]:
    """The walls and their outline. Light is open, unless light is what closes round the maze."""
    wall, floor = palette.wall_and_floor(options.wall_chars, options.free_chars)
    pixels = palette.pixels(wall, floor)
    if options.cell_size == 1:
        return pixels, None
    box = outline(pixels)
    mostly_dark = pixels.wall_share > 0.65
    leaky = pixels.wall_share > 0.35 and (not box or len(gaps_in(pixels.walls[box])) > 3)
    if (mostly_dark or leaky) and not (options.wall_chars or options.free_chars):
        inverse = palette.pixels(floor, wall)
        if (other := outline(inverse)) and min(inverse.walls[other].shape) >= 9:
            gaps = len(gaps_in(inverse.walls[other]))
            is_thin = inverse.walls[other].mean() < 0.35
            if is_thin and gaps == 0 and other == Box.whole(inverse.walls):
                raise MazeError(
                    "the thin light lines could be walls, or corridors within a light margin; "
                    f"say which colour the walls are with {option('wall_chars')} light or dark"
                )
            if (leaky and gaps == 2) or (is_thin and gaps <= 2):
                return inverse, other
    return pixels, box


def _cells(pixels: Pixels, box: Box | None, cell_size: float | None) -> Cells:
    if cell_size != 1 and (cells := on_lattice(pixels, box, cell_size)):
        return cells
    walls = pixels.walls
    return on_squares(walls, cell_size, box) if cell_size else on_pixels(walls, box)


def _refuse_if_blurred(cells: Cells, pixels: Pixels) -> None:
    """Lossy compression smears colour over some pixels, which can turn a small cell into a wall."""
    if cells.is_unclear or (pixels.is_tinted and 1 < cells.pitch < _LEAST_SHARP):
        raise MazeError(
            "compression has blurred this picture so that some walls are in doubt; use a larger "
            f"or lossless copy, or accept the best guess with {option('cell_size')} "
            f"{cells.pitch:.3g}"
        )


def _grey_costs(image: Image.Image, size: float) -> Cells:
    """White costs 1, a grey 255 over its level, and black is a wall."""
    cols, rows = round(image.width / size), round(image.height / size)
    if not rows or not cols:
        raise MazeError(f"{option('cell_size')} {size:g} is larger than the picture; lower it")
    greys = np.asarray(image.convert("L").resize((cols, rows), Image.Resampling.NEAREST))
    note = "a cell costs 255 / its grey level, and black is a wall"
    reading = Reading(greys == 0, costs=255 / np.maximum(greys, 1), notes=[note])
    row_centres = (np.arange(rows) + 0.5) * image.height / rows
    return Cells(reading, [], row_centres, (np.arange(cols) + 0.5) * image.width / cols, size)
