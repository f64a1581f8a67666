"""Mazes in which each symbol is a cell, and a wall fills a cell."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps, end_at_openings, is_enclosed
from mazeway.formats.reading import Mask, Options, Reading, option
from mazeway.formats.text.legend import Legend, choose_legend, cost_table, listed, mark_endpoints
from mazeway.formats.text.sheet import BEYOND, SPACE, TABLE_PLACE, Sheet


def read_blocks(sheet: Sheet, options: Options) -> Reading:
    legend = choose_legend(sheet, options)
    notes: list[str] = []
    sheet = _without_layout(sheet, legend, options, notes)
    if not (legend.walls or options.wall_chars or options.free_chars):
        _refuse_two_floors(sheet, legend)
    if options.cell_size is not None:
        sheet = _narrowed(sheet, legend, options.cell_size)
    elif _is_doubled(sheet, legend):
        sheet = _narrowed(sheet, legend, 2)
        notes.append("two characters a cell")
    reading = read_cells(sheet, legend)
    reading.notes[:0] = notes
    _refuse_several_mazes(sheet, reading.walls)
    gaps = border_gaps(reading.walls)
    if legend.walls != {"1"} or not sheet.filled.all():
        end_at_openings(reading, gaps)
    elif not options.wall_chars and not options.free_chars:
        # Here a border of ones may as well be open ground, so its gaps are only suggested.
        reading.wall_hint = "1 was read as a wall; if 1 means open, use --wall-chars 0"
        if len(gaps) == 2:
            ends = "--start {},{} --goal {},{}".format(*gaps[0], *gaps[1])
            reading.wall_hint += f"; to run between the border's two openings, use {ends}"
    return reading


def read_costs(numbers: NDArray[Any], options: Options) -> Reading | None:
    """A shortcut past the legend, for costs that are all plainly costs."""
    if options != Options(as_costs=True) or not (numbers > 0).all():
        return None
    return Reading(np.isinf(numbers), costs=numbers.astype(float), notes=["numbers are costs"])


def read_cells(sheet: Sheet, legend: Legend) -> Reading:
    """Read a sheet that has one symbol for each cell."""
    reading = Reading(sheet.mask(legend.walls))
    reading.notes.append(f"walls are {listed(legend.walls)}" if legend.walls else "no walls")
    if legend.costs:
        reading.costs = cost_table(sheet, legend)
        reading.notes.append("numbers are costs")
    mark_endpoints(reading, sheet, legend)
    return reading


def _refuse_two_floors(sheet: Sheet, legend: Legend) -> None:
    """Spaces and one other floor, with no wall at all, are more likely a maze drawn in that."""
    if legend.floors and not legend.costs and not sheet.filled.all():
        raise MazeError(
            f"it has only spaces and {listed(legend.floors)}, and either could be the wall; "
            f"name the wall in {option('wall_chars')}, or both in {option('free_chars')}"
        )


def _refuse_several_mazes(sheet: Sheet, walls: Mask) -> None:
    breaks = np.flatnonzero(np.diff(sheet.lines) > 1) + 1
    if len(breaks) and all(map(is_enclosed, np.split(walls, breaks))):
        raise MazeError(
            f"a second maze begins on line {sheet.lines[breaks[0]]}; keep one maze in a file, "
            "or remove the empty line if the two are one"
        )


def _without_layout(sheet: Sheet, legend: Legend, options: Options, notes: list[str]) -> Sheet:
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
    elif is_enclosed(spaced.mask(legend.walls | legend.starts | legend.goals)):
        tight = spaced
    elif not is_enclosed(tight.mask(legend.walls | legend.starts | legend.goals)):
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


def _as_rectangle(sheet: Sheet, legend: Legend) -> Sheet:
    """Where floor has a symbol of its own, blanks at the ends of a row are not cells."""
    filled = sheet.filled
    if filled.all():
        return sheet
    is_table, counts = sheet.place_format == TABLE_PLACE, filled.sum(axis=1)
    spans = filled.shape[1] - filled.argmax(axis=1) - filled[:, ::-1].argmax(axis=1)
    if not is_table and legend.walls != {"1"} and (spans > counts).any():
        return sheet  # Spaces within the rows: a second kind of floor.
    lengths = filled.shape[1] - filled[:, ::-1].argmax(axis=1) if is_table else counts
    usual = int(np.bincount(lengths)[lengths].argmax())
    for row in np.flatnonzero(lengths != lengths[usual])[:1]:
        raise MazeError(
            f"line {sheet.lines[row]} has {lengths[row]} cells, but line {sheet.lines[usual]} has "
            f"{lengths[usual]}; make every row the same length"
        )
    if is_table:
        raise MazeError(
            f"there is no value at {sheet.first(~filled)[1]}; "
            f"fill it in, or put a space in {option('free_chars')} to read blanks as open"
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


def _is_doubled(sheet: Sheet, legend: Legend) -> bool:
    """Whether a generator drew each cell twice, to make it look square."""
    rows, cols = sheet.cells.shape
    if legend.floors or cols % 2 or rows < 5 or cols < 10:
        return False
    walls = sheet.mask(legend.walls)
    rows_doubled = rows % 2 == 0 and np.array_equal(walls[::2], walls[1::2])
    halved = walls[:, ::2]
    is_maze = is_enclosed(halved) and not sheet.filled.all()
    return is_maze and np.array_equal(halved, walls[:, 1::2]) and not rows_doubled


def _narrowed(sheet: Sheet, legend: Legend, size: float) -> Sheet:
    """Read each run of `size` characters as one cell."""
    width = int(size)
    if width != size or width > sheet.cells.shape[1]:
        raise MazeError(
            f"in text, {option('cell_size')} is the characters in a cell: "
            f"a whole number up to {sheet.cells.shape[1]}, not {size:g}"
        )
    narrow = sheet.part(cols=slice(None, None, width))
    cells = np.where(narrow.filled, narrow.cells, SPACE)
    markers = legend.starts | legend.goals
    for offset in range(1, width):
        other = sheet.part(cols=slice(offset, None, width))
        merged = cells[:, : other.cells.shape[1]]
        np.copyto(
            merged, other.cells, where=other.mask(markers) | (other.filled & (merged == SPACE))
        )
    return replace(narrow, cells=cells)
