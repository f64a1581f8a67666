"""Rows of separated values: CSV, TSV and the like, with or without a spreadsheet's labels."""

import csv
import re
from string import ascii_uppercase

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats.document import quoted, refusing_damage
from mazeway.formats.lines import Line
from mazeway.formats.reading import Options, Reading
from mazeway.formats.symbols import read_costs, read_sheet
from mazeway.formats.symbols.sheet import Sheet

_VALUE = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan|true|false|'.'|\".\"|.", re.I)
_MARKED = r"(?<![\d,.])\d++(?:[,.]\d++)++"
_PIPED = re.compile(r"\|?( ?[0-9#.A-Z] ?\|)+( ?[0-9#.A-Z])?")


def separator_of(lines: list[Line], options: Options) -> str:
    """What separates the cells; nothing if each character is a cell."""
    rows = [text for _, text in lines if text.strip(" ")]
    samples = [rows[index].strip(" ") for index in (0, len(rows) // 2, -1)] if rows else [""]
    legend = options.named_characters
    for separator in "\t;,":
        named = separator in legend and len(legend) <= 2
        # A leading or trailing tab may be mere layout.
        inner = sum(
            separator in row.strip() or f"{separator} {separator}" in row for row in samples
        )
        is_even = len({row.count(separator) for row in samples}) == 1 and len(rows) > 2
        if not named and inner + is_even > 1:
            return separator
    if "|" not in legend and all(_PIPED.fullmatch(row) for row in samples):
        return "|" if re.search("[0-9#.]", samples[0]) else ""
    values = [row.split() for row in samples]
    if len(values[0]) < 2 or not all(_VALUE.fullmatch(value) for value in values[0][:50]):
        return ""
    even = len(values[0]) == len(values[1]) == len(values[2])
    is_one_symbol = len(set("".join(samples)) - {" "}) == 1
    has_runs = any(len(value) > 2 for row in values for value in row)
    has_gaps = not even and len(set(map(len, samples))) == 1 and all(len(v) == 1 for v in values[1])
    if not options.as_costs and ((is_one_symbol and has_runs) or has_gaps):
        return ""  # Walls drawn in a digit, with spaces for the floor.
    has_numbers = any(re.search(r"\d|true|false|['\"]", row, re.I) for row in samples)
    return " " if has_numbers and (even or any("0" in row for row in values)) else ""


def read_table(lines: list[Line], separator: str, options: Options) -> Reading:
    lines = [(number, text) for number, text in lines if text.strip(" ")]
    if lines[0][1].lower().startswith("sep=") and len(lines) > 1:
        del lines[0]
    lines = _with_plain_numbers(lines, separator)
    lines, notes = _without_labels(lines, separator, options)
    reading = read_values(lines, separator, options)
    reading.notes[:0] = notes
    return reading


def read_values(lines: list[Line], separator: str, options: Options) -> Reading:
    """A table that holds nothing but its cells."""
    reading = _read_bare_costs(lines, separator, options)
    return reading or read_sheet(_sheet(lines, separator), options)


def _read_bare_costs(lines: list[Line], separator: str, options: Options) -> Reading | None:
    texts = [text.rstrip(" ,;") for _, text in lines] if options.as_costs else []
    if not texts or not all(map(str.strip, texts)):  # NumPy would skip a row with no values.
        return None
    try:
        numbers = np.loadtxt(texts, delimiter=separator.strip(" ") or None, comments=None, ndmin=2)
    except ValueError:  # Anything but bare numbers needs the legend.
        return None
    return read_costs(numbers, options)


def _sheet(lines: list[Line], separator: str) -> Sheet:
    if packed := _packed(lines, separator):
        return Sheet.of_characters(packed).as_table()
    return Sheet.of_fields([number for number, _ in lines], _fields(lines, separator))


def _fields(lines: list[Line], separator: str) -> list[list[str]]:
    texts = [text.strip(" ") for _, text in lines]
    if separator == " ":
        return [text.split() for text in texts]
    with refusing_damage("table"):
        rows = list(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
    if len(rows) != len(lines):
        raise MazeError("a quoted value runs over the end of its line; close its quotes")
    return rows


def _packed(lines: list[Line], separator: str) -> list[Line] | None:
    """The rows without their separators, if every value is a single character."""
    if len(lines) < 50:  # A small table is not worth the shortcut.
        return None
    packed = []
    for number, text in lines:
        stride = 3 if text[1:3] == separator + " " else 2
        cells = text[::stride]
        between = (text[1::stride], text[2::3] if stride == 3 else "")
        if separator in cells or between != (separator * len(between[0]), " " * len(between[1])):
            return None
        packed.append((number, cells))
    return packed


def _with_plain_numbers(lines: list[Line], separator: str) -> list[Line]:
    """The lines with decimal points and no marks between thousands, however they were written."""
    is_comma_table = separator == ","
    marks = '"' if is_comma_table else ",." if separator == ";" else ","
    if not any(mark in text for _, text in lines for mark in marks):
        return lines
    # Where commas separate the values, a number with one inside is quoted.
    number = re.compile(rf'(?<=")(?:{_MARKED})(?=")' if is_comma_table else _MARKED)
    found = {each: line for line, text in reversed(lines) for each in number.findall(text)}
    points = {_decimal_mark(each) for each in found} - {""}
    if not points and (not is_comma_table or found):
        has_whole = any(re.search(r"(^|;)\d+(;|$)", text) for _, text in lines)
        for each in sorted(found, key=found.__getitem__):
            if "," in each or (separator == ";" and has_whole):
                raise MazeError(
                    f"{quoted(each)} on line {found[each]} could be {re.sub('[,.]', '', each)} or "
                    f"{each.replace(',', '.')}; save the table with no mark between thousands, "
                    "or with another number of decimals"
                )
        return lines

    def plain(match: re.Match[str]) -> str:
        point = _decimal_mark(match[0]) or min(points)
        return match[0].replace("." if point == "," else ",", "").replace(",", ".")

    return [(line, number.sub(plain, text)) for line, text in lines]


def _decimal_mark(number: str) -> str:
    """The decimal mark that a number shows to be in use; none for 1,200 or 1.200."""
    marks = re.findall("[,.]", number)
    if len(set(marks)) == 1 and re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", number):
        return "" if len(marks) == 1 else "," if marks[0] == "." else "."
    return str(marks[-1])


def _without_labels(
    lines: list[Line], separator: str, options: Options
) -> tuple[list[Line], list[str]]:
    """Without the row and the column of labels that exported tables begin with."""
    if len(lines) < 2:
        return lines, []
    labels, first_row = _fields(lines[:2], separator)
    if not _is_labels(labels, lines[1:], options):
        return lines, []
    notes = [f"line {lines[0][0]} labels the columns"]
    has_corner = not labels[0].strip() or len(labels) + 1 == len(first_row)
    split = [(number, *text.lstrip(" ").partition(separator)) for number, text in lines[1:]]
    if has_corner and _counts([label.strip('" ') for _, label, _, _ in split]):
        rows = [(number, rest.lstrip(" ")) for number, _, _, rest in split]
        return rows, [*notes, "the first column labels the rows"]
    return lines[1:], notes


def _is_labels(row: list[str], below: list[Line], options: Options) -> bool:
    """Whether a first row reads 0 1 2 3, A B C or x1 x2."""
    labels = [label for field in row if (label := field.strip())]
    if len(labels) < 2:
        return False
    if len(labels) > 2 and "".join(labels[:26]).upper() == ascii_uppercase[: len(labels)]:
        return True
    if all(re.fullmatch(r"[A-Za-z_]+ ?\d+", label) for label in labels):
        return True
    if not _counts(labels):
        return False
    if not row[0].strip():
        return True
    if options.as_costs or options.wall_bits or options.exit_bits:
        return labels[0] == "0" and len(labels) > 2  # From 1, they could be a row.
    if labels[0] == "0" and len(labels) in (3, 4):
        # As codes, this row would hold the start, 2. That takes a goal and no other start.
        rest = "".join(text for _, text in below)
        return "2" in rest or "3" not in rest
    return len(labels) > 4


def _counts(labels: list[str]) -> bool:
    first = 0 if labels[0].strip() == "0" else 1
    return all(label.strip() == str(number) for number, label in enumerate(labels, first))
