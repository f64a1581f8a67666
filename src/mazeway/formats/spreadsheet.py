"""Excel workbooks (.xlsx). A sheet's values are read as a table in text is."""

import io
import re
import zipfile
from dataclasses import replace
from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.formats import text
from mazeway.formats.borders import runs
from mazeway.formats.choices import choose
from mazeway.formats.document import Document, blaming, quoted, refusing_damage
from mazeway.formats.reading import Mask, Options, Reading

MAX_CELLS = 2**24
"""In the rectangle from A1 to the last value, all of which the library lays out in memory."""
_MAX_UNPACKED = 2**30


def read(document: Document, options: Options) -> Reading:
    with refusing_damage("spreadsheet"):
        _check_size(zipfile.ZipFile(io.BytesIO(document.data)))
        calamine = require("python_calamine", "reading a spreadsheet")
        book = calamine.load_workbook(io.BytesIO(document.data))
        sheets = {n: book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names}
    filled = {name: _as_lines(sheet.to_python()) for name, sheet in sheets.items() if sheet.height}
    if not filled:
        raise MazeError("its cells hold no values, and colours are not read; type # in each wall")
    # A sheet of notes has no table on it.
    names = [name for name, (lines, _) in filled.items() if any("," in line for line in lines)]
    names = names if names and options.layer not in filled.keys() - names else list(filled)
    # With one sheet, `layer` is left to pick among the mazes on it.
    is_for_sheet = len(names) > 1 or options.layer in names
    name = names[choose("sheets", names, options.layer if is_for_sheet else "")]
    lines, notes = filled[name]
    table = "\n" * sheets[name].start[0] + "\n".join(lines)  # A line's number is then its row's.
    with blaming(f"sheet {quoted(name)}"):
        reading = text.read(
            Document.of_text(table), replace(options, layer="") if is_for_sheet else options
        )
    reading.notes[:0] = [f"the sheet {quoted(name)}", *notes]
    return reading


def _check_size(archive: zipfile.ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise MazeError(
            "this zip archive is not an .xlsx spreadsheet; unpack it, or save it as .xlsx or CSV"
        )
    if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
        raise MazeError(
            f"it unpacks to over the limit of {_MAX_UNPACKED >> 30} GiB; save it as CSV"
        )
    for name in archive.namelist():
        xml = archive.read(name) if name.startswith("xl/") and name.endswith(".xml") else b""
        columns = set(re.findall(rb"""\sr=["']([A-Za-z]+)""", xml))
        rows = max(map(int, set(re.findall(rb"""\sr=["'][A-Za-z]*(\d+)""", xml))), default=0)
        if rows * max(map(_column_number, columns), default=0) > MAX_CELLS:
            raise MazeError(
                f"a sheet reaches over the limit of {MAX_CELLS:,} cells; "
                "delete any stray cells far from the maze, or save it as CSV"
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:9]))


def _as_lines(rows: list[list[Any]]) -> tuple[list[str], list[str]]:
    """Titles as plain lines, and the maze as a table with no empty cells round it."""
    fields = [[_as_field(value) for value in row] for row in rows]
    filled = np.array([[bool(field) for field in row] for row in fields])
    for is_filled, row in zip(filled, fields, strict=True):
        if is_filled.sum() == 1 and re.search(r"[^\W\d]{3}", "".join(row)):
            is_filled[:] = False
    if not filled.any():
        return ["".join(row) for row in fields], []
    columns, notes = _main_columns(filled)
    top, bottom = np.flatnonzero(filled[:, columns].any(axis=1))[[0, -1]]
    lines = [
        ",".join(row[columns]) if top <= index <= bottom else " ".join(filter(None, row))
        for index, row in enumerate(fields)
    ]
    return lines, notes


def _main_columns(filled: Mask) -> tuple[slice, list[str]]:
    """Without a key or notes that stand beside the maze, past an empty column."""
    groups = runs(np.asarray(filled.any(axis=0)))
    first, past = max(groups, key=lambda group: filled[:, slice(*group)].sum())
    maze = filled[:, first:past]
    beside = filled.sum() - maze.sum()
    # Where blanks are the floor, an empty column may be part of the maze.
    is_whole = maze[maze.any(axis=1)].mean() > 0.9 or maze[:, [0, -1]].mean() > 0.7
    if beside and is_whole and past - first >= 3 and 2 * beside <= maze.sum():
        return slice(first, past), ["skipped the cells beside the maze"]
    return slice(groups[0][0], groups[-1][1]), []


def _as_field(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return re.sub(r'[\t\r\n",;]', " ", str(value))
