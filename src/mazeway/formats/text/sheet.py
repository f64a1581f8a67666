"""A rectangle of symbols, each of which remembers its place in the file."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Mask, option
from mazeway.formats.text.lines import Line
from mazeway.grid import check_shape

BEYOND, SPACE = 0, ord(" ")
"""The codes of a cell past the end of a short line, and of a blank one."""
TABLE_PLACE = "line {}, value {}"
_FIRST_WORD = 0x110000


@dataclass(frozen=True, eq=False)
class Sheet:
    """A symbol is a character, coded as itself, or a word such as "2.5", coded in `words`."""

    cells: NDArray[Any]
    lines: NDArray[np.int64]
    columns: NDArray[np.int64]
    words: dict[str, int] = field(default_factory=dict)
    place_format: str = "line {}, column {}"

    @classmethod
    def of_characters(cls, lines: list[Line]) -> "Sheet":
        width = _checked_width([len(text) for _, text in lines])
        joined = "".join([text.ljust(width, chr(BEYOND)) for _, text in lines])
        cells: NDArray[Any]
        if joined.isascii():
            cells = np.frombuffer(joined.encode(), np.uint8)
        else:
            cells = np.frombuffer(joined.encode("utf-32-le", "replace"), "<u4")
        numbers = np.array([number for number, _ in lines])
        return cls(cells.reshape(-1, width), numbers, np.arange(1, width + 1))

    @classmethod
    def of_fields(cls, numbers: list[int], rows: Sequence[Sequence[str]]) -> "Sheet":
        width = _checked_width([len(row) for row in rows])
        cells = np.full((len(rows), width), BEYOND, np.uint32)
        codes = _Codes()
        for cells_row, row in zip(cells, rows, strict=True):
            cells_row[: len(row)] = list(map(codes.__getitem__, row))
        return cls(cells, np.array(numbers), np.arange(1, width + 1), codes.words)

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> "Sheet":
        codes = _Codes()
        if array.dtype.kind in "biu" and array.min() >= 0 and array.max() <= 9:
            cells = array.astype(np.uint8) + np.uint8(ord("0"))
        else:
            values, inverse = np.unique(array, return_inverse=True)
            table = np.array([codes[str(value)] for value in values.tolist()], np.uint32)
            cells = table[inverse].reshape(array.shape)
        rows, cols = array.shape
        return cls(cells, np.arange(rows), np.arange(cols), codes.words, "cell ({}, {})")

    def part(self, rows: slice | Mask = slice(None), cols: slice = slice(None)) -> "Sheet":
        cells = self.cells[rows, cols]
        return replace(self, cells=cells, lines=self.lines[rows], columns=self.columns[cols])

    def place(self, row: int, col: int) -> str:
        return self.place_format.format(self.lines[row], self.columns[col])

    @cached_property
    def filled(self) -> Mask:
        filled: Mask = (self.cells != SPACE) & (self.cells != BEYOND)
        return filled

    def symbols(self) -> set[str]:
        """Every symbol present."""
        seen = np.zeros(int(self.cells.max()) + 1, bool)
        seen[self.cells] = True
        seen[BEYOND] = False
        words = list(self.words)
        return {
            chr(code) if code < _FIRST_WORD else words[code - _FIRST_WORD]
            for code in np.flatnonzero(seen).tolist()
        }

    def code(self, symbol: str) -> int:
        return ord(symbol) if len(symbol) == 1 else self.words[symbol]

    def mask(self, symbols: Iterable[str]) -> Mask:
        """Where any of these symbols stands. A short line counts as ending in spaces."""
        codes = {self.code(symbol) for symbol in symbols}
        codes |= {BEYOND} if SPACE in codes else set()
        if len(codes) > 8:
            return np.isin(self.cells, list(codes))
        mask = np.zeros(self.cells.shape, bool)
        for code in codes:
            mask |= self.cells == code
        return mask

    def first(self, where: Mask) -> tuple[str, str]:
        """The first symbol in a mask, quoted, and its place."""
        row, col = divmod(int(where.argmax()), where.shape[1])
        code = int(self.cells[row, col]) or SPACE
        symbol = chr(code) if code < _FIRST_WORD else list(self.words)[code - _FIRST_WORD]
        return quoted(symbol), self.place(row, col)

    def refuse_unknown(self, unknown: Collection[str], other_way_out: str = "") -> None:
        if unknown:
            symbol, place = self.first(self.mask(unknown))
            raise MazeError(
                f"unknown symbol {symbol} at {place}; name it in {option('wall_chars')} "
                f"or {option('free_chars')}{other_way_out}"
            )


def normal_symbol(text: str) -> str:
    """One spelling for each value, so that 1, 1.0, "1" and true are the same symbol."""
    symbol = text.strip()
    if symbol.isdecimal() and len(symbol) == 1:
        return str(int(symbol))  # A digit in any script.
    if len(symbol) > 1 and symbol[0] == symbol[-1] and symbol[0] in "'\"":
        symbol = symbol[1:-1].strip()
    if len(symbol) <= 1:
        return symbol or " "
    symbol = {"true": "1", "false": "0"}.get(symbol.lower(), symbol)
    try:
        return repr(float(symbol) + 0).removesuffix(".0")
    except ValueError:
        return symbol


class _Codes(dict[str, int]):
    """The code of each field, worked out when it is first seen."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def __missing__(self, text: str) -> int:
        symbol = normal_symbol(text)
        if len(symbol) == 1:
            self[text] = ord(symbol)
        else:
            self[text] = self.words.setdefault(symbol, _FIRST_WORD + len(self.words))
        return self[text]


def _checked_width(lengths: list[int]) -> int:
    width = max(lengths, default=0)
    if width == 0:
        raise MazeError("it is empty; a maze needs at least one row of cells")
    # Padding many short rows out to one long one would let a small file fill the memory.
    if width * len(lengths) > 2**22 + 16 * sum(lengths):
        raise MazeError(f"one row has {width:,} cells but most have far fewer; make them equal")
    check_shape(sum(map(bool, lengths)), (width + 3) // 4)
    return width
