"""What can go wrong in a user's function, and the line of theirs to show for it."""

import linecache
import sys
import traceback
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from types import FrameType

from mazeway.cells import Cell
from mazeway.errors import MazeError

NOT_THEIRS = {"mazeway", "numpy", *sys.stdlib_module_names}


class Failure(StrEnum):
    """The ways in which a search breaks its promise. Scripts may rely on the values."""

    EXCEPTION = "exception"
    NEVER_ENDS = "never-ends"
    NOT_A_ROUTE = "not-a-route"
    MISSING_START = "missing-start"
    MISSING_GOAL = "missing-goal"
    ILLEGAL_STEP = "illegal-step"
    MISSED_ROUTE = "missed-route"
    NOT_SHORTEST = "not-shortest"
    NOT_CHEAPEST = "not-cheapest"
    REPEATED_VISITS = "repeated-visits"
    KEEPS_STATE = "keeps-state"


class OwnSearchError(MazeError):
    """A user's function failed. `path` is what it returned, if that was a list of cells."""

    def __init__(self, failure: Failure, reason: str, path: Sequence[Cell] = ()) -> None:
        super().__init__(reason)
        self.failure, self.path = failure, list(path)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.failure, str(self), self.path)


def place(stack: Iterable[tuple[FrameType, int]]) -> str:
    """Where the user's own code is, as ` at mine.py, line 7 (x = y)`. Innermost frames first."""
    for frame, line in stack:
        if package_of(frame) not in NOT_THEIRS:
            return at_line(frame.f_code.co_filename, line)
    return ""


def at_line(file: str, line: int | None) -> str:
    linecache.checkcache(file)
    source = printable(linecache.getline(file, line or 0).strip())
    return f" at {Path(file).name}, line {line}" + (f" (`{source:.100}`)" if source else "")


def printable(text: str) -> str:
    """On one line, and with no codes that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def crashed(name: str, error: BaseException) -> OwnSearchError:
    """The exception that a user's code raised, as one sentence that points at their line."""
    where = place(reversed(list(traceback.walk_tb(error.__traceback__))))
    what = f"{type(error).__name__}: {printable(str(error)):.300}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename:
        where, what = at_line(error.filename, error.lineno), f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, RecursionError):
        what = (
            f"RecursionError: its calls went {sys.getrecursionlimit():,} deep. Either it goes "
            "round in circles because it does not remember the cells that it has seen, or the "
            "maze is too large for recursion and it needs a stack"
        )
    elif isinstance(error, MazeError):
        what = str(error)
    return OwnSearchError(Failure.EXCEPTION, f"{name} failed{where}: {what}")
