"""The arrays that describe a grid: checked, and copied onto a board."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell, as_inside, is_iterable
from mazeway.errors import MazeError
from mazeway.kernels.model.board import MAX_CELLS, Board
from mazeway.moves import Movement
from mazeway.quantities import MAX_COST, as_cost

Array = NDArray[Any]
Portal = tuple[Cell, Cell, float]

MAX_PORTALS_A_CELL = 65_000  # depth-first search numbers a cell's links in two bytes
NAME_THE_ARRAY = (
    "name the array by keyword, with one of walls= (1 is blocked), free= (1 is open) and codes=, "
    "or with costs= or exits="
)


def check_shape(rows: int, cols: int) -> None:
    """Refuse a grid that is empty or past the size limit."""
    if rows < 1 or cols < 1:
        raise MazeError(f"the grid is empty: its shape is ({rows}, {cols})")
    if rows * cols > MAX_CELLS:
        raise MazeError(f"a grid of {rows:,} by {cols:,} is past the limit of {MAX_CELLS:,} cells")


def as_array(value: Any, name: str, shape: tuple[int, ...] | None = None) -> Array:
    """A 2-D array of numbers, which must have `shape` if that is given."""
    if hasattr(value, "filled") and np.ma.is_masked(value):
        raise MazeError(f"{name} has masked cells; say what they are with {name}.filled(...)")
    try:
        array = np.asarray(value)
    except ValueError:
        raise MazeError(f"{name} is ragged: {first_ragged_row(value)}") from None
    if array.size == 0:
        raise MazeError(f"{name} is empty: a grid needs at least one row and one column")
    if array.dtype.kind not in "biuf":
        raise MazeError(f"{name} must hold numbers, not {array.dtype}; for text, use mazeway.parse")
    if array.ndim != 2:
        raise MazeError(f"{name} must have rows and columns, but its shape is {array.shape}")
    if shape is not None and array.shape != shape:
        raise MazeError(f"{name} has shape {array.shape}, but the grid has shape {shape}")
    check_shape(*array.shape)
    return array


def first_ragged_row(rows: Iterable[Any]) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row {row} has {length} cells, but row 0 has {lengths[0]}"
    return "every cell must be one number"


def first_where(array: Array, bad: Array) -> str:
    row, col = np.unravel_index(np.argmax(bad), bad.shape)
    return f"{array[row, col]} at ({row}, {col})"


def build_board(walls: Any, free: Any, costs: Any, exits: Any, movement: Movement) -> Board:
    """Any of the arrays may be None, but not all."""
    name, mask = ("walls", walls) if free is None else ("free", free)
    is_doubled = walls is not None and free is not None
    if is_doubled or (mask is None and costs is None and exits is None):
        raise MazeError(NAME_THE_ARRAY)
    shape: Any = None
    if mask is not None:
        mask = as_array(mask, name)
        shape = mask.shape
    if costs is not None:
        costs = as_array(costs, "costs", shape)
        shape = costs.shape
    if exits is not None:
        exits = as_array(exits, "exits", shape)
        shape = exits.shape
    if movement.wrap and movement.moves == "hex" and shape[0] % 2:
        raise MazeError("hex moves with wrap need an even number of rows, so that the edges fit")
    board = Board(shape[0], shape[1], movement.table)
    if mask is None:
        board.set_walls(None, True)
    else:
        add_walls(board, mask, name)
    if costs is not None:
        add_costs(board, costs, zero_allowed=mask is not None)
    if exits is not None:
        add_exits(board, exits, movement)
    return board


def add_walls(board: Board, mask: Array, name: str) -> None:
    as_bytes = mask if mask.itemsize == 1 else mask != 0
    is_binary = board.set_walls(as_bytes, name == "walls")
    if as_bytes is not mask:
        is_binary = np.count_nonzero(as_bytes) == np.count_nonzero(mask == 1)
    if is_binary or mask.dtype == bool:
        return
    raise MazeError(
        f"{name} may hold only 0 and 1, but has {first_where(mask, (mask != 0) & (mask != 1))}; "
        f"pass a comparison such as {name}=(array == 1), or use codes= for 0 free, 1 wall, "
        "2 start, 3 goal"
    )


def split_codes(codes: Array) -> tuple[Array, Cell | None, list[Cell]]:
    """The walls, the start and the goals."""
    walls = codes == 1
    rows, cols = np.divmod(np.flatnonzero((codes != 0) & ~walls), codes.shape[1])
    marks = codes[rows, cols]
    if ((marks != 2) & (marks != 3)).any():
        raise MazeError(
            "codes may hold only 0 free, 1 wall, 2 start and 3 goal, but has "
            f"{first_where(codes, ~np.isin(codes, range(4)))}; for terrain, use costs="
        )
    starts, goals = (
        list(zip(rows[marks == code].tolist(), cols[marks == code].tolist(), strict=True))
        for code in (2, 3)
    )
    if len(starts) > 1:
        raise MazeError(f"codes has two starts, at {starts[0]} and {starts[1]}; keep one")
    return walls, starts[0] if starts else None, goals


def add_costs(board: Board, costs: Array, zero_allowed: bool) -> None:
    is_single = costs.dtype == np.float32 or costs.itemsize <= 2
    board.set_costs(costs.astype(np.float32 if is_single else np.float64, copy=False))
    lowest, highest = board.cost_range
    if lowest < 0:
        culprit = first_where(costs, ~(costs >= 0) & ~board.walls)
        raise MazeError(f"costs has {culprit}; a cost must be 0 or more, and a wall is inf")
    if highest > MAX_COST:
        culprit = first_where(costs, (costs > MAX_COST) & ~board.walls)
        raise MazeError(
            f"costs has {culprit}, which could overflow; the limit is {MAX_COST:g}, "
            "and a wall is inf"
        )
    if lowest == 0 and not zero_allowed:
        raise MazeError(
            f"costs has {first_where(costs, costs == 0)}: is 0 a wall? If so, add "
            "walls=(costs == 0); if it is free to enter, add walls=np.isinf(costs)"
        )


def add_exits(board: Board, exits: Array, movement: Movement) -> None:
    if movement.moves not in (4, 8):
        raise MazeError("exits (thin walls) need moves=4 or moves=8")
    bad = (exits < 0) | (exits > 15) if exits.dtype.kind in "iu" else ~np.isin(exits, range(16))
    if bad.any() or exits.dtype == bool:
        raise MazeError(
            f"exits has {first_where(exits, bad)}; each cell must be a sum of U=1, D=2, L=4 and R=8"
        )
    exits = exits.astype(np.uint8, copy=False)
    board.set_exits(exits)


def add_portals(board: Board, portals: Any) -> tuple[Portal, ...]:
    """Returns the portals in their plainest form."""
    walls = board.walls
    checked = []
    for number, portal in enumerate(portals if is_iterable(portals) else [portals]):
        name = f"portal {number}"
        if not isinstance(portal, tuple | list) or len(portal) != 3:
            raise MazeError(f"{name} must be (from_cell, to_cell, cost), not {portal!r:.60}")
        ends = [as_inside(end, f"the end of {name}", walls.shape) for end in portal[:2]]
        for end in ends:
            if walls[end]:
                raise MazeError(f"{name} has an end on the wall at {end}; move it to an open cell")
        checked.append((ends[0], ends[1], as_cost(portal[2], f"the cost of {name}")))
    for cell, count in Counter(portal[0] for portal in checked).most_common(1):
        if count > MAX_PORTALS_A_CELL:
            raise MazeError(f"{count:,} portals leave {cell}; the limit is {MAX_PORTALS_A_CELL:,}")
    link_portals(board, checked)
    return tuple(checked)


def link_portals(board: Board, portals: Sequence[Portal]) -> None:
    if portals:
        entrances, destinations, costs = map(np.array, zip(*portals, strict=True))
        board.set_portals(board.indices(entrances), board.indices(destinations), costs)


def checked_edit(count: int, wall: Any, cost: Any) -> tuple[Array, Array]:
    """For each of `count` cells: whether it is to be blocked, and its cost (inf to keep it)."""
    if wall is None and cost is None:
        raise MazeError("update needs wall=True, wall=False or cost=...")
    costs = np.full(count, np.inf)
    if cost is not None:
        costs[:] = one_or_each(cost, "cost", count)
        bad = ~((costs >= 0) & (costs <= MAX_COST)) & (costs != np.inf)
        if bad.any():
            raise MazeError(f"cost must be from 0 to {MAX_COST:g}, or inf, not {costs[bad][0]}")
    blocked = np.zeros(count, bool) if cost is None else costs == np.inf
    if wall is not None:
        flags = one_or_each(wall, "wall", count)
        if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
            raise MazeError(f"wall must be True or False, not {wall!r:.60}")
        blocked |= flags != 0
    return blocked, costs


def one_or_each(value: Any, name: str, count: int) -> Array:
    with suppress(ValueError):
        array = np.asarray(value)
        if array.dtype.kind in "biuf" and array.shape in ((), (count,)):
            return array
    raise MazeError(f"{name} must be one value, or one for each of the {count} cells")
