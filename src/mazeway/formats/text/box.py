"""Cells inside a frame: mazeway's own text box, or any block maze with a line drawn round it."""

import re
from dataclasses import replace

from mazeway.errors import MazeError
from mazeway.formats.lines import Line
from mazeway.formats.reading import LEGEND_OPTIONS, Options, Reading
from mazeway.formats.symbols import read_cells
from mazeway.formats.symbols.habits import WALLS
from mazeway.formats.symbols.legend import choose_legend
from mazeway.formats.symbols.sheet import Sheet

_OWN_RULE = re.compile("─{3,}|-{3,}")
_CORNERED_RULE = re.compile("[+┌└╔╚╭╰][-─═]+[+┐┘╗╝╮╯]")
_RULES_SIDE_BY_SIDE = re.compile("([─-]{3,}) +\\1( +\\1)*")
_UPRIGHTS = "│|║"


def is_box(lines: list[Line]) -> bool:
    filled = (row for _, text in lines if (row := text.strip()))
    top, first = next(filled, ""), next(filled, "")
    if not first.startswith(tuple(_UPRIGHTS)):
        return False
    if _RULES_SIDE_BY_SIDE.fullmatch(top):
        return first.startswith(("│ ", "| "), len(top.split()[0]) - 1)
    rows = [top, first, *filled]
    inside = "".join(row[1:-1] for row in rows[1:-1])
    if any(mark in inside for mark in _UPRIGHTS + "-─═_"):
        return False
    if _OWN_RULE.fullmatch(rows[0]):
        return True
    # With corners, and posts down the side or nothing inside but markers, it is wall art.
    if any(row[0] == "+" for row in rows[1:-1]):
        return False
    has_cells = any(symbol in inside for symbol in [*WALLS, ".", "0", "1"])
    return has_cells and _CORNERED_RULE.fullmatch(rows[0]) is not None


def read_box(lines: list[Line], options: Options) -> Reading:
    options.allow("a text box", *LEGEND_OPTIONS, "as_costs")
    rows = [(number, row) for number, text in lines if (row := text.strip())]
    (top_number, top), *middle, (bottom_number, bottom) = rows
    if _RULES_SIDE_BY_SIDE.fullmatch(top):
        raise MazeError(
            f"line {top_number} begins boxes that stand side by side, which cannot be read back; "
            "save the grid as .txt or .npz instead"
        )
    if not middle or not (_OWN_RULE.fullmatch(bottom) or _CORNERED_RULE.fullmatch(bottom)):
        raise MazeError(f"the box has no bottom after line {bottom_number}; is it cut short?")
    for number, row in middle:
        if len(row) != len(top) or row[0] not in _UPRIGHTS or row[-1] not in _UPRIGHTS:
            raise MazeError(
                f"line {number} does not fit the box that begins on line {top_number}; "
                f"each row needs {len(top) - 2} characters between its two uprights"
            )
    sheet = Sheet.of_characters(middle).part(cols=slice(1, -1))
    spaced = not sheet.filled[:, 1::2].any()
    if spaced:
        sheet = sheet.part(cols=slice(None, None, 2))
    elif not sheet.filled[::2, 1::2].any() and not sheet.filled[1::2, ::2].any() and middle[1:]:
        raise MazeError("a box of hexagonal cells cannot be read back; write the rows unshifted")
    if "+" not in options.wall_chars:
        options = replace(options, free_chars=options.free_chars + "+")
    reading = read_cells(sheet, choose_legend(sheet, options))
    reading.notes.insert(0, "a text box")
    return reading
