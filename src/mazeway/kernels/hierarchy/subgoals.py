"""The subgoal graph of a grid with equal costs: far fewer nodes than cells, and the same distances.

A subgoal is a cell where a cheapest route may have to bend round a wall. Two cells are in sight of
each other when no wall and no other subgoal lies in the parallelogram between them, which makes
every direct way across it legal. Some cheapest route always runs from sight to sight.
Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013).
"""

from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.hierarchy.arcs import NO_ARC, Arc, ArcList, append
from cython.cimports.mazeway.kernels.hierarchy.path import Place
from numpy.typing import NDArray

cnp.import_array()

# Directions turn clockwise from up, so the odd ones are diagonal.
DOWN = cython.declare(cython.int[8], [-1, -1, 0, 1, 1, 1, 0, -1])
RIGHT = cython.declare(cython.int[8], [0, 1, 1, 1, 0, -1, -1, -1])
DIRECTION = cython.declare(cython.int[9], [7, 0, 1, 6, 0, 2, 5, 4, 3])  # by 3 * down + right + 4

# A run is twice the number of plain cells ahead, plus one if a subgoal comes next. A byte that
# holds FAR says that the run goes on from the last of its cells.
FAR = cython.declare(cython.int, 254)


def measure_runs(
    is_open: cython.uchar[::1],
    is_subgoal: cython.uchar[::1],
    stride: cython.int,
    open_sides: cython.int,
    check_in: Callable[[], object],
) -> NDArray[np.uint8]:
    """The run from each cell in each direction. A diagonal needs `open_sides` cells beside it."""
    size: cython.int = len(is_open)
    table = np.zeros((size, 8), np.uint8)
    runs: cython.uchar[:, ::1] = table
    direction: cython.int
    i: cython.int
    with cython.nogil:
        for direction in range(8):
            down: cython.int = DOWN[direction] * stride
            right: cython.int = RIGHT[direction]
            for i in range(size):
                if i & 0xFFFFFF == 0xFFFFFF:
                    with cython.gil:
                        check_in()
                cell: cython.int = i if down + right < 0 else size - 1 - i  # after the cell ahead
                ahead: cython.int = cell + down + right
                if not is_open[cell] or not is_open[ahead]:
                    continue
                if direction & 1 and is_open[cell + down] + is_open[cell + right] < open_sides:
                    continue
                run: cython.int = 1 if is_subgoal[ahead] else runs[ahead, direction] + 2
                runs[cell, direction] = min(run, FAR)
    return table


@cython.final
@cython.cclass
class Subgoals:
    """Finds what is in sight of a cell. Without a `diagonal_cost`, moves are 4-way."""

    steps: cython.int[8]

    def __init__(self, table: Any, stride: int, diagonal_cost: float | None) -> None:
        self.table = np.ascontiguousarray(table)
        self.runs = cython.cast(cython.p_uchar, cnp.PyArray_DATA(self.table))
        self.stride = stride
        self.diagonals = diagonal_cost is not None
        self.diagonal_cost = diagonal_cost or 0
        for direction in range(8):
            self.steps[direction] = DOWN[direction] * stride + RIGHT[direction]

    def __reduce__(self) -> tuple[Any, ...]:
        return Subgoals, (self.table, self.stride, self.diagonal_cost or None)

    def edges(self, cells: cython.int[::1]) -> tuple[Any, Any, Any]:
        """(from, to, length) for every subgoal in sight of each of the cells."""
        found: ArcList = ArcList(cython.NULL, 0, 0)
        i: cython.int
        try:
            with cython.nogil:
                for i in range(len(cells)):
                    self.sweep(cells[i], cython.address(found))
            ends: cython.int[:, ::1] = np.empty((2, found.size), np.intc)
            lengths: cython.double[::1] = np.empty(found.size)
            for i in range(found.size):
                ends[0, i] = found.arcs[i].owner
                ends[1, i] = found.arcs[i].target
                lengths[i] = found.arcs[i].cost
        finally:
            free(found.arcs)
        return np.asarray(ends)[0], np.asarray(ends)[1], np.asarray(lengths)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def run(self, cell: cython.int, direction: cython.int) -> cython.int:
        total: cython.int = 0
        run = self.runs + cython.cast(cython.Py_ssize_t, cell) * 8 + direction
        while run[0] == FAR:
            total += FAR
            run += cython.cast(cython.Py_ssize_t, self.steps[direction]) * (FAR // 2) * 8
        return total + run[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sweep(self, cell: cython.int, found: cython.pointer[ArcList]) -> cython.int:
        """Append an arc from the cell to each subgoal in sight, between cells rather than nodes."""
        turn: cython.int = 1 if self.diagonals else 2
        i: cython.int
        for i in range(8 // turn):
            direction: cython.int = i * turn
            run: cython.int = self.run(cell, direction)
            if run & 1:
                moves: cython.int = (run >> 1) + 1
                length: cython.double = moves * (self.diagonal_cost if direction & 1 else 1)
                subgoal: cython.int = cell + moves * self.steps[direction]
                append(found, Arc(length, cell, subgoal, NO_ARC, NO_ARC))
            if i & 1:
                self.sweep_wedge(cell, direction, direction - turn, found)
                self.sweep_wedge(cell, direction, (direction + turn) & 7, found)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sweep_wedge(
        self, cell: cython.int, spine: cython.int, rib: cython.int, found: cython.pointer[ArcList]
    ) -> cython.int:
        """Walk along the spine and look down each rib, never farther than the shortest so far."""
        clear: cython.int = self.run(cell, rib) >> 1
        stretch: cython.double = self.diagonal_cost if self.diagonals else 1
        here: cython.int = cell
        along: cython.int
        for along in range(1, (self.run(cell, spine) >> 1) + 1):
            if not clear:
                break
            here += self.steps[spine]
            run: cython.int = self.run(here, rib)
            if run >> 1 < clear:
                clear = run >> 1
                if run & 1:
                    subgoal: cython.int = here + (clear + 1) * self.steps[rib]
                    append(found, Arc(along * stretch + (clear + 1), cell, subgoal, NO_ARC, NO_ARC))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_beeline(self, cell: cython.int, start: Place, goal: Place) -> cython.bint:
        """Whether the line that `draw_line` would draw from this cell meets plain cells only."""
        rows: cython.int = goal.row - start.row
        cols: cython.int = goal.col - start.col
        down: cython.int = (rows > 0) - (rows < 0)
        right: cython.int = (cols > 0) - (cols < 0)
        both: cython.int = min(abs(rows), abs(cols)) if self.diagonals else 0
        moves = cython.declare(cython.int[3], [both, abs(rows) - both, abs(cols) - both])
        turns = cython.declare(cython.int[3], [3 * down + right, 3 * down, right])
        leg: cython.int
        for leg in range(3):
            direction: cython.int = DIRECTION[turns[leg] + 4]
            if self.run(cell, direction) >> 1 < moves[leg]:
                return False
            cell += moves[leg] * self.steps[direction]
        return True
