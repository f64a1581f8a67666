"""`--mask`: the shape in a picture, as the cells that a maze should fill."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazeway.cli import console
from mazeway.errors import MazeError
from mazeway.formats.document import Document, blaming
from mazeway.formats.pictures.decode import as_seen
from mazeway.grid import Grid, check_shape
from mazeway.quantities import as_count
from mazeway.search.fields import regions
from mazeway.views.captions import counted

Flags = NDArray[np.bool_]


def read_mask(file: str, rows: int, cols: int | None, thin: bool, levels: int | None) -> Flags:
    """Without `cols`, the shape keeps its proportions. In 3D, every level has it."""
    document = Document.open(file)
    with blaming(document.name):
        shape = silhouette(as_seen(document.data))
    rows = as_count(rows, "rows", 1)
    cols = max(round(rows * shape.width / shape.height), 1) if cols is None else cols
    check_shape(rows, as_count(cols, "cols", 1))
    size = (cols, rows) if thin else (max((cols - 1) // 2, 1), max((rows - 1) // 2, 1))
    mask = largest_piece(np.asarray(shape.resize(size, Image.Resampling.BOX)) > 127)
    if not thin:  # each room takes the blocks below it and to its right
        blocks = mask.repeat(2, 0).repeat(2, 1)
        mask = np.pad(blocks, ((1, 1), (1, 1)))[:rows, :cols]
    if levels is None:
        return mask
    return np.broadcast_to(mask, (as_count(levels, "levels", 1), rows, cols))


def silhouette(picture: Image.Image) -> Image.Image:
    """White on the shape, and cropped to it. The background is the colour along the edge."""
    pixels = np.asarray(picture.convert("RGB"), np.int16)
    edge = np.vstack([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    # A shape that was cropped tightly may cover most of the edge, but seldom the corners.
    background = np.median(np.vstack([edge, corners.repeat(len(edge) // 4, 0)]), axis=0)
    contrast = abs(pixels - background.astype(np.int16)).max(axis=2)
    shape = Image.fromarray(contrast > contrast.max() // 2).convert("L")
    if not shape.getbbox():
        raise MazeError("it is all one colour; draw a filled shape on a plain background")
    return shape.crop(shape.getbbox())


def largest_piece(rooms: Flags) -> Flags:
    if np.count_nonzero(rooms) < 2:
        raise MazeError("the mask's shape covers too few rooms; fill it in, or give more rows")
    labels = regions(Grid(free=rooms))
    kept: Flags = labels == np.bincount(labels[rooms]).argmax()
    if lost := np.count_nonzero(rooms & ~kept):
        console.note(f"left out {counted(int(lost), 'room')} of the mask, cut off from the rest")
    return kept
