"""Tells the blanks that are cells from those that are margins, spacing or empty lines."""

from dataclasses import replace

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats.borders import is_enclosed
from mazeway.formats.reading import Mask, Options
from mazeway.formats.symbols.legend import SymbolLegend
from mazeway.formats.symbols.sheet import BEYOND, SPACE, Sheet
from mazeway.wording import option, setting


def one_symbol_a_cell(
    sheet: Sheet, legend: SymbolLegend, options: Options
) -> tuple[Sheet, list[str]]:
    """The sheet cut down to its cells, and notes on what was dropped."""
    notes: list[str] = []
    sheet = _without_layout(sheet, legend, options, notes)
    if options.cell_size is not None:
        return _narrowed(sheet, legend, options.cell_size), notes
    if _is_doubled(sheet, legend):
        return _narrowed(sheet, legend, 2), [*notes, "two characters a cell"]
    return sheet, notes


def _without_layout(
    sheet: Sheet, legend: SymbolLegend, options: Options, notes: list[str]
) -> Sheet:
    """Drop the blanks that are margins, spacing or empty lines; keep those that are cells."""
    if sheet.filled.all():
        return sheet
    used_rows = np.asarray(sheet.filled.any(axis=1))
    if " " in legend.walls or not used_rows.any():
        return _with_spaces_as_cells(sheet, used_rows, notes)
    used_cols = np.flatnonzero(sheet.filled.any(axis=0))
    first, last = int(used_cols[0]), int(used_cols[-1])
    # Spaces that trail past the last symbol on only a few lines are strays.
    usual_width = int(np.median(np.count_nonzero(sheet.cells[used_rows] != BEYOND, axis=1)))
    sheet = sheet.part(cols=slice(max(last + 1, usual_width)))
    if not legend.floors:
        used_rows = _with_corridors(sheet, used_rows, last)
    tight = sheet.part(used_rows, slice(first, last + 1))
    spacing = 1 if options.cell_size else max(int(np.gcd.reduce(used_cols - first)), 1)
    spaced = tight.part(cols=slice(None, None, spacing))
    if legend.floors - {" "} and " " not in legend.floors:
        tight = _as_rectangle(spaced, legend)
    elif is_enclosed(spaced.mask(legend.walls | legend.markers)):
        tight = spaced
    elif not is_enclosed(tight.mask(legend.walls | legend.markers)):
        return _with_spaces_as_cells(sheet, used_rows, notes)
    if len(tight.columns) > 1 and tight.columns[1] > tight.columns[0] + 1:
        notes.append("spaces separate the cells")
    inner_rows = np.trim_zeros(used_rows)
    if not inner_rows.all():
        notes.append("skipped empty lines between the rows")
    return tight


def _with_corridors(sheet: Sheet, used_rows: Mask, last_col: int) -> Mask:
    """Also any inner line of spaces that runs right across, unless every other line is blank."""
    first, last = np.flatnonzero(used_rows)[[0, -1]]
    rows = used_rows.copy()
    if used_rows[first + 1 : last : 2].any():
        rows[first:last] |= sheet.cells[first:last, last_col] == SPACE
    return rows


def _as_rectangle(sheet: Sheet, legend: SymbolLegend) -> Sheet:
    """Where floor has a symbol of its own, blanks at the ends of a row are not cells."""
    filled = sheet.filled
    if filled.all():
        return sheet
    is_table, counts = sheet.is_table, filled.sum(axis=1)
    if not is_table and legend.walls != {"1"} and sheet.has_inner_spaces():
        return sheet  # Spaces within the rows: a second kind of floor.
    lengths = filled.shape[1] - filled[:, ::-1].argmax(axis=1) if is_table else counts
    usual = int(np.bincount(lengths)[lengths].argmax())
    for row in np.flatnonzero(lengths != lengths[usual])[:1]:
        here, there = (sheet.place(each, 0).partition(",")[0] for each in (row, usual))
        raise MazeError(
            f"{here} has {lengths[row]} cells, but {there} has {lengths[usual]}; "
            "make every row the same length"
        )
    if is_table:
        raise MazeError(
            f"there is no value at {sheet.first(~filled)[1]}; "
            f"fill it in, or read blanks as open with {setting('free_chars', ' ')}"
        )
    return replace(sheet, cells=sheet.cells[filled].reshape(len(counts), -1))


def _with_spaces_as_cells(sheet: Sheet, used_rows: Mask, notes: list[str]) -> Sheet:
    """With no border to show the margins, every space counts. So does an empty inner line."""
    kept = used_rows | (sheet.cells != BEYOND).all(axis=1)
    first, last = np.flatnonzero(kept)[[0, -1]]
    between = kept[first : last + 1]
    double_spaced = len(between) > 3 and not between[1::2].any()
    if not double_spaced and not between.all():
        between[:] = True
        notes.append("an empty line is a row of spaces")
    notes.append("every space is a cell")
    return sheet.part(kept)


def _is_doubled(sheet: Sheet, legend: SymbolLegend) -> bool:
    """Whether a generator drew each cell twice, to make it look square."""
    rows, cols = sheet.cells.shape
    if legend.floors or cols % 2 or rows < 5 or cols < 10:
        return False
    walls = sheet.mask(legend.walls)
    rows_doubled = rows % 2 == 0 and np.array_equal(walls[::2], walls[1::2])
    halved = walls[:, ::2]
    is_maze = is_enclosed(halved) and not sheet.filled.all()
    return is_maze and np.array_equal(halved, walls[:, 1::2]) and not rows_doubled


def _narrowed(sheet: Sheet, legend: SymbolLegend, size: float) -> Sheet:
    """Read each run of `size` characters as one cell."""
    width = int(size)
    if width != size or width > sheet.cells.shape[1]:
        raise MazeError(
            f"in text, {option('cell_size')} is the characters in a cell: "
            f"a whole number up to {sheet.cells.shape[1]}, not {size:g}"
        )
    narrow = sheet.part(cols=slice(None, None, width))
    cells = np.where(narrow.filled, narrow.cells, SPACE)
    for offset in range(1, width):
        other = sheet.part(cols=slice(offset, None, width))
        merged = cells[:, : other.cells.shape[1]]
        np.copyto(
            merged,
            other.cells,
            where=other.mask(legend.markers) | (other.filled & (merged == SPACE)),
        )
    return replace(narrow, cells=cells)
