"""Mazes as text: finds the maze's body, tells its dialect, and applies what its header says."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats import cell_walls
from mazeway.formats.borders import is_enclosed
from mazeway.formats.choices import choose
from mazeway.formats.document import Document, blaming, refusing_damage
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import read_blocks
from mazeway.formats.text.body import Body, blocks_of, find_bodies
from mazeway.formats.text.box import is_box, read_box
from mazeway.formats.text.endpoints import settle_endpoints
from mazeway.formats.text.header import Header
from mazeway.formats.text.lines import Line, cleaned, split_lines, without_tabs
from mazeway.formats.text.literals import Values, as_list, is_literal, parse_literal
from mazeway.formats.text.records import read_pyamaze, read_records
from mazeway.formats.text.sheet import Sheet
from mazeway.formats.text.tables import read_table, read_values, separator_of
from mazeway.formats.text.trees import find_maze, is_nested, written_beside
from mazeway.formats.text.wall_art import is_wall_art, read_wall_art

_HEAD = 20_000  # Characters. A literal may have millions of lines, and is never split into them.


def read(document: Document, options: Options) -> Reading:
    text = cleaned(document.text)
    head = split_lines(text[:_HEAD])
    bodies = find_bodies(head, options.named_characters)
    if "cell" in text[:_HEAD].lower() and (reading := read_pyamaze(split_lines(text), options)):
        return reading
    rows = [row for body in bodies for row in body.rows]
    if is_literal(text[:_HEAD], rows, options.named_characters):
        return _read_literal(text, options)
    if len(text) > _HEAD:
        bodies = find_bodies(split_lines(text), options.named_characters)
    return _read_bodies(bodies, options)


def _read_bodies(bodies: list[Body], options: Options) -> Reading:
    """Blocks of rows may be the levels of one maze, separate mazes, or one maze with a gap."""
    blocks = [block for body in bodies for block in blocks_of(body.rows)]
    first, whole = bodies[0], Body([row for body in bodies for row in body.rows])
    whole.above, whole.below = first.above, bodies[-1].below
    if blocks and options.levels is None and len(bodies) == 1:
        is_stated = Header(first.above, []).states_levels(len(blocks), len(blocks[0]))
        options = replace(options, levels=True) if is_stated else options
    if options.levels and not options.layer:
        return _read_body(whole, options, _even_levels(blocks))
    if len(bodies) == 1 and (options.levels is not None or not _look_separate(whole.rows, blocks)):
        choose("mazes", [""], options.layer)
        return _read_body(whole, options)
    if len(bodies) == 1:
        bodies = [Body(block, first.above, first.below) for block in blocks]
    offers: dict[str, dict[str, Any]] = {}
    if len(set(map(len, blocks))) == 1:
        offers["if they are levels of one maze"] = {"levels": True}
    if first is not bodies[0]:
        offers["if the empty lines mean nothing"] = {"levels": False}
    kinds = f"blocks of rows, the second from line {blocks_of(bodies[1].rows)[0][0][0]}"
    body = bodies[choose(kinds, [""] * len(bodies), options.layer, offers)]
    return _read_bodies([body], replace(options, layer=""))


def _look_separate(rows: list[Line], blocks: list[list[Line]]) -> bool:
    """Whether empty lines part whole mazes, and are not stray or rows of spaces."""
    if len(blocks) < 2 or min(map(len, blocks)) < 2:
        return False
    last_number, last_row = blocks[0][-1]
    gap = rows[last_number + 1 - rows[0][0]][1]
    if gap.strip(" ") or len(gap) >= len(last_row):  # It may be a row of blank cells.
        return False
    if is_wall_art(blocks[0]):  # Here an empty line may be a corridor that is open at both ends.
        return all(_is_framed_art(block) for block in blocks)
    return _are_alike(blocks) or all(map(_is_framed, blocks))


def _are_alike(blocks: list[list[Line]]) -> bool:
    return len({(len(block), len(text.rstrip())) for block in blocks for _, text in block}) == 1


def _is_framed_art(block: list[Line]) -> bool:
    """Whether both its first and its last line are wall, but for one opening."""
    edges = [text.strip() for _, text in (block[0], block[-1])]
    return len(block) > 3 and all(len(edge.split()) <= 2 and len(edge) > 9 for edge in edges)


def _is_framed(block: list[Line]) -> bool:
    """Whether the symbol at a block's corner runs all round it."""
    sheet = Sheet.of_characters(block).without_blanks()
    return is_enclosed(sheet.cells == sheet.cells[0, 0]) and sheet.cells[0, 0] not in (
        ord("."),
        ord("0"),
    )


def _even_levels(blocks: list[list[Line]]) -> list[list[Line]]:
    for above, block in pairwise(blocks):
        if len(block) != len(above):
            raise MazeError(
                f"the level from line {block[0][0]} has {len(block)} rows, but the one before has "
                f"{len(above)}; make them equal, with an empty line between levels"
            )
    return blocks


def _read_body(body: Body, options: Options, levels: list[list[Line]] | None = None) -> Reading:
    header = Header(body.above, body.below)
    rows = [row for level in levels for row in level] if levels else body.rows
    options, notes = header.with_legend(
        replace(options, layer="", levels=None), (t for _, t in rows)
    )
    reading = _read_rows(rows, options)
    if levels:
        reading.in_levels(len(levels))
    written = header.endpoints(*header.check_size(reading))
    reading.notes[:0] = header.notes() + notes
    if order := header.order():
        reading.rules["order"] = order
    return settle_endpoints(reading, written)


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


def _read_literal(text: str, options: Options) -> Reading:
    found = find_maze(parse_literal(text), options)
    comments = Header(split_lines(text[:_HEAD]), split_lines(text[_HEAD:][-_HEAD:]))
    texts = (row.text if isinstance(row, Values) else str(row) for row in found.rows)
    options, notes = comments.with_legend(replace(options, layer=""), texts)
    with refusing_damage("array"):
        reading = _read_items(found.rows, options)
    reading.notes[:0] = notes
    return settle_endpoints(reading, written_beside(found) or comments.endpoints([], False))


def _read_items(rows: list[Any], options: Options) -> Reading:
    """The rows of a literal: strings, values, records, or lists of any of these."""
    if options.levels:
        levels = rows if is_nested(rows) else [rows]
        if len(set(map(len, levels))) > 1:
            raise MazeError("its levels have different numbers of rows; make them equal")
        stacked = [row for level in levels for row in level]
        return _read_items(stacked, replace(options, levels=None)).in_levels(len(levels))
    if is_nested(rows):
        flags = np.array([[as_list(cell) for cell in row] for row in rows], bool)
        return cell_walls.read_lists(flags, options)
    if isinstance(rows[0], str):
        with blaming("with each string as a line"):
            return _read_rows(list(enumerate(rows, 1)), options)
    if all(isinstance(row, Values) for row in rows):
        return read_values([row.as_line() for row in rows], ",", options)
    if isinstance(rows[0], dict) or isinstance(as_list(rows[0])[0], dict):
        return read_records(rows, options)
    numbers = list(range(1, len(rows) + 1))
    return read_blocks(Sheet.of_fields(numbers, list(map(as_list, rows))).as_table("row"), options)
