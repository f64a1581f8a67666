"""Mazes as text: finds the maze's body, reads its rows, and applies what its header says."""

from dataclasses import replace

from mazeway.formats.document import Document
from mazeway.formats.endpoints import settle_endpoints
from mazeway.formats.lines import cleaned, split_lines
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import choose_body
from mazeway.formats.text.body import find_bodies
from mazeway.formats.text.header import Header
from mazeway.formats.text.literals import is_literal, read_literal
from mazeway.formats.text.pyamaze import is_pyamaze, read_pyamaze
from mazeway.formats.text.rows import read_rows


def read(document: Document, options: Options) -> Reading:
    text = cleaned(document.text)
    if is_pyamaze(text):
        return read_pyamaze(split_lines(text), options)
    if is_literal(text, options.named_characters):
        return read_literal(text, options)
    body, levels = choose_body(find_bodies(split_lines(text), options.named_characters), options)
    header = Header(body.above, body.below)
    options = replace(options, layer="", levels=None)
    options, notes = header.with_legend(options, (row for _, row in body.rows))
    reading = read_rows(body.rows, options)
    if levels:
        reading.in_levels(levels)
    written = header.endpoints(*header.check_size(reading))
    reading.notes[:0] = header.notes() + notes
    if order := header.order():
        reading.rules["order"] = order
    return settle_endpoints(reading, written)
