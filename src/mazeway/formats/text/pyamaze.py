"""pyamaze's CSV: under the labels cell, E, W, N and S, a line for each cell, where 1 is open."""

import csv
import re

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats import cell_walls
from mazeway.formats.document import refusing_damage
from mazeway.formats.lines import Line
from mazeway.formats.reading import Options, Reading
from mazeway.formats.symbols.sheet import normal_symbol
from mazeway.formats.text.body import BLANKS

_HEAD = 2000  # The characters within which the labels stand.


def is_pyamaze(text: str) -> bool:
    head = text[:_HEAD]
    return "cell" in head.lower() and any(map(_are_labels, head.split("\n")))


def read_pyamaze(lines: list[Line], options: Options) -> Reading:
    top = next((index for index, (_, text) in enumerate(lines) if _are_labels(text)), 0)
    (label_line, labels), *lines = [line for line in lines[top:] if line[1].strip(BLANKS)]
    separator = max(",;\t", key=labels.count)
    with refusing_damage("table"):
        rows = list(csv.reader((text for _, text in lines), delimiter=separator))
    columns = {label: column for column, label in enumerate(_labels(labels))}
    table = np.zeros((len(rows), 6), np.int64)
    for index, row in enumerate(rows or [[]]):
        try:
            flags = [("0", "1").index(normal_symbol(row[columns[side]])) for side in "nesw"]
            table[index] = [*map(int, re.findall(r"\d{1,9}", row[columns["cell"]])), *flags]
        except (LookupError, ValueError):
            raise MazeError(
                f"line {lines[index][0] if rows else label_line + 1} is not a cell with "
                'a 0 or 1 under each of E, W, N and S; write one as "(1, 1)",1,0,0,1'
            ) from None
    order = cell_walls.arranged(table[:, :2])
    sides = {side: table[order, column] != 0 for column, side in enumerate("NESW", 2)}
    reading = cell_walls.read_flags(sides, False, options)
    reading.start, reading.goals = (len(order) - 1, order.shape[1] - 1), [(0, 0)]
    reading.start_sign, reading.goal_sign = "the bottom right, as in pyamaze", "the top left"
    return reading


def _labels(text: str) -> list[str]:
    return [re.sub(r"\W", "", label) for label in re.split("[,;\t]", text[:200].lower())]


def _are_labels(text: str) -> bool:
    labels = set(_labels(text))
    return "cell" in labels and len(labels & set("nesw")) > 2
