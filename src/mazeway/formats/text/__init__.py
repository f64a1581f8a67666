"""Mazes as text: finds the dialect, and hands the rows to its reader."""

import re

from mazeway.errors import MazeError
from mazeway.formats.document import Document
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import read_blocks
from mazeway.formats.text.box import is_box, read_box
from mazeway.formats.text.lines import Line, split_lines, without_prose
from mazeway.formats.text.literals import is_literal, literal_rows
from mazeway.formats.text.sheet import Sheet
from mazeway.formats.text.tables import separator_of, table_sheet
from mazeway.formats.text.wall_art import is_wall_art, read_wall_art

_SIZE = re.compile(r"\s*([0-9]{1,18})(?:\s*[\s,;x×]\s*([0-9]{1,18}))?[\s,;]*")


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
    return reading


def _read_under_header(lines: list[Line], options: Options) -> Reading:
    """Read the rows, and check them against a first line that gives their size."""
    filled = [index for index, (_, text) in enumerate(lines) if text.strip()]
    header = _SIZE.fullmatch(lines[filled[0]][1]) if len(filled) > 1 else None
    if header is None:
        return _read_rows(lines, options)
    number, first_row = lines[filled[0]][0], lines[filled[1]][1]
    size = int(header[1]), int(header[2] or header[1])
    fits = len(filled) - 1 in size
    if header[2] is None:
        is_row = not fits or len(first_row.strip()) == len(header[1]) != size[0]
    else:
        is_row = len(re.findall(r"[^\s,;]+", first_row)) == 2 and not (fits and 2 in size)
        is_row &= " " * 2 not in first_row.strip() and len(first_row.strip()) < 16
    if is_row or 0 in size or header[1].startswith("0"):
        return _read_rows(lines, options)
    reading = _read_rows(lines[filled[0] + 1 :], options)
    rows, cols = reading.walls.shape
    if size not in ((rows, cols), (cols, rows)):
        raise MazeError(
            f"line {number} gives the size {size[0]} by {size[1]}, but the maze below it has "
            f"{rows} rows of {cols}; correct that line or remove it"
        )
    reading.notes.insert(0, f"line {number} is the size")
    return reading


def _read_rows(lines: list[Line], options: Options) -> Reading:
    if separator := separator_of(lines, options):
        sheet, notes = table_sheet(lines, separator, options)
        reading = read_blocks(sheet, options)
        reading.notes[:0] = notes
        return reading
    lines = [(n, text.rstrip("\t").expandtabs() if "\t" in text else text) for n, text in lines]
    if set(options.wall_chars + options.free_chars).isdisjoint("-_─"):  # Else strokes are cells.
        if is_box(lines):
            return read_box(lines, options)
        if is_wall_art(lines):
            return read_wall_art(lines, options)
    return read_blocks(Sheet.of_characters(lines), options)
