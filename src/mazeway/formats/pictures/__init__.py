"""Mazes as pictures: from pixels to walls, to the maze's outline, to its cells and endpoints."""

import numpy as np
from PIL import Image, ImageOps

from mazeway.errors import MazeError
from mazeway.formats.borders import end_at_openings
from mazeway.formats.document import Document, refusing_damage
from mazeway.formats.pictures.cells import Cells, on_lattice
from mazeway.formats.pictures.colours import Palette, Pixels, on_white
from mazeway.formats.pictures.decode import decode
from mazeway.formats.pictures.freeform import on_pixels, on_squares
from mazeway.formats.pictures.markers import place_markers
from mazeway.formats.pictures.outline import outline, outlined_in_light
from mazeway.formats.reading import Options, Reading, option
from mazeway.source import Backdrop


def read(document: Document, options: Options) -> Reading:
    image = decode(document.data)
    with refusing_damage("picture"):
        ImageOps.exif_transpose(image, in_place=True)
    image = on_white(image)
    if options.as_costs:
        options.allow("a picture read as costs", "as_costs", "cell_size")
        cells = _grey_costs(image, options.cell_size or 1)
    else:
        options.allow("a picture", "wall_chars", "free_chars", "cell_size")
        pixels = _pixels(Palette(image), options)
        cells = _cells(pixels, options.cell_size)
        cells.reading.notes.insert(0, pixels.note)
        place_markers(cells, pixels)
        end_at_openings(cells.reading, cells.gaps)
        if not options.wall_chars and not options.free_chars:
            cells.reading.wall_hint = f"{pixels.note}; to change that, use --wall-chars COLOUR"
    cells.reading.backdrop = Backdrop(document.data, cells.row_centres, cells.col_centres)
    return cells.reading


def _pixels(palette: Palette, options: Options) -> Pixels:
    wall, floor = palette.wall_and_floor(options.wall_chars, options.free_chars)
    pixels = palette.pixels(wall, floor)
    unsettled = not (options.wall_chars or options.free_chars or options.cell_size == 1)
    if unsettled and outlined_in_light(pixels.walls):
        return palette.pixels(floor, wall)
    return pixels


def _cells(pixels: Pixels, cell_size: float | None) -> Cells:
    if cell_size == 1:
        return on_squares(pixels.walls, 1)
    box = outline(pixels)
    if cells := on_lattice(pixels.walls, box, cell_size):
        return cells
    return on_squares(pixels.walls, cell_size, box) if cell_size else on_pixels(pixels.walls, box)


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
