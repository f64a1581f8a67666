"""The moves of a grid, and the order in which a search tries them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from mazeway.cells import Cell, as_cell, as_flag, is_iterable, is_number, is_sequence, whole_number
from mazeway.errors import MazeError
from mazeway.kernels.model.move_table import MoveTable
from mazeway.wording import option, setting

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
IN_SPACE = (
    *((0, *offset) for offset in STRAIGHT),
    (-1, 0, 0),
    (1, 0, 0),
    *(m for zeros in (1, 0) for m in product((-1, 0, 1), repeat=3) if m.count(0) == zeros),
)
NAMED: dict[int, dict[int | str, tuple[Cell, ...]]] = {
    2: {
        4: STRAIGHT,
        8: STRAIGHT + DIAGONAL,
        "hex": ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1)),  # from an even row
        "knight": ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)),
    },
    3: {6: IN_SPACE[:6], 18: IN_SPACE[:18], 26: IN_SPACE},
}


@dataclass(frozen=True)
class Movement:
    """The rules that decide which moves exist and how long they are."""

    moves: int | str | tuple[Cell, ...]
    corners: str
    diagonal_cost: float
    wrap: bool
    spacing: tuple[float, ...]

    @property
    def dimensions(self) -> int:
        return len(self.spacing)

    @property
    def open_sides(self) -> int:
        return OPEN_SIDES[self.corners]

    @cached_property
    def offsets(self) -> tuple[Cell, ...]:
        """Each move as the change in a cell's coordinates, numbered as the kernels number them."""
        return self.moves if isinstance(self.moves, tuple) else NAMED[self.dimensions][self.moves]

    @property
    def odd_row_offsets(self) -> tuple[Cell, ...]:
        return HEX_ODD_ROW if self.moves == "hex" else self.offsets

    @cached_property
    def lengths(self) -> list[float]:
        if self.moves == "hex":
            return [self.spacing[0]] * len(self.offsets)
        is_even = len(set(self.spacing)) == 1
        return [
            self.diagonal_cost * self.spacing[0]
            if is_even and len(self.sides(offset)) == 2
            else math.hypot(*self.extent(offset))
            for offset in self.offsets
        ]

    def extent(self, offset: Cell) -> list[float]:
        return [cells * size for cells, size in zip(offset, self.spacing, strict=True)]

    def sides(self, offset: Cell) -> list[Cell]:
        """The cells that a diagonal passes between: for (1, 1), they are (0, 1) and (1, 0)."""
        if self.moves == "hex" or max(map(abs, offset)) > 1:
            return []
        return list(product(*({0: None, part: None} for part in offset)))[1:-1]

    @property
    def has_diagonals(self) -> bool:
        return any(map(self.sides, self.offsets))

    @cached_property
    def table(self) -> MoveTable:
        return MoveTable(self)


def movement_for(*keywords: Any) -> Movement:
    """Check the movement keywords of a grid. Grids with the same rules share the answer."""
    try:
        return checked_movement(*keywords)
    except TypeError:  # a list cannot be a key of the cache
        return checked_movement.__wrapped__(*keywords)


@lru_cache(maxsize=64, typed=True)  # or True would pass for 1, once 1 had been seen
def checked_movement(
    dimensions: int, moves: Any, corners: Any, diagonal_cost: Any, wrap: Any, spacing: Any
) -> Movement:
    if not isinstance(corners, str) or corners not in OPEN_SIDES:
        raise MazeError(f'corners must be "never", "one" or "always", not {corners!r:.60}')
    if dimensions == 3 and corners == "one":
        one = setting("corners", "one")
        raise MazeError(f'{one} needs a 2D grid; in 3D, use "never" or "always"')
    if not (is_number(diagonal_cost) and 1 <= diagonal_cost <= 2):
        raise MazeError(f"{option('diagonal_cost')} must be from 1 to 2, not {diagonal_cost!r:.60}")
    moves, spacing = checked_moves(moves, dimensions), checked_spacing(spacing, dimensions)
    is_uneven = len(set(spacing)) > 1
    if diagonal_cost != SQRT2 and (is_uneven or dimensions == 3):
        raise MazeError(f"{option('diagonal_cost')} needs a 2D grid of square cells; leave it out")
    if moves == "hex" and is_uneven:
        raise MazeError("with hex moves, spacing must be one number")
    return Movement(moves, corners, float(diagonal_cost), as_flag(wrap, "wrap"), spacing)


