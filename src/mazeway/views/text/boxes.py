"""Lays cells out as a text box: blocks in a frame, or rooms between thin walls."""

import numpy as np

from mazeway.grid import Grid
from mazeway.views.basemap import Basemap, Gap, exits_of
from mazeway.views.levels import Unfolding
from mazeway.views.text.canvas import DEFAULT, Canvas, blank
from mazeway.views.text.glyphs import FLOOR, WALL, character

# Indexed by the walls that meet at a post: up 1, down 2, left 4, right 8.
_POSTS = " │││─┘┐┤─└┌├─┴┬┼"
_BETWEEN = 2
"""The characters between the boxes of two levels."""


def box_shape_of(grid: Grid, digits: int = 1) -> tuple[int, int]:
    """The lines and characters that `boxes` takes for the whole grid."""
    if len(grid.shape) == 2:
        rooms, hex = exits_of(grid) is not None, grid.moves == "hex"
        return box_shape(grid.shape[0], grid.shape[1], rooms=rooms, hex=hex, digits=digits)
    unfolding = Unfolding(grid.shape)
    height, width = _slot(unfolding, digits)
    return unfolding.down * height, unfolding.across * width - _BETWEEN


def boxes(cells: Canvas, basemap: Basemap, ascii: bool) -> Canvas:
    """The box of a 2D grid, or a titled box for each level or projection of a 3D grid."""
    unfolding = basemap.unfolding
    if unfolding.dimensions == 2:
        return box(cells, basemap, ascii)
    height, width = _slot(unfolding, cells.shape[2])
    canvas = blank(unfolding.down * height, unfolding.across * width - _BETWEEN)
    for index, (title, top, left, rows, cols) in enumerate(unfolding.tiles):
        band, place = divmod(index, unfolding.across)
        slot = canvas[band * height :, place * width :]
        tile = box(cells[top : top + rows, left : left + cols], basemap, ascii)
        slot["glyph"][0, : len(title)] = list(title)
        slot[1 : 1 + tile.shape[0], : tile.shape[1]] = tile
    return canvas


def _slot(unfolding: Unfolding, digits: int) -> tuple[int, int]:
    """The room for any one tile, with its title and the space after it."""
    titles, _, _, rows, cols = zip(*unfolding.tiles, strict=True)
    height, width = box_shape(max(rows), max(cols), rooms=False, hex=False, digits=digits)
    return 1 + height, max(width, *map(len, titles)) + _BETWEEN


def box_shape(rows: int, cols: int, *, rooms: bool, hex: bool, digits: int = 1) -> tuple[int, int]:
    """The lines and characters that a box takes, with `digits` characters in each cell."""
    if rooms:
        return 2 * rows + 1, (digits + 3) * cols + 1
    return rows + 2, (digits + 1) * cols + 1 + (_hex_shift(digits) if hex and rows > 1 else 0)


def box(cells: Canvas, basemap: Basemap, ascii: bool) -> Canvas:
    """`cells` is shaped (rows, cols, digits)."""
    rows, cols, digits = cells.shape
    rooms = basemap.gaps is not None
    canvas = blank(*box_shape(rows, cols, rooms=rooms, hex=basemap.hex, digits=digits))
    if rooms:
        _lay_rooms(canvas, cells, basemap, ascii)
    else:
        _lay_blocks(canvas, cells, basemap.hex, ascii)
    return canvas


def framed(cells: Canvas, ascii: bool) -> Canvas:
    """Characters with a frame round them and no space between."""
    canvas = blank(cells.shape[0] + 2, cells.shape[1] + 2)
    canvas[1:-1, 1:-1] = cells
    _frame(canvas, ascii)
    return canvas


def _frame(canvas: Canvas, ascii: bool) -> None:
    canvas["glyph"][:, [0, -1]] = "|" if ascii else "│"
    canvas["glyph"][[0, -1]] = "-" if ascii else "─"


def _hex_shift(digits: int) -> int:
    return (digits + 1) // 2


def _padded(cells: Canvas, before: int, after: int) -> Canvas:
    """Each cell with spaces of its own colour on either side."""
    padded = np.repeat(cells[..., :1], before + cells.shape[2] + after, axis=2)
    padded["glyph"] = " "
    padded[..., before : before + cells.shape[2]] = cells
    return padded


def _lay_blocks(canvas: Canvas, cells: Canvas, hex: bool, ascii: bool) -> None:
    # The space after a row's last cell falls on the frame, which takes that cell's background.
    lines = _padded(cells, 0, 1).reshape(len(cells), -1)
    shift = _hex_shift(cells.shape[2]) if hex else 0
    canvas[1:-1:2, 1 : 1 + lines.shape[1]] = lines[::2]
    if len(lines) > 1:
        canvas[2:-1:2, 1 + shift :] = lines[1::2]
    canvas["ink"][1:-1, -1] = DEFAULT
    _frame(canvas, ascii)


def _lay_rooms(canvas: Canvas, cells: Canvas, basemap: Basemap, ascii: bool) -> None:
    assert basemap.gaps is not None
    beside, above = basemap.gaps
    rooms = _padded(cells, 1, 1)
    rooms[cells["glyph"][..., 0] == character(WALL, ascii)["glyph"]] = character(WALL, ascii)
    pitch = rooms.shape[2] + 1
    canvas[:] = character(FLOOR)
    glyphs = canvas["glyph"]
    level, upright = "-|" if ascii else "─│"
    glyphs[1::2, ::pitch] = np.array([upright, ">", "<", " "])[beside]
    for offset in range(1, pitch):
        canvas[1::2, offset::pitch] = rooms[..., offset - 1]
        arrows = "v^" if offset == pitch // 2 else "  "
        glyphs[::2, offset::pitch] = np.array([level, *arrows, " "])[above]
    uprights = np.pad(beside == Gap.SHUT, ((1, 1), (0, 0))).astype(np.uint8)
    levels = np.pad(above == Gap.SHUT, ((0, 0), (1, 1))).astype(np.uint8)
    meeting = uprights[:-1] + 2 * uprights[1:] + 4 * levels[:, :-1] + 8 * levels[:, 1:]
    # In ASCII a post is `o`, since `+` is the route.
    glyphs[::2, ::pitch] = "o" if ascii else np.array(list(_POSTS))[meeting]
