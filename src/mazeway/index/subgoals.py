"""The subgoal graph of a plain grid: far fewer nodes than cells, and the same cheapest routes.

A subgoal is a cell where a cheapest route may bend round a wall: Uras, Koenig and Hernández,
"Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013). Slanted walls have one at
every step, so two rules keep the graph and the queries small.

- A taut route passes a corner and never heads into it. So a subgoal counts only for travel along
  the diagonal that passes its wall by, and along rows and columns. Two that count for the same
  diagonal are joined if no wall and no third lies in the parallelogram between them.
- An end of a query joins the graph where jump point search would first stop, and not at every
  subgoal in sight.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.kernels.hierarchy import rays

Array = NDArray[Any]
Direction = tuple[int, int]

DIRECTIONS = [(down, right) for down, right in product((-1, 0, 1), repeat=2) if down or right]
DIAGONALS = [(down, right) for down, right in DIRECTIONS if down and right]
LONG_RUN = 255


class PlainGrid:
    """A 4-way or 8-way grid with equal costs. Masks are flat, and include a ring of walls."""

    def __init__(self, walls: Array, diagonal_length: float | None, open_sides: int) -> None:
        """A diagonal move needs `open_sides` open cells beside it; no length means 4-way."""
        self.is_open = np.pad(~walls, 1).ravel()
        self.stride: int = walls.shape[1] + 2
        self.has_diagonals = diagonal_length is not None
        self.diagonal_length = diagonal_length or 2
        self.open_sides = open_sides if self.has_diagonals else 2
        self.subgoals_for = {right: self.subgoals_along(right) for right in (-1, 1)}
        self.is_subgoal = self.subgoals_for[-1] | self.subgoals_for[1]

    def step(self, down: int, right: int) -> int:
        return down * self.stride + right

    def open_at(self, down: int, right: int) -> Array:
        return np.roll(self.is_open, -self.step(down, right))

    def can_move(self, down: int, right: int) -> Array:
        allowed: Array = self.is_open & self.open_at(down, right)
        if down and right and self.open_sides:
            one, other = self.open_at(down, 0), self.open_at(0, right)
            allowed &= one & other if self.open_sides == 2 else one | other
        return allowed

    def is_off_corner(self, down: int, right: int) -> Array:
        """The cells that touch a wall's corner in that diagonal direction, but not its sides."""
        return self.can_move(down, 0) & self.open_at(0, right) & ~self.open_at(down, right)

    def cuts_corner(self, down: int, right: int) -> Array:
        return self.can_move(down, right) & ~(self.open_at(down, 0) & self.open_at(0, right))

    def subgoals_along(self, right: int) -> Array:
        """Those that count for travel down and to the right (1) or left (-1), or back."""
        if self.open_sides == 2:
            return self.is_off_corner(-1, right) | self.is_off_corner(1, -right)
        return self.cuts_corner(1, right) | self.cuts_corner(-1, -right)

    def edges(self) -> Iterator[tuple[Array, Array, Array]]:
        """Batches of (from, to, length) between cells, each edge in one direction."""
        for tails, heads in self.joined_cells():
            rows, cols = np.abs(
                np.subtract(np.divmod(tails, self.stride), np.divmod(heads, self.stride))
            )
            both = np.minimum(rows, cols)
            yield tails, heads, rows + cols - 2 * both + both * float(self.diagonal_length)

    def joined_cells(self) -> Iterator[tuple[Array, Array]]:
        for direction in (0, 1), (1, 0):
            yield self.pairs_in_line(direction, self.is_subgoal)
        for right, is_subgoal in self.subgoals_for.items():
            first, seconds = (1, 0), [(0, right)]
            if self.has_diagonals:
                first, seconds = (1, right), [(0, right), (1, 0)]
                yield self.pairs_in_line(first, is_subgoal)
            sources = np.flatnonzero(is_subgoal).astype(np.intc)
            first_leg = self.step(*first), self.runs_until(first, is_subgoal)
            for second in seconds:
                second_leg = self.step(*second), self.runs_until(second, is_subgoal)
                yield rays.pairs_in_sight(sources, as_bytes(is_subgoal), *first_leg, *second_leg)

    def runs_until(self, direction: Direction, is_subgoal: Array) -> Array:
        """The moves that can be made from each cell, up to a wall or onto a subgoal."""
        step, can_move = self.step(*direction), self.can_move(*direction)
        onward = rays.run_lengths(as_bytes(can_move & ~is_subgoal), step)
        runs: Array = (np.roll(onward, -step) + 1) * can_move
        return runs

    def pairs_in_line(self, direction: Direction, is_subgoal: Array) -> tuple[Array, Array]:
        tails = np.flatnonzero(is_subgoal).astype(np.intc)
        heads = tails + self.runs_until(direction, is_subgoal)[tails] * self.step(*direction)
        is_pair = is_subgoal[heads] & (heads != tails)
        return tails[is_pair], heads[is_pair]

    def is_jump_point(self, down: int, right: int) -> Array:
        """The cells where a route that arrives by this move may be forced to turn."""
        if self.open_sides == 2:
            if down and right:
                return np.zeros_like(self.is_open)
            one, other = (self.is_off_corner(-down or side, -right or side) for side in (-1, 1))
        elif down and right:
            one = ~self.open_at(-down, 0) & self.can_move(-down, right)
            other = ~self.open_at(0, -right) & self.can_move(down, -right)
        else:
            one, other = (
                ~self.open_at(side * abs(right), side * abs(down))
                & self.can_move(down or side, right or side)
                for side in (-1, 1)
            )
        return one | other

    def entry_arrays(self, node_of: Array) -> tuple[Array, Array, Array]:
        """(runs, tops, jump points) for an `EntryTable`. `node_of` gives each subgoal's node."""
        can_move = {direction: as_bytes(self.can_move(*direction)) for direction in DIRECTIONS}
        runs = np.zeros((len(self.is_open), 8), np.uint8)
        for column, direction in enumerate(DIRECTIONS):
            lengths = rays.run_lengths(can_move[direction], self.step(*direction))
            runs[:, column] = np.minimum(lengths, LONG_RUN)

        def jump_points(direction: Direction) -> Array:
            return np.where(self.is_jump_point(*direction), node_of, -1)

        def first_ahead(direction: Direction) -> Array:
            step = self.step(*direction)
            return rays.first_ahead(can_move[direction], step, jump_points(direction))

        all_tops, lists = [], list[Array]()
        for down, right in DIAGONALS if self.has_diagonals else [(-1, 0), (1, 0)]:
            if not right:
                on_line, sides = np.full_like(node_of, -1), [(0, down), (0, -down)]
            else:
                on_line = jump_points((down, right))
                sides = [(0, right), (down, 0)] if down == right else [(down, 0), (0, right)]
            line = as_bytes(self.is_open), can_move[down, right], self.step(down, right)
            tops, nodes = rays.list_jump_points(*line, on_line, *map(first_ahead, sides))
            all_tops.append(tops + sum(map(len, lists)))
            lists.append(nodes)
        return runs, np.column_stack(all_tops), np.concatenate(lists)


def as_bytes(mask: Array) -> Array:
    return mask.view(np.uint8)
