"""Mazes with a record for each cell: an object that gives its walls, or says what it is."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats import cell_walls
from mazeway.formats.document import quoted, refusing_damage
from mazeway.formats.endpoints import ENDPOINT_KEY
from mazeway.formats.reading import Mask, Options, Reading, cells_of
from mazeway.formats.symbols import read_array
from mazeway.formats.symbols.sheet import normal_symbol
from mazeway.formats.text.literals.syntax import BareValues, as_list

Record = dict[Any, Any]

_SIDE_NAMES = {
    **dict.fromkeys(("n", "north", "top", "up"), "N"),
    **dict.fromkeys(("e", "east", "right"), "E"),
    **dict.fromkeys(("s", "south", "bottom", "down"), "S"),
    **dict.fromkeys(("w", "west", "left"), "W"),
}
_WALL_KEY = re.compile(r"walls?|borders?|blocked|obstacle|solid")
_EXIT_KEY = re.compile(r"exits?|open(ings?)?|links?|passages?|doors?|paths?|walkable|passable")
_SYMBOL_KEYS = ("type", "kind", "value", "state", "tile")
_AXES = (("x", "y", True), ("row", "col", False), ("row", "column", False), ("r", "c", False))


def plain_key(key: Any) -> str:
    """One spelling for isWall, is_wall and wall."""
    return re.sub(r"^(is|has)(?=...)", "", re.sub(r"[\W_]", "", str(key).lower()))


def whole_number(value: Any) -> int | None:
    """3, however it is written: also as 3.0 or "3"."""
    is_scalar = isinstance(value, int | float | str) and not isinstance(value, bool)
    text = normal_symbol(str(value)) if is_scalar else ""
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else None


def position_in(record: Record) -> tuple[Any, Any, bool] | None:
    """The two keys that place a record, and whether the first is x."""
    keys = {plain_key(key): key for key, value in record.items() if whole_number(value) is not None}
    return next(((keys[a], keys[b], is_x) for a, b, is_x in _AXES if a in keys and b in keys), None)


def is_cell(record: Record) -> bool:
    keys = [plain_key(key) for key in record]
    return len(_side_keys(record)) > 1 or any(
        _WALL_KEY.fullmatch(key) or _EXIT_KEY.fullmatch(key) for key in keys
    )


def read_records(rows: list[Any], options: Options) -> Reading:
    """Rows of records, or one list of records that each give their position."""
    records = [r for row in rows for r in row] if isinstance(rows[0], list) else rows
    with refusing_damage("list of cells"):
        if position := position_in(records[0]):
            first, second, is_x_first = position
            places = np.array([(record[first], record[second]) for record in records], np.int64)
            order = cell_walls.arranged(places[:, ::-1] if is_x_first else places)
        elif len(set(map(len, rows))) > 1:
            raise MazeError("its rows are of different lengths; make every row the same length")
        else:
            order = np.arange(len(records)).reshape(len(rows), -1)
        reading = _read_cells(records, order, options)
    for key in set().union(*records):
        if named := ENDPOINT_KEY.fullmatch(plain_key(key)):
            cells = cells_of(np.array([each.get(key) is True for each in records])[order])
            if cells and named[1]:
                reading.start, reading.start_sign = cells[0], quoted(str(key))
            elif cells:
                reading.goals, reading.goal_sign = cells, quoted(str(key))
    return reading


def _read_cells(records: list[Record], order: NDArray[np.intp], options: Options) -> Reading:
    """The first record shows the form of them all."""
    if len(side_keys := _side_keys(records[0])) > 1:
        sides = {side: _flags(records, key)[order] for side, key in side_keys.items()}
        return cell_walls.read_flags(sides, _means_wall(side_keys.values()), options)
    for key, value in records[0].items():
        name = plain_key(key)
        if not (_WALL_KEY.fullmatch(name) or _EXIT_KEY.fullmatch(name) or name in _SYMBOL_KEYS):
            continue
        values = [record[key] for record in records]
        if isinstance(value, dict):
            sides = {side: _flags(values, each)[order] for side, each in _side_keys(value).items()}
            return cell_walls.read_flags(sides, _means_wall([key]), options)
        if isinstance(value, list | BareValues):
            lists = list(map(as_list, values))
            if any(isinstance(side, str) for each in lists for side in each):
                named = [{_SIDE_NAMES[plain_key(side)] for side in each} for each in lists]
                sides = {s: np.array([s in each for each in named])[order] for s in "NESW"}
                return cell_walls.read_flags(sides, _means_wall([key]), options)
            return cell_walls.read_lists(np.array(lists, bool)[order], options)
        if isinstance(value, bool) and name not in _SYMBOL_KEYS:
            options.allow("cells that say whether they are walls")
            walls = _flags(records, key)[order] == bool(_WALL_KEY.fullmatch(name))
            return Reading(walls, notes=[f"{quoted(str(key))} says which cells are walls"])
        return read_array(np.array([str(each) for each in values])[order], options)
    raise MazeError(
        f"its cells have the keys {', '.join(quoted(str(key)) for key in list(records[0])[:10])}; "
        "give each a true or false 'wall', or 'north', 'east', 'south' and 'west'"
    )


def _side_keys(record: Record) -> dict[str, Any]:
    """The key for each side, such as "top", "wallN" or "east_open"."""
    names = {key: _EXIT_KEY.sub("", _WALL_KEY.sub("", plain_key(key))) for key in record}
    return {_SIDE_NAMES[name]: key for key, name in names.items() if name in _SIDE_NAMES}


def _means_wall(keys: Any) -> bool | None:
    names = " ".join(map(plain_key, keys))
    return True if _WALL_KEY.search(names) else False if _EXIT_KEY.search(names) else None


def _flags(records: list[Record], key: Any) -> Mask:
    values = [record.get(key, False) for record in records]
    if not set(values) <= {True, False}:
        raise MazeError(f"each cell's {quoted(str(key))} must be true, false, 1 or 0")
    return np.array(values, bool)
