"""Moving AI scenario files (.scen, .3dscen): queries on one map, each with its cheapest cost."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats import load
from mazeway.formats.document import Document, blaming, quoted
from mazeway.formats.lines import split_lines
from mazeway.grid import Grid
from mazeway.wording import option

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y and length"
_FIELDS_3D = "start x, y and z, goal x, y and z, and length"
_WHOLE = re.compile(r"[0-9]{1,9}")
_LENGTH = re.compile(r"[0-9]{1,12}(?:\.([0-9]{0,30}))?")


@dataclass(frozen=True, eq=False)
class Scenarios:
    grid: Grid
    """The map, with 8-way moves (26-way in 3D) that cut no corners."""
    starts: NDArray[np.int64]
    """One cell for each scenario."""
    goals: NDArray[np.int64]
    lengths: NDArray[np.float64]
    """inf where the file says that there is no route."""
    tolerances: NDArray[np.float64]
    """How far each printed length may lie from the true one."""
    lines: NDArray[np.int64]
    """The line of the file that each scenario is on."""
    skipped: int = 0
    """How many lines were left out because an endpoint is blocked, as in some published files."""


class _Query(NamedTuple):
    line: int
    map_name: str
    size: list[str]
    """Width and height, if the line gives them."""
    ends: list[str]
    """The start and the goal, each x first."""
    length: str


def load_scenarios(
    path: str | os.PathLike[str], map_path: str | os.PathLike[str] | None = None
) -> Scenarios:
    """Read a scenario file, and its map from `map_path` or from beside it."""
    document = Document.open(path)
    with blaming(document.name):
        queries = _queries(document.text)
        map_path = map_path or _find_map(Path(path), {query.map_name for query in queries})
    ends = np.array([query.ends for query in queries], np.int64).reshape(len(queries), 2, -1)
    starts, goals = ends[:, 0, ::-1], ends[:, 1, ::-1]
    grid = load(map_path)
    with blaming(document.name):
        _check_against_map(grid, queries, starts, goals)
        kept = ~(grid.walls[tuple(starts.T)] | grid.walls[tuple(goals.T)])
        if not kept.any():
            raise MazeError(
                f"every scenario has an endpoint on a wall of {grid.source.name}; "
                "check that the scenarios belong to this map"
            )
    printed = [query.length for query in queries]
    lengths = np.array(printed, np.float64)
    tolerances = _tolerances(printed, lengths)
    lengths[(lengths == 0) & (starts != goals).any(axis=1)] = np.inf
    lines = np.array([query.line for query in queries])
    return Scenarios(
        grid.replace(moves=8 if starts.shape[1] == 2 else 26),
        starts[kept],
        goals[kept],
        lengths[kept],
        tolerances[kept],
        lines[kept],
        skipped=int((~kept).sum()),
    )


def _queries(text: str) -> list[_Query]:
    lines = [(number, line) for number, line in split_lines(text) if line.strip()]
    if lines and lines[0][1].strip().lower().startswith("version"):
        del lines[0]
    # A .3dscen names its map once, on a line of its own.
    is_3d = bool(lines) and lines[0][1].strip().lower().endswith(".3dmap")
    map_name = lines.pop(0)[1].strip() if is_3d else ""
    if not lines:
        raise MazeError("it holds no scenarios; each needs a line after the version line")
    queries = []
    for number, line in lines:
        row = line.split()
        if is_3d:
            query = _Query(number, map_name, [], row[:6], "".join(row[6:7]))
        else:  # The map's name may hold spaces.
            query = _Query(number, " ".join(row[1:-7]), row[-7:-5], row[-5:-1], row[-1])
        are_whole = all(map(_WHOLE.fullmatch, query.size + query.ends))
        if not (query.map_name and are_whole and _LENGTH.fullmatch(query.length)):
            raise MazeError(
                f"line {number} is not a scenario: {quoted(line)}; expected "
                + (_FIELDS_3D if is_3d else _FIELDS)
            )
        queries.append(query)
    return queries


def _find_map(path: Path, names: set[str]) -> Path:
    if len(names) > 1:
        raise MazeError(f"it names {len(names)} maps; split it into one file for each map")
    named = PureWindowsPath(names.pop())  # This splits on either kind of slash.
    for candidate in (path.parent / named.name, path.parent / named.as_posix()):
        if os.path.isfile(candidate):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            return candidate
    raise MazeError(
        f"its map {quoted(named.name)} is not in the same folder; "
        f"put it there, or name it with {option('map_path')}"
    )


def _check_against_map(grid: Grid, queries: list[_Query], *ends: NDArray[np.int64]) -> None:
    name, advice = grid.source.name, f"name the right map with {option('map_path')}"
    if ends[0].shape[1] != len(grid.shape):
        raise MazeError(f"it is for a {ends[0].shape[1]}D map, which {name} is not; {advice}")
    for query in queries:
        if query.size and tuple(map(int, query.size)) != grid.shape[::-1]:
            raise MazeError(
                f"line {query.line} is for a map of width {query.size[0]} and height "
                f"{query.size[1]}, but {name} has width {grid.shape[1]} and height "
                f"{grid.shape[0]}; {advice}"
            )
    for role, cells in zip(("start", "goal"), ends, strict=True):
        for index in np.flatnonzero((cells >= grid.shape).any(axis=1))[:1]:
            place = ", ".join(map("{}={}".format, "xyz", cells[index, ::-1]))
            raise MazeError(
                f"line {queries[index].line}: the {role} {place} is outside {name}; {advice}"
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
