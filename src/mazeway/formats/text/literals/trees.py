"""Finds the maze, and any endpoints beside it, in the lists and dicts of JSON or a literal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.choices import choose
from mazeway.formats.endpoints import ENDPOINT_KEY, WrittenEndpoints
from mazeway.formats.reading import Options
from mazeway.formats.symbols.sheet import number_in
from mazeway.formats.text.literals.records import is_cell, plain_key, position_in, whole_number
from mazeway.formats.text.literals.syntax import MAX_DEPTH, BareValues, as_list


@dataclass
class Candidate:
    """An array that may be the maze."""

    name: str
    rows: list[Any]
    """Each is a string, `BareValues` or a list; or else each is a dict for one cell."""
    owner: dict[Any, Any]
    """The nearest dict round it that has other named entries, such as its endpoints."""


def find_maze(tree: Any, options: Options) -> Candidate:
    found = list(_arrays(tree, "", {}, 0))
    # A route or a list of moves is an array too, but only two numbers wide.
    found = [each for each in found if not _is_pairs(each.rows)] or found
    if not found:
        raise MazeError("it holds no array of rows; write one as [[0, 1], [0, 0]]")
    offers = {}
    if not options.levels and any(_is_list_of_mazes(each.rows, options) for each in found):
        offers = {"if they are levels of one maze": {"levels": True}} if len(found) == 1 else {}
        found = [
            Candidate(each.name, _rows_of(rows, {}) or rows, each.owner)
            for each in found
            for rows in (each.rows if _is_list_of_mazes(each.rows, options) else [each.rows])
        ]
    return found[choose("arrays", [each.name for each in found], options.layer, offers)]


def is_nested(rows: list[Any]) -> bool:
    """Whether each cell of these rows is itself a list, or a whole row in a string."""
    first: Any = rows[0][0] if isinstance(rows[0], list) else None
    is_row = _is_long(first) and not first.isalnum() and number_in(first) is None
    return isinstance(first, list | BareValues) or (is_row and all(map(_is_long, rows[0])))


def _is_list_of_mazes(rows: list[Any], options: Options) -> bool:
    """Whether a nested array holds mazes, and not four flags for each room."""
    if not is_nested(rows) or not all(isinstance(each, list) for each in rows):
        return False
    if options.wall_bits or options.exit_bits:
        return False
    cells = [as_list(cell) for cell in rows[0]]
    are_flags = all(
        isinstance(c, list) and len(c) == 4 and c.count(0) + c.count(1) == 4 for c in cells
    )
    return bool(options.layer) or not are_flags


def _arrays(node: Any, name: str, owner: dict[Any, Any], depth: int) -> Iterator[Candidate]:
    if depth > MAX_DEPTH:
        raise MazeError(f"it nests brackets over {MAX_DEPTH} deep; a maze needs 2")
    if rows := _rows_of(node, owner):
        yield Candidate(name, rows, owner)
    elif isinstance(node, dict):
        if any(isinstance(key, str) and key != "dtype" for key in node) and (len(node) > 1):
            owner = owner | node if len(owner) < 100 else node
        for key, value in node.items():
            yield from _arrays(value, key if isinstance(key, str) else name, owner, depth + 1)
    elif isinstance(node, list):
        for value in node:
            if isinstance(value, dict | list):
                yield from _arrays(value, name, owner, depth + 1)


def _rows_of(node: Any, owner: dict[Any, Any]) -> list[Any]:
    """The rows that a node holds, if it is an array of rows in any form."""
    if isinstance(node, str):
        rows = node.strip("\n").split("\n")
        return rows if len(rows) > 1 and len(set(map(len, rows))) == 1 else []
    if isinstance(node, BareValues):
        return _folded(node, owner)
    if not isinstance(node, list) or not node:
        return []
    if all(isinstance(row, dict) for row in node):
        if is_cell(node[0]) and position_in(node[0]):
            return node
        node = [_wrapped_row(row) for row in node]
    if all(isinstance(row, str) for row in node) and len(node[0]) > 1:
        lengths = set(map(len, node))
        is_names = len(lengths) > 1 and all(row.replace(" ", "").isalnum() for row in node)
        return [] if is_names else node
    if all(isinstance(row, BareValues) or (isinstance(row, list) and row) for row in node):
        if all(isinstance(row, list) and len(row) == 1 and _is_long(row[0]) for row in node):
            return [row[0] for row in node]
        return list(node)
    is_flat = not any(isinstance(value, dict | list | BareValues | None) for value in node)
    return _folded(node, owner) if is_flat else []


def _is_long(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 1


def _wrapped_row(record: dict[Any, Any]) -> Any:
    """The one list, or else the one string, in an object such as {"row": [...]}."""
    lists = [value for value in record.values() if isinstance(value, list | BareValues)]
    if len(lists) == 1 and isinstance(lists[0], list) and lists[0]:
        is_whole_maze = isinstance(lists[0][0], list | BareValues) or (
            len(lists[0]) > 1 and _rows_of(lists[0], {}) and _is_long(lists[0][0])
        )
        return None if is_whole_maze else lists[0]
    inner = lists or (list(record.values()) if len(record) == 1 else [])
    return inner[0] if len(inner) == 1 else None


def _folded(flat: BareValues | list[Any], owner: dict[Any, Any]) -> list[Any]:
    """The rows of a flat array: by a width that is given beside it, or else by its lines."""
    sizes = {plain_key(key): whole_number(value) or 0 for key, value in owner.items()}
    width = next((sizes[key] for key in ("width", "cols", "columns", "w") if key in sizes), 0)
    height = next((sizes[key] for key in ("height", "rows", "h") if key in sizes), 0)
    if width > 1 and height > 1:
        values = as_list(flat)
        if len(values) == width * height:
            return [values[first : first + width] for first in range(0, len(values), width)]
    if not isinstance(flat, BareValues):
        return []
    first_line, _, rest = flat.text.strip().partition("\n")
    if not rest or "," not in first_line.rstrip(", "):
        return []
    return [
        BareValues(*line) for line in enumerate(flat.text.split("\n"), flat.line) if line[1].strip()
    ]


def _is_pairs(rows: list[Any]) -> bool:
    first = rows[0].text.split(",", 3) if isinstance(rows[0], BareValues) else rows[0]
    return (
        isinstance(first, list) and len(first) == 2 and not isinstance(first[0], list | BareValues)
    )


def written_beside(found: Candidate) -> WrittenEndpoints | None:
    """The endpoints under keys such as "start", "end_pos" or "goalX"."""
    parts: dict[bool, dict[str, Any]] = {True: {}, False: {}}
    for key, value in found.owner.items():
        if named := ENDPOINT_KEY.fullmatch(plain_key(key)):
            parts[bool(named[1])][named[2] or ""] = value
    if not any(parts.values()):
        return None
    written = WrittenEndpoints(place="the keys beside the array", may_count_from_one=False)
    for is_start, cells in ((True, written.starts), (False, written.goals)):
        value = parts[is_start].get("", parts[is_start])
        is_several = isinstance(value, list) and all(whole_number(each) is None for each in value)
        for each in value if is_several else [value] if value else []:
            if (cell := _pair(each, written)) is None:
                return WrittenEndpoints(place=written.place)
            cells.append(cell)
    return written


def _pair(value: Any, written: WrittenEndpoints) -> Cell | None:
    """Two whole numbers. If they are named, `written` learns which comes first."""
    if isinstance(value, dict):
        if not (position := position_in(value)):
            return None
        *keys, is_x_first = position
        if written.is_x_first is None:
            written.is_x_first = is_x_first
        value = [value[key] for key in keys[:: 1 if is_x_first == written.is_x_first else -1]]
    value = as_list(value)
    match list(map(whole_number, value)) if isinstance(value, list) else None:
        case [int(first), int(second)]:
            return first, second
    return None
