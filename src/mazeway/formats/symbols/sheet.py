"""A rectangle of symbols, each of which remembers its place in the file."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.lines import Line
from mazeway.formats.reading import Mask
from mazeway.formats.symbols.habits import FLOORS, GOALS, STARTS, WALLS
from mazeway.grid import check_shape

BEYOND, SPACE = 0, ord(" ")
"""The codes of a cell past the end of a short line, and of a blank one."""
_FIRST_WORD = 0x110000
_MOST_LISTED = 20
_CACHED = 2**18  # Cells that stay in the cache from one pass to the next.
_USUAL_WORDS = WALLS | FLOORS | STARTS | GOALS


@dataclass(frozen=True, eq=False)
class Sheet:
    """A symbol is a character, coded as itself, or a word such as "2.5", coded in `words`."""

    cells: NDArray[Any]
    lines: NDArray[np.int64]
    columns: NDArray[np.int64]
    words: dict[str, int] = field(default_factory=dict)
    name_place: Callable[[int, int], str] = "line {}, column {}".format
    is_table: bool = False
    """Whether the file holds separate values, so that a blank is a value left out."""

    @classmethod
    def of_characters(cls, lines: list[Line]) -> "Sheet":
        texts = [text for _, text in lines]
        width = _checked_width(list(map(len, texts)))
        # NumPy pads short strings with zeros, which is the code BEYOND.
        kind, code = ("S", np.uint8) if all(map(str.isascii, texts)) else ("U", np.uint32)
        cells = np.array(texts, f"{kind}{width}").view(code).reshape(-1, width)
        numbers = np.fromiter(map(itemgetter(0), lines), np.int64, len(lines))
        return cls(cells, numbers, np.arange(1, width + 1))

    @classmethod
    def of_fields(cls, numbers: list[int], rows: Sequence[Sequence[Any]]) -> "Sheet":
        width = _checked_width([len(row) for row in rows])
        cells = np.full((len(rows), width), BEYOND, np.uint32)
        codes = _Codes()
        for cells_row, row in zip(cells, rows, strict=True):
            cells_row[: len(row)] = list(map(codes.__getitem__, row))
        return cls(cells, np.array(numbers), np.arange(1, width + 1), codes.words).as_table()

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> "Sheet":
        """The levels of a 3D array follow one another, as rows."""
        codes = _Codes()
        if array.dtype.kind in "biu" and array.min() >= 0 and array.max() <= 9:
            cells = array.astype(np.uint8) + np.uint8(ord("0"))
        else:
            values, inverse = np.unique(array, return_inverse=True)
            table = np.array([codes[value] for value in values.tolist()], np.uint32)
            cells = table[inverse]
        *outer, cols = array.shape
        cells = cells.reshape(-1, cols)

        def name_place(row: int, col: int) -> str:
            return f"cell {(*map(int, np.unravel_index(row, outer)), int(col))}"

        return cls(cells, np.arange(len(cells)), np.arange(cols), codes.words, name_place, True)

    def as_table(self, row_word: str = "line") -> "Sheet":
        return replace(self, name_place=(row_word + " {}, value {}").format, is_table=True)

    def part(self, rows: slice | Mask = slice(None), cols: slice = slice(None)) -> "Sheet":
        cells = self.cells[rows, cols]
        return replace(self, cells=cells, lines=self.lines[rows], columns=self.columns[cols])

    def without_blanks(self) -> "Sheet":
        """Without empty lines, margins, and spaces that only keep the symbols apart."""
        if self.filled.all() or not self.filled.any():
            return self
        used = np.flatnonzero(self.filled.any(axis=0))
        spacing = max(int(np.gcd.reduce(used - used[0])), 1)
        return self.part(np.asarray(self.filled.any(axis=1)), slice(used[0], used[-1] + 1, spacing))

    def has_inner_spaces(self) -> bool:
        """Whether a blank stands between two symbols of any row."""
        filled = self.filled
        spans = filled.shape[1] - filled.argmax(axis=1) - filled[:, ::-1].argmax(axis=1)
        return bool((spans > np.count_nonzero(filled, axis=1)).any())

    def place(self, row: int, col: int) -> str:
        return self.name_place(self.lines[row], self.columns[col])

    @cached_property
    def filled(self) -> Mask:
        filled: Mask = (self.cells != SPACE) & (self.cells != BEYOND)
        return filled

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each symbol occurs."""
        words = list(self.words)
        return {
            chr(code) if code < _FIRST_WORD else words[code - _FIRST_WORD]: count
            for code, count in _count_codes(self.cells.ravel()).items()
            if code != BEYOND
        }

    def census(self) -> str:
        """Every symbol with its count, commonest first."""
        counted = sorted(self.counts.items(), key=lambda item: (-item[1], item[0]))
        parts = [f"{listed([symbol])} ({count:,})" for symbol, count in counted[:_MOST_LISTED]]
        more = len(counted) - _MOST_LISTED
        return ", ".join(parts) + (f" and {more:,} more" if more > 0 else "")

    def code(self, symbol: str) -> int:
        return ord(symbol) if len(symbol) == 1 else self.words[symbol]

    def mask(self, symbols: Iterable[str]) -> Mask:
        """Where any of these symbols stands. A short line counts as ending in spaces."""
        codes = {
            self.code(symbol) for symbol in symbols if len(symbol) == 1 or symbol in self.words
        }
        codes |= {BEYOND} if SPACE in codes else set()
        if len(codes) > 8:
            return np.isin(self.cells, list(codes))
        mask: Mask = self.cells == codes.pop() if codes else np.zeros(self.cells.shape, bool)
        for code in codes:
            mask |= self.cells == code
        return mask

    def first(self, where: Mask) -> tuple[str, str]:
        """The first symbol in a mask, and its place."""
        row, col = divmod(int(where.argmax()), where.shape[1])
        code = int(self.cells[row, col]) or SPACE
        symbol = chr(code) if code < _FIRST_WORD else list(self.words)[code - _FIRST_WORD]
        return symbol, self.place(row, col)


