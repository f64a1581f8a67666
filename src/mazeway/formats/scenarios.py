"""Moving AI scenario files (.scen): queries on one map, each with its cheapest cost."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats import load
from mazeway.formats.document import Document, blaming, quoted
from mazeway.formats.text.lines import split_lines
from mazeway.grid import Grid

# The bucket; the map, which may hold spaces; width, height, start x and y, goal x and y; length.
_WHOLE = re.compile(r"[0-9]{1,9}")
_LENGTH = re.compile(r"[0-9]{1,12}(?:\.([0-9]{0,30}))?")


@dataclass(frozen=True, eq=False)
class Scenarios:
    grid: Grid
    """The map, with 8-way moves that cut no corners."""
    starts: NDArray[np.int64]
    """(n, 2), as (row, col)."""
    goals: NDArray[np.int64]
    lengths: NDArray[np.float64]
    tolerances: NDArray[np.float64]
    """How far each printed length may lie from the true one."""


def load_scenarios(
    path: str | os.PathLike[str], map_path: str | os.PathLike[str] | None = None
) -> Scenarios:
    """Read a scenario file, and its map from `map_path` or from beside it."""
    document = Document.open(path)
    with blaming(document.name):
        numbers, rows = _rows(document.text)
        map_path = map_path or _find_map(Path(path), {" ".join(row[1:-7]) for row in rows})
    grid = load(map_path, moves=8)
    values = np.array([row[-7:-1] for row in rows], np.int64)
    sizes, starts, goals = (values[:, [x + 1, x]] for x in (0, 2, 4))
    with blaming(document.name):
        _check_against_map(grid, numbers, sizes, starts, goals)
    printed = [row[-1] for row in rows]
    lengths = np.array(printed, np.float64)
    return Scenarios(grid, starts, goals, lengths, _tolerances(printed, lengths))


def _rows(text: str) -> tuple[list[int], list[list[str]]]:
    """The line numbers and the fields of the scenarios."""
    lines = [(number, line) for number, line in split_lines(text) if line.strip()]
    if lines and lines[0][1].strip().lower().startswith("version"):
        del lines[0]
    if not lines:
        raise MazeError("it holds no scenarios; each needs a line after the version line")
    rows = [line.split() for _, line in lines]
    for (number, line), row in zip(lines, rows, strict=True):
        if len(row) < 9 or not all(map(_WHOLE.fullmatch, row[-7:-1])) or not _is_length(row[-1]):
            raise MazeError(
                f"line {number} is not a scenario: {quoted(line)}; expected bucket, map, "
                "width, height, start x, start y, goal x, goal y and length"
            )
    return [number for number, _ in lines], rows


def _is_length(field: str) -> bool:
    return _LENGTH.fullmatch(field) is not None


def _find_map(path: Path, names: set[str]) -> Path:
    if len(names) > 1:
        raise MazeError(f"it names {len(names)} maps; split it into one file for each map")
    named = PureWindowsPath(names.pop())  # This splits on either kind of slash.
    for candidate in (path.parent / named.name, path.parent / named.as_posix()):
        if os.path.isfile(candidate):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            return candidate
    raise MazeError(
        f"its map {quoted(named.name)} is not in the same folder; "
        "put it there, or name it with map_path (--map)"
    )


def _check_against_map(
    grid: Grid, numbers: list[int], sizes: NDArray[np.int64], *ends: NDArray[np.int64]
) -> None:
    rows, cols = grid.shape
    for index in np.flatnonzero((sizes != grid.shape).any(axis=1))[:1]:
        raise MazeError(
            f"line {numbers[index]} is for a map of width {sizes[index, 1]} and height "
            f"{sizes[index, 0]}, but {grid.source.name} has width {cols} and height {rows}; "
            "name the right map with map_path (--map)"
        )
    for role, cells in zip(("start", "goal"), ends, strict=True):
        outside = (cells[:, 0] >= rows) | (cells[:, 1] >= cols)
        blocked = grid.walls[tuple(np.minimum(cells, (rows - 1, cols - 1)).T)]
        for index in np.flatnonzero(outside | blocked)[:1]:
            raise MazeError(
                f"line {numbers[index]}: the {role} x={cells[index, 1]}, y={cells[index, 0]} is "
                f"{'outside' if outside[index] else 'on a wall of'} {grid.source.name}; "
                "check that the scenarios belong to this map"
            )


def _tolerances(printed: list[str], lengths: NDArray[np.float64]) -> NDArray[np.float64]:
    """One unit in the last place, which a file sets by decimals or by significant digits.

    Trailing zeros are dropped, so the place comes from the file's longest numbers.
    """
    decimals = max(2, *(len(text.partition(".")[2]) for text in printed))
    digits = max(6, *(len(text.replace(".", "").lstrip("0")) for text in printed))
    magnitudes = np.floor(np.log10(np.maximum(lengths, 1))) + 1
    last_place = np.maximum(10.0**-decimals, 10.0 ** (magnitudes - digits))
    # Some published lengths were summed with a single-precision square root of two.
    return np.asarray(np.maximum(last_place, 1e-7 * lengths))
