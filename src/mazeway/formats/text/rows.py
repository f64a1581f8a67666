"""Tells what a maze's rows are: a table, a box, wall art, or a character for each cell."""

import re

from mazeway.formats.lines import Line, without_tabs
from mazeway.formats.reading import Options, Reading
from mazeway.formats.symbols import read_sheet
from mazeway.formats.symbols.sheet import Sheet
from mazeway.formats.text.box import is_box, read_box
from mazeway.formats.text.tables import read_table, separator_of
from mazeway.formats.text.wall_art import is_wall_art, read_wall_art

_QUOTED_ROW = re.compile(r"""\s*(["'])([^"']{2,})\1\s*[,;+]?\s*""")


def read_rows(lines: list[Line], options: Options) -> Reading:
    if set(options.named_characters).isdisjoint("\"'"):
        lines = _unquoted(lines)
    if separator := separator_of(lines, options):
        return read_table(lines, separator, options)
    lines = without_tabs(lines)
    if set(options.wall_chars + options.free_chars).isdisjoint("-_─━═"):  # Else strokes are cells.
        if is_box(lines):
            return read_box(lines, options)
        if is_wall_art(lines):
            return read_wall_art(lines, options)
    return read_sheet(Sheet.of_characters(lines), options)


def _unquoted(lines: list[Line]) -> list[Line]:
    """Without the quotes, if every row is a string, as when copied out of a program."""
    rows = []
    for number, text in lines:
        if quoted := _QUOTED_ROW.fullmatch(text):
            rows.append((number, quoted[2]))
        elif text.strip():
            return lines
    return rows or lines
