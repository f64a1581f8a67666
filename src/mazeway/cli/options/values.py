"""From what people type to what the library takes. The library checks the meaning."""

import re
from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError

Number = TypeVar("Number", int, float)

BYTES_IN = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


def words(text: str) -> list[str]:
    """Brackets count as separators, so a cell can be pasted as it was printed."""
    return re.findall(r"[^\s,;:()\[\]]+", text)


def misread(option: str, form: str, text: str) -> MazeError:
    return MazeError(f"{option} takes {form}, not {text!r:.60}")


def listed(
    text: str, number: Callable[[str], Number], error: MazeError, counts: Container[int] = ()
) -> list[Number]:
    """The numbers in the text: as many as one of `counts`, or else at least one."""
    try:
        found = [number(word) for word in words(text)]
    except ValueError:
        raise error from None
    if not found or (counts and len(found) not in counts):
        raise error
    return found


def numbers(text: str, option: str, form: str) -> list[float]:
    return listed(text, float, misread(option, form, text))


def whole_numbers(text: str, option: str, form: str) -> list[int]:
    return listed(text, int, misread(option, form, text))


def cell(text: str, option: str) -> Cell:
    form = "one cell as ROW,COL, such as 3,4 (in 3D, LEVEL,ROW,COL)"
    return tuple(listed(text, int, misread(option, form, text), (2, 3)))


def cells(texts: Iterable[str], option: str) -> list[Cell]:
    return [cell(text, option) for text in texts]


def point(text: str, option: str) -> tuple[float, float]:
    x, y = listed(text, float, misread(option, "one point as X,Y, such as -1.5,2.25", text), (2,))
    return x, y


def offsets(text: str, error: MazeError) -> list[Cell]:
    """Pairs, unless colons or brackets set the numbers apart in threes."""
    parts = listed(text, int, error)
    group_sizes = {len(words(group)) for group in re.split(r"[:;)\]]", text)} - {0}
    size = 3 if group_sizes == {3} else 2
    if len(parts) % size:
        raise error
    return [tuple(parts[i : i + size]) for i in range(0, len(parts), size)]


def algorithm(text: str) -> str:
    """As textbooks write it too: BFS, A*."""
    return text.lower().replace("*", "star")


def heuristic(text: str) -> Any:
    """A name, or the array in a .npy file."""
    if not text.lower().endswith(".npy"):
        return text.strip().lower()
    try:
        # Mapped, so that a damaged header cannot ask for more memory than the file has.
        return np.array(np.lib.format.open_memmap(text, "r"))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "it is not an array saved by numpy.save"
        raise MazeError(f"cannot read {text}: {reason}") from None


def heading(text: str | None) -> str | Cell | None:
    if text is None or text.isalpha():
        return text and text.upper()
    error = misread("--heading", "U, D, L, R or an offset such as -1,1", text)
    return tuple(listed(text, int, error, (2, 3)))


def moves(text: str) -> int | str | list[Cell]:
    if text.lower() in ("4", "8", "6", "18", "26", "hex", "knight"):
        return int(text) if text.isdigit() else text.lower()
    form = "4, 8, hex, knight, or offsets such as 0,1:1,0 (in 3D, also 6, 18 or 26)"
    return offsets(text, misread("--moves", form, text))


def order(text: str | None) -> str | list[Cell] | None:
    if text is None:
        return None
    letters = "".join(words(text))
    form = "letters such as UDLR, or offsets such as 0,1:1,0"
    return letters if letters.isalpha() else offsets(text, misread("--order", form, text))


def portal(text: str) -> tuple[Cell, Cell, float]:
    error = misread("--portal", "FROM:TO:COST, such as 0,0:4,6:1", text)
    cost = listed(text, float, error, (5, 7))[-1]
    ends = listed(" ".join(words(text)[:-1]), int, error)
    half = len(ends) // 2
    return tuple(ends[:half]), tuple(ends[half:]), cost


def size(text: str, option: str) -> int:
    """A number of bytes. Without a unit it is in bytes, as in the library."""
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([KMGT])I?)?B?", text.upper())
    if not match:
        raise misread(option, "a size such as 500M or 4G", text)
    return int(float(match[1]) * BYTES_IN.get(match[2], 1))
