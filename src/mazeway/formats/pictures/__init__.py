"""Mazes as pictures.

A drawing, whose floor is one flat colour, is read by `drawing`. Anything else is a photo.
"""

from dataclasses import replace

import numpy as np
from PIL import Image

from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.formats.document import Document
from mazeway.formats.pictures.cells import Cells
from mazeway.formats.pictures.colours import Palette, names_light_walls
from mazeway.formats.pictures.decode import as_seen, is_lossy
from mazeway.formats.pictures.drawing import read_drawing
from mazeway.formats.pictures.vector import is_pdf, is_svg, render_pdf, render_svg
from mazeway.formats.reading import Options, Reading
from mazeway.formats.stamp import read_stamp
from mazeway.source import Backdrop
from mazeway.wording import ambiguity, option


def read(document: Document, options: Options) -> Reading:
    data, notes = document.data, list[str]()
    if options == Options() and (saved := read_stamp(document, options)):
        return saved
    if data.startswith((b"II", b"MM")) and not (options.wall_chars or options.free_chars):
        from mazeway.formats import geotiff

        if geotiff.holds_values(data):
            return geotiff.read(document, options)
    if is_pdf(data):
        data, notes = render_pdf(data, options.layer)
        options = replace(options, layer="")
    elif is_svg(data):
        data = render_svg(document.text)

    image = as_seen(data, brighten=not options.as_costs)
    if options.as_costs:
        options.allow("a picture read as costs", "as_costs", "cell_size")
        cells = _grey_costs(image, options.cell_size or 1)
    else:
        options.allow("a picture", "wall_chars", "free_chars", "cell_size")
        cells = _maze(image, options, is_lossy(data))
    cells.reading.notes[:0] = notes
    cells.reading.backdrop = Backdrop(data, cells.row_centres, cells.col_centres, cells.corridor)
    return cells.reading


def _maze(image: Image.Image, options: Options, lossy: bool) -> Cells:
    if options == Options() and _is_occupancy_map(image):
        doubt = "this is a ROS map's image, whose grey means unknown; open its .yaml file instead"
        raise ambiguity(doubt, {"to read the grey as open": {"cell_size": 1}})
    if cells := read_drawing(Palette(image), options, lossy):
        return cells

    require("cv2", "reading a photo, or any picture with shade or texture,")
    from mazeway.formats.pictures.photo import read_photo

    light_walls = names_light_walls(options.wall_chars, options.free_chars)
    if options.cell_size in (None, 1) and (
        cells := read_photo(image, light_walls, as_pixels=options.cell_size == 1)
    ):
        return cells
    as_it_is = {
        "cell_size": options.cell_size or 1,
        "wall_chars": "light" if light_walls else "dark",
    }
    doubt = (
        f"in a photo, {option('cell_size')} can only be 1; leave it out"
        if options.cell_size not in (None, 1)
        else "no maze with an outer wall was found in this photo; take it again with the whole "
        "maze in view and some bare paper all round"
    )
    raise ambiguity(doubt, {"if it is a map, to be read just as it is": as_it_is})


def _is_occupancy_map(image: Image.Image) -> bool:
    """Whether it has just the three greys that map_saver writes."""
    return image.mode == "L" and {grey for _, grey in image.getcolors(3) or ()} == {0, 205, 254}


def _grey_costs(image: Image.Image, size: float) -> Cells:
    """White costs 1, a grey 255 over its level, and black is a wall."""
    cols, rows = round(image.width / size), round(image.height / size)
    if not rows or not cols:
        raise MazeError(f"{option('cell_size')} {size:g} is larger than the picture; lower it")
    greys = np.asarray(image.convert("L").resize((cols, rows), Image.Resampling.NEAREST))
    note = "a cell costs 255 / its grey level, and black is a wall"
    reading = Reading(greys == 0, costs=255 / np.maximum(greys, 1), notes=[note])
    row_centres = (np.arange(rows) + 0.5) * image.height / rows
    return Cells(reading, row_centres, (np.arange(cols) + 0.5) * image.width / cols, size)
