# cython: infer_types=True
"""Straight lines between the centres of cells: what stops them, and what they cost.

A line costs its length within each cell times that cell's cost. Where it passes exactly through a
corner, it is held to the grid's rule for a diagonal move.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, sqrt
from cython.cimports.libc.stdint import int64_t
from cython.cimports.mazeway.kernels.basics.signals import count_work
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import Terrain, cell_of, point_of, read_point
from cython.cimports.mazeway.kernels.sight import Line

ROUNDS = cython.declare(cython.const[cython.int], 3)  # of sliding and dropping; more gain little
ROUNDING = cython.declare(cython.const[cython.double], 1 + 1e-9)  # of a sum along a line


def is_clear(board: Board, one: cython.int, other: cython.int) -> bool:
    """Whether nothing stops the line between two cells."""
    return bool(sees(cython.address(board.terrain), one, other))


def are_clear(board: Board, ones: cython.int[::1], others: cython.int[::1]) -> Any:
    """`is_clear` for each pair."""
    terrain = cython.address(board.terrain)
    clear: cython.uchar[::1] = np.empty(len(ones), np.uint8)
    work: cython.size_t = 0
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(len(ones)):
            clear[i] = sees(terrain, ones[i], others[i])
            count_work(cython.address(work), terrain.levels + terrain.rows + terrain.cols)
    return np.asarray(clear).view(bool)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def sees(terrain: cython.pointer[Terrain], one: cython.int, other: cython.int) -> cython.bint:
    return mean_cost(terrain, point_of(terrain, one), point_of(terrain, other), False, 0) < INFINITY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def set_axis(
    line: cython.pointer[Line], axis: cython.int, shift: cython.int, stride: cython.int
) -> cython.void:
    line.step[axis] = stride if shift > 0 else -stride
    line.door[axis] = 1 << 2 * axis + (shift > 0) >> 2  # U=1, D=2, L=4, R=8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mean_cost(
    terrain: cython.pointer[Terrain],
    a: Point,
    b: Point,
    is_priced: cython.bint,
    dearest: cython.double,
) -> cython.double:
    """Of the ground along a line; 1 unless it `is_priced`.

    It is inf if something stops the line, or if the line is priced and meets a cell dearer than
    `dearest`.
    """
    # Given constants, the compiler makes a quicker copy of the loop for the commonest line.
    if a.level == b.level and not is_priced and not terrain.exits:
        return follow_line(terrain, a, b, False, 0, True)
    return follow_line(terrain, a, b, is_priced, dearest, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def follow_line(
    terrain: cython.pointer[Terrain],
    a: Point,
    b: Point,
    is_priced: cython.bint,
    dearest: cython.double,
    is_plain: cython.bint,
) -> cython.double:
    """A plain line stays on one level and meets no thin walls."""
    line = cython.declare(Line)
    set_axis(cython.address(line), 0, b.level - a.level, terrain.level_stride)
    set_axis(cython.address(line), 1, b.row - a.row, terrain.stride)
    set_axis(cython.address(line), 2, b.col - a.col, 1)
    # Time along the line is in whole numbers, so that corners are told exactly.
    levels: int64_t = 1 if is_plain else max(abs(b.level - a.level), 1)
    rows: int64_t = max(abs(b.row - a.row), 1)
    cols: int64_t = max(abs(b.col - a.col), 1)
    end: int64_t = 2 * levels * rows * cols
    # Along each axis: when the next border between cells comes.
    level_due: int64_t = rows * cols if a.level != b.level else end
    row_due: int64_t = levels * cols if a.row != b.row else end
    col_due: int64_t = levels * rows if a.col != b.col else end
    cell: cython.Py_ssize_t = cell_of(terrain, a)
    entered: int64_t = 0
    total: cython.double = 0
    blocked = terrain.blocked
    while not blocked[cell]:
        now: int64_t = min(row_due, col_due) if is_plain else min(level_due, row_due, col_due)
        if is_priced:
            if terrain.costs[cell] > dearest:
                break
            total += terrain.costs[cell] * (min(now, end) - entered)
            entered = now
        if now >= end:
            return total / end if is_priced else 1
        before: cython.int = cell
        axes: cython.int = 0
        if not is_plain and level_due == now:
            level_due, cell, axes = level_due + 2 * rows * cols, cell + line.step[0], 1
        if row_due == now:
            row_due, cell, axes = row_due + 2 * levels * cols, cell + line.step[1], axes | 2
        if col_due == now:
            col_due, cell, axes = col_due + 2 * levels * rows, cell + line.step[2], axes | 4
        is_simple: cython.bint = not axes & axes - 1 and (is_plain or not terrain.exits)
        if not (is_simple or may_cross(terrain, cython.address(line), before, axes)):
            break
    return INFINITY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def may_cross(
    terrain: cython.pointer[Terrain], line: cython.pointer[Line], cell: cython.int, axes: cython.int
) -> cython.bint:
    """Whether the borders along these axes may be crossed at once: in any order, or in some."""
    needs_every_order: cython.bint = terrain.moves.open_sides == 2
    axis: cython.int
    for axis in range(3):
        if axes >> axis & 1:
            side, rest = cell + line.step[axis], axes ^ 1 << axis
            is_open: cython.bint = not terrain.exits or terrain.exits[cell] & line.door[axis] != 0
            if rest and is_open:
                is_open = not (terrain.moves.open_sides and terrain.blocked[side])
                is_open = is_open and may_cross(terrain, line, side, rest)
            if is_open != needs_every_order:
                return is_open
    return needs_every_order


@cython.final
@cython.cclass
class Smoother:
    """Pulls a path taut. Its bends are positions along the path."""

    board: Board
    terrain: cython.pointer[Terrain]
    is_priced: cython.bint  # else only lengths matter
    path: cython.int[:, ::1]
    step_costs: cython.double[::1]  # of the line to each position from the one before
    bends: cython.int[::1]
    count: cython.int
    work: cython.size_t

    def __init__(self, board: Board, path: Any) -> None:
        self.board, self.path = board, path
        self.terrain = cython.address(board.terrain)
        self.is_priced = self.terrain.lowest_cost < self.terrain.highest_cost
        self.bends = np.zeros(len(path), np.intc)
        self.step_costs = np.empty(len(path))
        position: cython.int
        for position in range(len(path)):
            self.step_costs[position] = self.cost(max(position - 1, 0), position, INFINITY)

    def first_blocked(self) -> int | None:
        """The first position whose cell, or the move to it, is blocked."""
        position: cython.int
        for position in range(len(self.path)):
            if self.step_costs[position] == INFINITY:
                return int(position)
        return None

    def waypoints(self, pinned: Sequence[int]) -> Any:
        """The positions to keep, the `pinned` ones among them. No move may be blocked."""
        kept = [np.zeros(1, np.intc)]
        first: cython.int = 0
        last: cython.int
        for last in pinned:
            with cython.nogil:
                self.bends[0], self.count = first, 1
                while self.bends[self.count - 1] < last:
                    self.bends[self.count] = self.far_shortcut(self.bends[self.count - 1], last)
                    self.count += 1
                for _ in range(ROUNDS):
                    moves = self.slide_bends()
                    if not self.drop_bends() and not moves:
                        break
            kept.append(np.array(self.bends[1 : self.count]))
            first = last
        return np.concatenate(kept)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def far_shortcut(self, here: cython.int, last: cython.int) -> cython.int:
        """A far position to go straight to. Doubling, then halving, keeps long runs cheap."""
        seen: cython.int = here + 1
        stride: cython.int = 1
        while seen + stride <= last and self.shortcut(here, seen + stride) < INFINITY:
            seen += stride
            stride *= 2
        while stride > 1:
            stride //= 2
            if seen + stride <= last and self.shortcut(here, seen + stride) < INFINITY:
                seen += stride
        return seen

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def slide_bends(self) -> cython.int:
        """Move each bend along the path, between its neighbours, where that is cheaper.

        Returns how many moves it made.
        """
        moves: cython.int = 0
        i: cython.int
        for i in range(1, self.count - 1):
            before, after = self.bends[i - 1], self.bends[i + 1]
            cost = self.known_cost(before, self.bends[i]) + self.known_cost(self.bends[i], after)
            shift: cython.int = (after - before) // 2
            while shift:
                offer = self.detour(before, self.bends[i] + shift, after, cost)
                if offer < cost:
                    self.bends[i] += shift
                    cost = offer
                    moves += 1
                else:  # try the other way, and then half as far
                    shift = -shift if shift > 0 else -shift // 2
        return moves

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def detour(
        self, before: cython.int, bend: cython.int, after: cython.int, to_beat: cython.double
    ) -> cython.double:
        """The cost of two shortcuts that meet at a bend; inf if it is plainly no gain."""
        lowest = self.terrain.lowest_cost if self.is_priced else 1
        if not before < bend < after:
            return INFINITY
        if lowest * (self.length(before, bend) + self.length(bend, after)) >= to_beat:
            return INFINITY
        cost = self.shortcut(before, bend)
        return cost + self.shortcut(bend, after) if cost < to_beat else INFINITY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def drop_bends(self) -> cython.int:
        """Drop each bend whose two neighbours can be joined at no more cost. Returns how many."""
        kept: cython.int = 1
        i: cython.int
        for i in range(1, self.count):
            after = self.bends[i]
            while kept > 1:
                before, bend = self.bends[kept - 2], self.bends[kept - 1]
                cost = self.known_cost(before, bend) + self.known_cost(bend, after)
                if self.shortcut(before, after) > cost * ROUNDING:
                    break
                kept -= 1
            self.bends[kept] = after
            kept += 1
        dropped, self.count = self.count - kept, kept
        return dropped

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def shortcut(self, here: cython.int, there: cython.int) -> cython.double:
        """The cost of a line; inf if it is stopped, or dearer than the stretch that it replaces.

        Nor may it enter dearer ground than the stretch does: a shorter line could pay for that.
        """
        if not self.is_priced:
            return self.cost(here, there, INFINITY)
        stretch: cython.double = 0
        dearest: cython.double = self.cell_cost(here)
        position: cython.int
        for position in range(here + 1, there + 1):
            stretch += self.step_costs[position]
            dearest = max(dearest, self.cell_cost(position))
        cost = self.cost(here, there, dearest)
        return cost if cost <= stretch * ROUNDING else INFINITY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def known_cost(self, here: cython.int, there: cython.int) -> cython.double:
        """The cost of a line that is known to be clear."""
        return self.cost(here, there, INFINITY) if self.is_priced else self.length(here, there)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cost(self, here: cython.int, there: cython.int, dearest: cython.double) -> cython.double:
        count_work(cython.address(self.work), there - here + 1)
        mean = mean_cost(self.terrain, self.point(here), self.point(there), self.is_priced, dearest)
        return mean * self.length(here, there) if mean < INFINITY else INFINITY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def length(self, here: cython.int, there: cython.int) -> cython.double:
        a, b = self.point(here), self.point(there)
        spacing: cython.p_double = self.terrain.moves.spacing
        levels, rows = spacing[0] * (b.level - a.level), spacing[1] * (b.row - a.row)
        cols = spacing[2] * (b.col - a.col)
        return sqrt(levels * levels + rows * rows + cols * cols)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def point(self, position: cython.int) -> Point:
        return read_point(self.terrain, cython.address(self.path[position, 0]))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_cost(self, position: cython.int) -> cython.double:
        return self.terrain.costs[cell_of(self.terrain, self.point(position))]
