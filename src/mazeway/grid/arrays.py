"""The arrays that describe a grid: checked, and copied onto a board."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeway import wording
from mazeway.cells import Cell, Shape, as_inside, is_iterable, refuse_masked
from mazeway.errors import MazeError
from mazeway.kernels.model.board import MAX_CELLS, Board
from mazeway.moves import Movement
from mazeway.quantities import MAX_COST, as_cost

Array = NDArray[Any]
Portal = tuple[Cell, Cell, float]

MAX_LEVELS = 32_767  # a trace keeps a level in two bytes
MAX_PORTALS_A_CELL = 65_000
PRICED_BY_RULE = (
    "a rule gives the whole cost of each move on this grid, so cells have no costs; "
    "call with_rule again with new values"
)
NAME_THE_ARRAY = (
    "name the array by keyword: walls= (1 is blocked), free= (1 is open), codes=, costs= or "
    "exits=. Give at most one of the first three"
)


class Kept(NamedTuple):
    """A keyword's value that comes from an existing grid, and so is checked less strictly.

    A cost of 0 is then meant as a cost, and a portal may have an end on a wall.
    """

    value: Any


def unwrapped(value: Any) -> Any:
    return value.value if isinstance(value, Kept) else value


def check_shape(*shape: int) -> None:
    """Refuse a grid that is empty or past the size limit."""
    if min(shape) < 1:
        raise MazeError(f"the grid is empty: its shape is {shape}")
    if math.prod(shape) > MAX_CELLS or math.prod(side + 2 for side in shape) > 3 * MAX_CELLS + 6:
        raise MazeError(f"a grid of shape {shape} is past the limit of {MAX_CELLS:,} cells")
    if len(shape) == 3 and shape[0] > MAX_LEVELS:
        raise MazeError(f"a grid of shape {shape} is past the limit of {MAX_LEVELS:,} levels")


def as_array(value: Any, name: str, shape: Shape | None = None) -> Array:
    """A 2D or 3D array of numbers, which must have `shape` if that is given."""
    refuse_masked(value, name)
    try:
        array = np.asarray(value)
    except ValueError:
        raise MazeError(f"{name} is ragged: {first_ragged_row(value)}") from None
    if array.size == 0:
        raise MazeError(f"{name} is empty: a grid needs at least one row and one column")
    if array.dtype.kind not in "biuf":
        raise MazeError(f"{name} must hold numbers, not {array.dtype}; for text, use mazeway.parse")
    if shape is None and array.ndim not in (2, 3):
        raise MazeError(
            f"{name} must have rows and columns, and in 3D levels, but its shape is {array.shape}"
        )
    if shape is None:
        check_shape(*array.shape)
    elif array.shape != shape:
        raise MazeError(f"{name} has shape {array.shape}, but this grid needs the shape {shape}")
    return array


def first_ragged_row(rows: Iterable[Any]) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row {row} has {length} cells, but row 0 has {lengths[0]}"
    return "every cell must be one number"


def first_where(array: Array, bad: Array) -> str:
    cell = tuple(map(int, np.unravel_index(np.argmax(bad), bad.shape)))
    return f"{array[cell]} at {cell}"


def checked_layers(**given: Any) -> dict[str, Array]:
    """Those of walls, free, codes, costs and exits that are not None, as arrays of one shape."""
    layers: dict[str, Array] = {}
    shape = None
    for name, value in given.items():
        if unwrapped(value) is not None:
            layers[name] = as_array(unwrapped(value), name, shape)
            shape = layers[name].shape
    if not layers or len(layers.keys() & {"walls", "free", "codes"}) > 1:
        raise MazeError(NAME_THE_ARRAY)
    return layers


def new_board(shape: Shape, movement: Movement, pricing: Any) -> Board:
    if not isinstance(pricing, str) or pricing not in ("enter", "mean"):
        raise MazeError(f'pricing must be "enter" or "mean", not {pricing!r:.60}')
    if movement.wrap and movement.moves == "hex" and shape[0] % 2:
        raise MazeError("hex moves with wrap need an even number of rows, so that the edges fit")
    levels, rows, cols = (1, *shape)[-3:]
    return Board(levels, rows, cols, movement.table, pricing == "mean")


def add_walls(board: Board, mask: Array | None, name: str) -> None:
    if mask is None:
        board.set_walls(None, True)
        return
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
    places = np.unravel_index(np.flatnonzero((codes != 0) & ~walls), codes.shape)
    marks = codes[places]
    if ((marks != 2) & (marks != 3)).any():
        raise MazeError(
            "codes may hold only 0 free, 1 wall, 2 start and 3 goal, but has "
            f"{first_where(codes, ~np.isin(codes, range(4)))}; for terrain, use costs="
        )
    starts, goals = (
        list(zip(*(axis[marks == code].tolist() for axis in places), strict=True))
        for code in (2, 3)
    )
    if len(starts) > 1:
        raise MazeError(f"codes has two starts, at {starts[0]} and {starts[1]}; keep one")
    return walls, starts[0] if starts else None, goals


def add_costs(board: Board, costs: Array, is_kept: bool, has_walls: bool) -> None:
    """0 often means a wall, so a cost of 0 is allowed only if the walls are given too."""
    is_single = costs.dtype == np.float32 or costs.itemsize <= 2
    board.set_costs(costs.astype(np.float32 if is_single else np.float64, copy=False), is_kept)
    lowest, highest = board.cost_range
    if lowest < 0:
        culprit = first_where(costs, ~(costs >= 0) & ~board.walls)
        is_nan = culprit.startswith("nan")
        advice = "; to make such cells walls, add walls=np.isnan(costs)" if is_nan else ""
        raise MazeError(f"costs has {culprit}; a cost must be 0 or more, and a wall is inf{advice}")
    if highest > MAX_COST:
        culprit = first_where(costs, (costs > MAX_COST) & ~board.walls)
        raise MazeError(
            f"costs has {culprit}, which could overflow; the limit is {MAX_COST:g}, "
            "and a wall is inf"
        )
    if lowest == 0 and not (is_kept or has_walls):
        raise MazeError(
            f"costs has {first_where(costs, (costs == 0) & ~board.walls)}: is 0 a wall? If so, add "
            "walls=(costs == 0). If such cells are free to enter, add walls=np.isinf(costs), or "
            "any other walls"
        )


def checked_exits(exits: Array, movement: Movement) -> Array:
    if movement.moves not in (4, 8):
        raise MazeError(f"thin walls need {wording.setting('moves', 4)} or 8, on a 2D grid")
    bad = (exits < 0) | (exits > 15) if exits.dtype.kind in "iu" else ~np.isin(exits, range(16))
    if bad.any() or exits.dtype == bool:
        raise MazeError(
            f"exits has {first_where(exits, bad)}; each cell must be a sum of U=1, D=2, L=4 and R=8"
        )
    return exits.astype(np.uint8, copy=False)


def add_rules(board: Board, allowed: Any, costs: Any, movement: Movement) -> None:
    """Take `allowed_moves` and `move_costs`, either of which may be None."""
    shape = (len(movement.offsets), *board.shape)
    if allowed is not None and (allowed := as_array(allowed, "allowed_moves", shape)).dtype != bool:
        raise MazeError(f"allowed_moves must hold True and False, not {allowed.dtype}")
    for move, cells in enumerate(() if allowed is None else allowed):
        board.allow(move, cells)
    for move, plane in enumerate(() if costs is None else as_array(costs, "move_costs", shape)):
        add_move_costs(board, movement, move, plane.astype(np.float64, copy=False))


def add_move_costs(board: Board, movement: Movement, move: int, costs: Array) -> None:
    if board.costs is not None:
        raise MazeError(PRICED_BY_RULE)
    lowest, highest = costs.min(), costs.max()
    if highest == np.inf:
        is_finite = costs != np.inf
        board.allow(move, is_finite)
        highest = np.where(is_finite, costs, 0).max()
    if not (lowest >= 0 and highest <= MAX_COST):
        culprit = first_where(costs, ~((costs >= 0) & (costs <= MAX_COST)) & (costs != np.inf))
        raise MazeError(
            f"the move {movement.offsets[move]} costs {culprit}; a cost must be from 0 to "
            f"{MAX_COST:g}, and inf forbids the move"
        )
    length = movement.lengths[move]
    board.price_move(move, costs, min(lowest, MAX_COST) / length, highest / length)


def add_portals(board: Board, portals: Any) -> tuple[Portal, ...]:
    """Returns the portals as tuples of plain numbers."""
    walls, listed = board.walls, unwrapped(portals)
    checked = []
    for number, portal in enumerate(listed if is_iterable(listed) else [listed]):
        name = f"portal {number}"
        if not isinstance(portal, tuple | list) or len(portal) != 3:
            raise MazeError(f"{name} must be (from_cell, to_cell, cost), not {portal!r:.60}")
        ends = [as_inside(end, f"the end of {name}", walls.shape) for end in portal[:2]]
        for end in ends:
            if walls[end] and not isinstance(portals, Kept):
                raise MazeError(f"{name} has an end on the wall at {end}; move it to an open cell")
        checked.append((ends[0], ends[1], as_cost(portal[2], f"the cost of {name}")))
    for cell, count in Counter(portal[0] for portal in checked).most_common(1):
        if count > MAX_PORTALS_A_CELL:
            raise MazeError(f"{count:,} portals leave {cell}; the limit is {MAX_PORTALS_A_CELL:,}")
    if checked:
        entrances, destinations, costs = map(list, zip(*checked, strict=True))
        board.set_portals(board.indices(entrances), board.indices(destinations), np.array(costs))
    return tuple(checked)


def one_or_each(value: Any, name: str, count: int) -> Array:
    """A new array of `count` numbers, from one number for all or one for each."""
    refuse_masked(value, name)
    with suppress(ValueError):
        array = np.asarray(value)
        if array.dtype.kind in "biuf" and array.shape in ((), (count,)):
            return np.full(count, array)
    each = f", or one for each of the {count} cells, such as values[mask]" * (count > 1)
    raise MazeError(f"{wording.option(name)} must be one value{each}")