def checked_spacing(spacing: Any, dimensions: int) -> tuple[float, ...]:
    sizes = (
        list(spacing) if is_sequence(spacing) else [1 if spacing is None else spacing] * dimensions
    )
    if len(sizes) != dimensions or not all(
        is_number(size) and 1e-9 <= size <= 1e9 for size in sizes
    ):
        raise MazeError(
            f"spacing must be one number or {dimensions}, each from 1e-9 to 1e9, "
            f"not {spacing!r:.60}"
        )
    return tuple(map(float, sizes))


def checked_moves(moves: Any, dimensions: int) -> int | str | tuple[Cell, ...]:
    named = NAMED[dimensions]
    name = moves if isinstance(moves, int | str) else whole_number(moves)
    if moves is None:
        return next(iter(named))
    if name is not None and name in named:
        return name
    if name is not None or not is_iterable(moves):
        choices = ", ".join(f'"{key}"' if isinstance(key, str) else str(key) for key in named)
        raise MazeError(
            f"moves must be {choices} or a list of offsets on a {dimensions}D grid, "
            f"not {moves!r:.60}"
        )
    listed = (as_cell(offset, "each offset in moves", dimensions) for offset in moves)
    offsets = tuple(dict.fromkeys(listed))
    if (zero := (0,) * dimensions) in offsets:
        raise MazeError(f"moves has the zero offset {zero}, which goes nowhere; leave it out")
    if not 1 <= len(offsets) <= MAX_MOVES:
        raise MazeError(f"moves needs 1 to {MAX_MOVES} offsets, not {len(offsets)}")
    if max(abs(part) for offset in offsets for part in offset) > MAX_REACH:
        raise MazeError(f"a move may cross at most {MAX_REACH} rows or columns; use a portal")
    return offsets


def lettered_moves(movement: Movement) -> dict[str, Cell]:
    """U, D, L and R as offsets. In 3D they stay on their level."""
    return {key: (0, *offset)[-movement.dimensions :] for key, offset in LETTERS.items()}


def heading_move(movement: Movement, heading: Any) -> int:
    """The number of the move that a letter or an offset names."""
    if isinstance(heading, str):
        if movement.moves == "hex" and heading.upper() in ("U", "D"):
            raise MazeError(
                "a hexagon has two moves up and two down, so give the heading as one of the "
                f"offsets from an even row: {movement.offsets}"
            )
        offset = lettered_moves(movement).get(heading.upper())
    else:
        offset = as_cell(heading, "heading", movement.dimensions)
    if offset not in movement.offsets:
        raise MazeError(
            f'heading must be "U", "D", "L", "R" or an offset, and one of the grid\'s moves '
            f"{movement.offsets}, not {heading!r:.60}"
        )
    return movement.offsets.index(offset)


def move_order(movement: Movement, order: Order | None, default: str) -> bytes:
    """The numbers of all the moves, in the order to try them.

    Letters order the straight moves, and any others follow. A list must name every move.
    """
    if order is None:
        return lettered_order(movement, default)
    if isinstance(order, str):
        if sorted(order.upper()) != sorted(LETTERS):
            raise MazeError(f"order must use each of U, D, L and R once, not {order!r:.60}")
        has_letters = {*lettered_moves(movement).values()} <= {*movement.offsets}
        if movement.moves == "hex" or not has_letters:
            raise MazeError(f"with these moves, order must list the offsets {movement.offsets}")
        return lettered_order(movement, order.upper())
    listed = order if is_iterable(order) else [order]
    offsets = [as_cell(offset, "each offset in order", movement.dimensions) for offset in listed]
    if sorted(offsets) != sorted(movement.offsets):
        raise MazeError(f"order must list each of the grid's moves once: {movement.offsets}")
    return bytes(map(movement.offsets.index, offsets))


@lru_cache(maxsize=256)
def lettered_order(movement: Movement, letters: str) -> bytes:
    offsets = lettered_moves(movement)
    first = [offsets[letter] for letter in letters if offsets[letter] in movement.offsets]
    return bytes(map(movement.offsets.index, dict.fromkeys([*first, *movement.offsets])))


def order_text(movement: Movement, order: bytes) -> str:
    """An order from `move_order` as people read it: "UDLR", or offsets where letters fail."""
    offsets = [movement.offsets[move] for move in order]
    letter_of = {offset: letter for letter, offset in lettered_moves(movement).items()}
    if sorted(offsets) == sorted(letter_of):
        return "".join(letter_of[offset] for offset in offsets)
    if movement.moves == 8:
        return " ".join(letter_of.get((r, 0), "") + letter_of.get((0, c), "") for r, c in offsets)
    return " ".join(str(offset).replace(" ", "") for offset in offsets)
