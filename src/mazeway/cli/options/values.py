"""From what people type to what the library takes. The library checks the meaning."""

import re
from collections.abc import Callable
from typing import TypeVar

from mazeway.cells import Cell
from mazeway.errors import MazeError

Number = TypeVar("Number", int, float)

BYTES_IN = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


def words(text: str) -> list[str]:
    """Brackets count as separators, so a cell can be pasted as it was printed."""
    return re.findall(r"[^\s,;:()\[\]]+", text)


def misread(option: str, form: str, text: str) -> MazeError:
    return MazeError(f"{option} takes {form}, not {text!r:.60}")


def pair(text: str, number: Callable[[str], Number], error: MazeError) -> tuple[Number, Number]:
    try:
        first, second = map(number, words(text))
    except ValueError:
        raise error from None
    return first, second


def cell(text: str, option: str) -> Cell:
    return pair(text, int, misread(option, "one cell as ROW,COL, such as 3,4", text))


def point(text: str, option: str) -> tuple[float, float]:
    return pair(text, float, misread(option, "one point as X,Y, such as -1.5,2.25", text))


def offsets(text: str, error: MazeError) -> list[Cell]:
    try:
        numbers = [int(word) for word in words(text)]
        return list(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        raise error from None


def algorithm(text: str) -> str:
    """As textbooks write it too: BFS, A*."""
    return text.lower().replace("*", "star")


def moves(text: str) -> int | str | list[Cell]:
    named: dict[str, int | str] = {"4": 4, "8": 8, "hex": "hex", "knight": "knight"}
    form = "4, 8, hex, knight, or offsets such as 0,1:1,0"
    return named.get(text.lower()) or offsets(text, misread("--moves", form, text))


def order(text: str | None) -> str | list[Cell] | None:
    if text is None:
        return None
    letters = "".join(words(text))
    form = "letters such as UDLR, or offsets such as 0,1:1,0"
    return letters if letters.isalpha() else offsets(text, misread("--order", form, text))


def portal(text: str) -> tuple[Cell, Cell, float]:
    try:
        row, col, to_row, to_col, cost = words(text)
        return (int(row), int(col)), (int(to_row), int(to_col)), float(cost)
    except ValueError:
        raise misread("--portal", "FROM:TO:COST, such as 0,0:4,6:1", text) from None


def size(text: str, option: str) -> int:
    """A number of bytes. Without a unit it is in bytes, as in the library."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([KMGT])I?)?B?", text.upper())
    if not match:
        raise misread(option, "a size such as 500M or 4G", text)
    return int(float(match[1]) * BYTES_IN.get(match[2], 1))
