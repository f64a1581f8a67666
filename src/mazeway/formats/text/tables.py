"""Rows of separated values: CSV, TSV and the like, with or without a spreadsheet's labels."""

import csv
import re
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats.document import refusing_damage
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import read_blocks, read_costs
from mazeway.formats.text.lines import Line
from mazeway.formats.text.sheet import TABLE_PLACE, Sheet

_VALUE = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan|true|false|'.'|\".\"|.", re.I)
_PIPED = re.compile(r"\|?( ?[0-9#.A-Z] ?\|)+( ?[0-9#.A-Z])?")


def separator_of(lines: list[Line], options: Options) -> str:
    """What separates the cells; nothing if each character is a cell."""
    rows = [row for _, text in lines if (row := text.strip(" "))]
    samples = [rows[index] for index in (0, len(rows) // 2, -1)] if rows else [""]
    legend = options.wall_chars + options.free_chars
    for separator in "\t;,":
        named = separator in legend and len(legend) <= 2
        # A leading or trailing tab may be mere layout.
        if not named and sum(separator in row.strip() for row in samples) > 1:
            return separator
    if "|" not in legend and all(_PIPED.fullmatch(row) for row in samples):
        return "|" if re.search("[0-9#.]", samples[0]) else ""
    values = [row.split() for row in samples]
    if len(values[0]) < 2 or not all(_VALUE.fullmatch(value) for value in values[0][:50]):
        return ""
    marks = set("".join(samples)) - {" "}
    if (
        len(marks) == 1
        and any(len(value) > 2 for row in values for value in row)
        and not options.as_costs
    ):
        return ""  # Walls drawn in one digit, with spaces for the floor.
    even = len(values[0]) == len(values[1]) == len(values[2])
    has_numbers = any(re.search(r"\d|true|false|['\"]", row, re.I) for row in samples)
    return " " if has_numbers and (even or any("0" in row for row in values)) else ""


def read_table(lines: list[Line], separator: str, options: Options) -> Reading:
    lines = [(number, text) for number, text in lines if text.strip(" ")]
    if options.as_costs:
        with suppress(ValueError):  # Anything but bare numbers needs the legend.
            texts = [text.rstrip(" ,;") or separator for _, text in lines]
            numbers = np.loadtxt(
                texts, delimiter=separator.strip(" ") or None, comments=None, ndmin=2
            )
            if reading := read_costs(numbers, options):
                return reading
    sheet, notes = _sheet(lines, separator, options)
    reading = read_blocks(sheet, options)
    reading.notes[:0] = notes
    return reading


def _sheet(lines: list[Line], separator: str, options: Options) -> tuple[Sheet, list[str]]:
    if lines[0][1].lower().startswith("sep="):
        del lines[0]
    if packed := _packed(lines, separator):
        return replace(Sheet.of_characters(packed), place_format=TABLE_PLACE), []
    texts = [text.strip(" ") for _, text in lines]
    if separator == " ":
        rows = [text.split() for text in texts]
    else:
        if separator != ",":  # Where commas do not separate, they are decimal marks.
            texts = [text.replace(",", ".") for text in texts]
        with refusing_damage("table"):
            rows = list(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
        if len(rows) != len(lines):
            raise MazeError("a quoted value runs over the end of its line; close its quotes")
    numbers = [number for number, _ in lines]
    notes = []
    if len(rows) > 1 and _is_labels(rows[0], options):
        notes.append(f"line {numbers.pop(0)} labels the columns")
        labels = rows.pop(0)
        has_corner = not labels[0].strip() or len(labels) + 1 == len(rows[0])
        if has_corner and _counts([row[0] for row in rows]):
            notes.append("the first column labels the rows")
            rows = [row[1:] for row in rows]
    return replace(Sheet.of_fields(numbers, rows), place_format=TABLE_PLACE), notes


def _packed(lines: list[Line], separator: str) -> list[Line] | None:
    """The rows without their separators, if every value is a single character."""
    if len(lines) < 50:  # A small table is not worth the shortcut, and may have labels.
        return None
    packed = []
    for number, text in lines:
        stride = 3 if text[1:3] == separator + " " else 2
        cells = text[::stride]
        between = (text[1::stride], text[2::3] if stride == 3 else "")
        if separator in cells or between != (separator * len(between[0]), " " * len(between[1])):
            return None
        packed.append((number, cells))
    return None if _is_labels(list(packed[0][1]), Options()) else packed


def _is_labels(row: list[str], options: Options) -> bool:
    """Whether a first row reads 0 1 2 3 4, A B C or x1 x2, as exported tables begin."""
    labels = [label for field in row if (label := field.strip())]
    if len(labels) > 2 and "".join(labels[:26]).upper() == ascii_uppercase[: len(labels)]:
        return True
    if len(labels) > 1 and all(re.fullmatch(r"[A-Za-z_]+ ?\d+", label) for label in labels):
        return True
    # Up to 3, counting numbers could be codes; as costs, any could be a row.
    unmistakable = not row[0].strip() or (len(labels) > 4 and not options.as_costs)
    return len(labels) > 1 and unmistakable and _counts(labels)


def _counts(labels: list[str]) -> bool:
    first = 0 if labels[0].strip() == "0" else 1
    return all(label.strip() == str(number) for number, label in enumerate(labels, first))