def _count_codes(codes: NDArray[Any]) -> Counter[int]:
    """A maze has few symbols, so a pass for each in a sample leaves little to sort."""
    usual = sorted(set(codes[:: codes.size // 61 + 1].tolist()))[:8]
    counts: Counter[int] = Counter()
    for first in range(0, codes.size, _CACHED):
        part = codes[first : first + _CACHED]
        found = {code: int(np.count_nonzero(part == code)) for code in usual}
        counts.update(found)
        if sum(found.values()) < part.size:
            is_rare = np.logical_and.reduce([part != code for code in usual])
            rare, rare_counts = np.unique(part[is_rare], return_counts=True)
            counts.update(dict(zip(rare.tolist(), rare_counts.tolist(), strict=True)))
    return counts


def listed(symbols: Iterable[str]) -> str:
    names = ["space" if each == " " else quoted(each) for each in sorted(symbols)]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def number_in(symbol: str) -> float | None:
    try:
        return float(symbol)
    except ValueError:
        return None


def normal_symbol(text: str) -> str:
    """One spelling for each value, so that 1, 1.0, "1" and true are the same symbol."""
    symbol = text.strip()
    if symbol.isdecimal() and len(symbol) == 1:
        return str(int(symbol))  # A digit in any script.
    if len(symbol) > 1 and symbol[0] == symbol[-1] and symbol[0] in "'\"":
        symbol = symbol[1:-1].strip()
    if len(symbol) <= 1:
        return symbol or " "
    if symbol.lower() in _USUAL_WORDS:
        return symbol.lower()
    symbol = {"true": "1", "false": "0"}.get(symbol.lower(), symbol)
    try:
        return repr(float(symbol) + 0).removesuffix(".0")
    except ValueError:
        return symbol


class _Codes(dict[Any, int]):
    """The code of each field, worked out when it is first seen."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}

    def __missing__(self, text: Any) -> int:
        symbol = normal_symbol(str(text))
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
    check_shape(len(lengths) - lengths.count(0), (width + 3) // 4)
    return width
