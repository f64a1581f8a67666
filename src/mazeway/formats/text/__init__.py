"""Mazes as text: finds the dialect, and hands the rows to its reader."""

import re

from mazeway.errors import MazeError
from mazeway.formats.document import Document
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import read_blocks
from mazeway.formats.text.box import is_box, read_box
from mazeway.formats.text.lines import Line, split_lines, without_prose, without_tabs
from mazeway.formats.text.literals import is_literal, literal_rows
from mazeway.formats.text.remarks import heed_remarks
from mazeway.formats.text.sheet import Sheet
from mazeway.formats.text.tables import read_table, separator_of
from mazeway.formats.text.wall_art import is_wall_art, read_wall_art

_SIZE = re.compile(r"([1-9][0-9]{0,17})(?:[ \t,;x×]{1,4}([1-9][0-9]{0,17}))?")
_TWO_VALUES = re.compile(r"([\w.-]+|#)[ \t,;]+([\w.-]+|#)")


def read(document: Document, options: Options) -> Reading:
    options.allow("text", "wall_chars", "free_chars", "as_costs", "cell_size")
    lines = split_lines(document.text)
    body, notes = without_prose(lines, options)
    if is_literal(document.text, body, options):
        body, notes, names_endpoints = literal_rows("\n".join(text for _, text in lines))
        reading = _read_rows(body, options)
        reading.needs_endpoints |= names_endpoints
    else:
        # When every line looks like prose, the legend's error says best what is wrong.
        reading = _read_under_header(body or lines, options)
    reading.notes[:0] = notes if body else []
    heed_remarks(reading, lines)
    return reading


def _read_under_header(lines: list[Line], options: Options) -> Reading:
    """Read the rows, and check them against a first line that gives their size."""
    filled = [line for line in lines if line[1].strip(" \t,;")]
    if (
        size := _stated_size([text.strip(" \t,;") for _, text in filled[:2]], len(filled) - 1)
    ) is None:
        return _read_rows(lines, options)
    number = filled[0][0]
    reading = _read_rows([line for line in lines if line[0] > number], options)
    rows, cols = reading.walls.shape
    if size not in ((rows, cols), (cols, rows)):
        raise MazeError(
            f"line {number} gives the size {size[0]} by {size[1]}, but the maze below it has "
            f"{rows} rows of {cols}; correct that line or remove it"
        )
    reading.notes.insert(0, f"line {number} is the size")
    return reading


def _stated_size(top: list[str], rows_below: int) -> tuple[int, int] | None:
    """The one or two numbers of the first line, unless that is more likely a row."""
    if len(top) < 2 or not (header := _SIZE.fullmatch(top[0])):
        return None
    height, width = int(header[1]), int(header[2] or header[1])
    if header[2] is None:
        is_row = height != rows_below or len(top[1]) == len(top[0]) != height
    else:
        fits = rows_below > 1 and (height, width) == (rows_below, 2)
        is_row = bool(_TWO_VALUES.fullmatch(top[1])) and not fits
    return None if is_row else (height, width)


def _read_rows(lines: list[Line], options: Options) -> Reading:
    if separator := separator_of(lines, options):
        return read_table(lines, separator, options)
    lines = without_tabs(lines)
    if set(options.wall_chars + options.free_chars).isdisjoint("-_─"):  # Else strokes are cells.
        if is_box(lines):
            return read_box(lines, options)
        if is_wall_art(lines):
            return read_wall_art(lines, options)
    return read_blocks(Sheet.of_characters(lines), options)
