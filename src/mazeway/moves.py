"""The moves of a grid, and the order in which a search tries them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any

from mazeway.cells import Cell, as_cell, as_flag, is_iterable, whole_number
from mazeway.errors import MazeError
from mazeway.kernels.model.move_table import MoveTable

Moves = int | str | Sequence[Cell]
Order = str | Sequence[Cell]

SQRT2 = math.sqrt(2)
MAX_MOVES = 120
MAX_REACH = 1000
LETTERS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8  # the bits of `exits`
OPEN_SIDES = {"never": 2, "one": 1, "always": 0}

STRAIGHT = tuple(LETTERS.values())
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
HEX_ODD_ROW = ((-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0))
NAMED: dict[int | str, tuple[Cell, ...]] = {
    4: STRAIGHT,
    8: STRAIGHT + DIAGONAL,
    "hex": ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1)),  # from an even row
    "knight": ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)),
}


@dataclass(frozen=True)
class Movement:
    """The rules that decide which moves exist and how long they are."""

    moves: int | str | tuple[Cell, ...]
    corners: str
    diagonal_cost: float
    wrap: bool

    @cached_property
    def offsets(self) -> tuple[Cell, ...]:
        """Each move as (rows, cols), numbered as the kernels number them."""
        return self.moves if isinstance(self.moves, tuple) else NAMED[self.moves]

    @cached_property
    def lengths(self) -> list[float]:
        if self.moves == "hex":
            return [1.0] * len(self.offsets)
        return [self.diagonal_cost if m in DIAGONAL else math.hypot(*m) for m in self.offsets]

    @cached_property
    def table(self) -> MoveTable:
        return MoveTable(
            self.offsets,
            HEX_ODD_ROW if self.moves == "hex" else self.offsets,
            self.lengths,
            self.moves,
            OPEN_SIDES[self.corners],
            self.diagonal_cost,
            self.wrap,
        )


def movement_for(moves: Any, corners: Any, diagonal_cost: Any, wrap: Any) -> Movement:
    """Check the movement keywords of a grid. Grids with the same rules share the answer."""
    try:
        return checked_movement(moves, corners, diagonal_cost, wrap)
    except TypeError:  # a list of offsets cannot be a key of the cache
        return checked_movement.__wrapped__(moves, corners, diagonal_cost, wrap)


@lru_cache(maxsize=64)
def checked_movement(moves: Any, corners: Any, diagonal_cost: Any, wrap: Any) -> Movement:
    if not isinstance(corners, str) or corners not in OPEN_SIDES:
        raise MazeError(f'corners must be "never", "one" or "always", not {corners!r:.60}')
    if not isinstance(diagonal_cost, float | Real) or diagonal_cost < 1 or not diagonal_cost <= 2:
        raise MazeError(f"diagonal_cost must be from 1 to 2, not {diagonal_cost!r:.60}")
    return Movement(checked_moves(moves), corners, float(diagonal_cost), as_flag(wrap, "wrap"))


def checked_moves(moves: Any) -> int | str | tuple[Cell, ...]:
    name = moves if isinstance(moves, int | str) else whole_number(moves)
    if name is not None and name in NAMED:
        return name
    if name is not None or not is_iterable(moves):
        raise MazeError(
            f'moves must be 4, 8, "hex", "knight" or a list of offsets, not {moves!r:.60}'
        )
    offsets = tuple(dict.fromkeys(as_cell(offset, "each offset in moves") for offset in moves))
    if (0, 0) in offsets:
        raise MazeError("moves has the zero offset (0, 0), which goes nowhere; leave it out")
    if not 1 <= len(offsets) <= MAX_MOVES:
        raise MazeError(f"moves needs 1 to {MAX_MOVES} offsets, not {len(offsets)}")
    if max(abs(part) for offset in offsets for part in offset) > MAX_REACH:
        raise MazeError(f"a move may cross at most {MAX_REACH} rows or columns; use a portal")
    return offsets


def move_order(movement: Movement, order: Order | None, default: str) -> bytes:
    """The numbers of all the moves, in the order to try them.

    Letters order the straight moves, and any others follow. A list must name every move.
    """
    if order is None:
        return lettered_order(movement, default)
    if isinstance(order, str):
        if sorted(order.upper()) != sorted(LETTERS):
            raise MazeError(f"order must use each of U, D, L and R once, not {order!r:.60}")
        if movement.moves == "hex" or not set(STRAIGHT) <= set(movement.offsets):
            raise MazeError(f"with these moves, order must list the offsets {movement.offsets}")
        return lettered_order(movement, order.upper())
    listed = order if is_iterable(order) else [order]
    offsets = [as_cell(offset, "each offset in order") for offset in listed]
    if sorted(offsets) != sorted(movement.offsets):
        raise MazeError(f"order must list each of the grid's moves once: {movement.offsets}")
    return bytes(map(movement.offsets.index, offsets))


@lru_cache(maxsize=256)
def lettered_order(movement: Movement, letters: str) -> bytes:
    first = [LETTERS[letter] for letter in letters if LETTERS[letter] in movement.offsets]
    return bytes(map(movement.offsets.index, dict.fromkeys([*first, *movement.offsets])))


def order_text(movement: Movement, order: bytes) -> str:
    """An order from `move_order` as people read it: "UDLR", or offsets where letters fail."""
    offsets = [movement.offsets[move] for move in order]
    letter_of = {offset: letter for letter, offset in LETTERS.items()}
    if sorted(offsets) == sorted(STRAIGHT):
        return "".join(letter_of[offset] for offset in offsets)
    if movement.moves == 8:
        return " ".join(letter_of.get((r, 0), "") + letter_of.get((0, c), "") for r, c in offsets)
    return " ".join(f"({rows},{cols})" for rows, cols in offsets)
