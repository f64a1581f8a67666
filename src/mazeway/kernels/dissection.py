# cython: infer_types=True
"""The costs between many cells of a 2D grid at once, by nested dissection.

To eliminate a cell is to join each way into it to each way out of it, keeping the cheapest, as in
Floyd and Warshall's algorithm. A line of cells cuts a box in two. Each half is eliminated apart,
and then the line, so the matrices in hand are only as wide as the box's edge. Once every cell is
gone, what remains are the costs from the sources to the targets. The work is nearly all on whole
rows of a matrix, which the compiler turns into SIMD. No move may leap over a cell.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memmove
from cython.cimports.mazeway.kernels.basics.job import Job, tick
from cython.cimports.mazeway.kernels.dissection import (
    ELIMINATED,
    IS_SOURCE,
    IS_TARGET,
    Box,
    Front,
    Stack,
    room_for_costs,
    room_for_nodes,
)
from cython.cimports.mazeway.kernels.model.board import Board, data_of
from cython.cimports.mazeway.kernels.model.terrain import Terrain, cell_at, follow, link_cost

__all__ = ["IS_SOURCE", "IS_TARGET", "Dissector", "halves_of"]

SMALLEST_CUT = cython.declare(cython.const[cython.int], 12)  # cells; fewer are eliminated together


def halves_of(box: Box) -> list[Any]:
    """The boxes on either side of the line that cuts this one."""
    halves = cython.declare(Box[2])
    cut(box, halves)
    return [halves[0], halves[1]]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cut(box: Box, halves: cython.pointer[Box]) -> Box:
    """Returns the line across the middle of the box's longer side."""
    halves[0] = halves[1] = line = box
    if box.bottom - box.top > box.right - box.left:
        halves[0].bottom = line.top = (box.top + box.bottom) // 2
        halves[1].top = line.bottom = line.top + 1
    else:
        halves[0].right = line.left = (box.left + box.right) // 2
        halves[1].left = line.right = line.left + 1
    return line


@cython.final
@cython.cclass
class Dissector:
    """One thread's share. The fronts that wait for their line lie on two stacks."""

    job: Job
    board: Board
    terrain: cython.pointer[Terrain]
    flags: cython.uchar[::1]
    places: cython.int[::1]  # for each cell: its row in the front in hand, if it has one
    nodes: Stack
    costs: Stack

    def __init__(self, job: Job, board: Board, flags: Any) -> None:
        """`flags` has a byte for each cell. Threads share it, and work on different boxes."""
        board.build_move_masks()
        self.job, self.board, self.flags = job, board, flags
        self.terrain = cython.address(board.terrain)
        self.places = np.zeros(len(flags), np.intc)

    def __dealloc__(self) -> None:
        free(self.nodes.memory.data)
        free(self.costs.memory.data)

    def eliminate(self, box: Box, halves: list[Any]) -> tuple[Any, Any, Any, Any]:
        """The box's front, as (cells, sources, targets, costs). `halves` may hold their fronts."""
        self.nodes.used = self.costs.used = 0
        fronts = cython.declare(Front[2])
        boxes = cython.declare(Box[2])
        count: cython.int = len(halves)
        for i in range(count):
            fronts[i] = self.pushed(halves[i])
        with cython.nogil:
            if count:
                self.merge(cut(box, boxes), fronts, count)
            else:
                self.dissect(box, fronts)
        front = fronts[0]
        nodes = np.empty(front.cells + front.sources + front.targets, np.intc)
        costs = np.empty((front.cells + front.sources, front.cells + front.targets))
        memcpy(data_of(nodes), self.nodes.memory.data, nodes.nbytes)
        memcpy(data_of(costs), self.costs.memory.data, costs.nbytes)
        cells, sources, targets = np.split(nodes, [front.cells, front.cells + front.sources])
        return cells, sources, targets, costs

    @cython.cfunc
    def pushed(self, arrays: tuple[Any, Any, Any, Any]) -> Front:
        cells, sources, targets, costs = arrays
        front = Front(len(cells), len(sources), len(targets), self.nodes.used, self.costs.used)
        nodes = np.concatenate([cells, sources, targets])
        memcpy(room_for_nodes(cython.address(self.nodes), len(nodes)), data_of(nodes), nodes.nbytes)
        memcpy(room_for_costs(cython.address(self.costs), costs.size), data_of(costs), costs.nbytes)
        self.nodes.used += len(nodes)
        self.costs.used += costs.size
        return front

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def dissect(self, box: Box, out: cython.pointer[Front]) -> cython.int:
        fronts = cython.declare(Front[2])
        halves = cython.declare(Box[2])
        if (box.bottom - box.top) * (box.right - box.left) >= SMALLEST_CUT:
            line = cut(box, halves)
            self.dissect(halves[0], fronts)
            self.dissect(halves[1], fronts + 1)
            self.merge(line, fronts, 2)
        else:
            self.merge(box, fronts, 0)
        out[0] = fronts[0]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def merge(self, line: Box, halves: cython.pointer[Front], count: cython.int) -> cython.int:
        """Eliminate the cells of a line. The new front takes the place of the first half's."""
        front = Front(0, 0, 0, self.nodes.used, self.costs.used)
        pivots = self.list_nodes(cython.address(front), line, halves, count)
        rows: cython.size_t = front.cells + front.sources
        cols: cython.size_t = front.cells + front.targets
        costs = room_for_costs(cython.address(self.costs), rows * cols)
        i: cython.size_t
        for i in range(rows * cols):
            costs[i] = INFINITY
        self.enter_costs(front, pivots, halves, count)
        for i in range(rows):
            pass_through(costs + i * cols, costs, min(i, cython.cast(cython.size_t, pivots)), cols)
            tick(self.job, 1 + (pivots * cols >> 8))

        # Drop the pivots' rows and columns, and move the rest down the stacks.
        base = halves[0] if count else front
        nodes = cython.cast(cython.p_int, self.nodes.memory.data)
        for i in range(pivots):
            self.flags[nodes[front.nodes + i]] |= ELIMINATED
        kept: cython.size_t = rows + front.targets - pivots
        memmove(nodes + base.nodes, nodes + front.nodes + pivots, kept * cython.sizeof(cython.int))
        self.nodes.used, self.costs.used = base.nodes + kept, base.costs
        for i in range(pivots, rows):
            to = cython.cast(cython.p_double, self.costs.memory.data) + self.costs.used
            memmove(to, costs + i * cols + pivots, (cols - pivots) * cython.sizeof(cython.double))
            self.costs.used += cols - pivots
        halves[0] = Front(
            front.cells - pivots, front.sources, front.targets, base.nodes, base.costs
        )
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_nodes(
        self,
        front: cython.pointer[Front],
        line: Box,
        halves: cython.pointer[Front],
        count: cython.int,
    ) -> cython.int:
        """The line's open cells come first. Returns how many those are."""
        terrain = self.terrain
        area: cython.size_t = (line.bottom - line.top) * (line.right - line.left)
        listed: cython.size_t = self.nodes.used - halves[0].nodes if count else 0
        # Each cell may list itself, its 8 neighbours, a source and a target.
        nodes = room_for_nodes(cython.address(self.nodes), listed + 11 * area)
        stack = cython.cast(cython.p_int, self.nodes.memory.data)
        row: cython.int
        cell: cython.int
        half: cython.int
        i: cython.int
        move: cython.int
        backward: cython.int
        for row in range(line.top, line.bottom):
            for cell in range(cell_at(terrain, row, line.left), cell_at(terrain, row, line.right)):
                if not terrain.blocked[cell]:
                    self.add_cell(front, nodes, cell)
        pivots = front.cells
        for half in range(count):
            for i in range(halves[half].cells):
                self.add_cell(front, nodes, stack[halves[half].nodes + i])
        for i in range(pivots):
            for backward in range(2):
                for move in range(terrain.moves.count):
                    cell = follow(terrain, nodes[i], move, backward)
                    if cell and not self.flags[cell] & ELIMINATED:
                        self.add_cell(front, nodes, cell)

        sources = nodes + front.cells
        for half in range(count):
            for i in range(halves[half].sources):
                sources[front.sources] = stack[halves[half].nodes + halves[half].cells + i]
                front.sources += 1
        front.sources += self.list_flagged(nodes, pivots, IS_SOURCE, sources + front.sources)
        targets = sources + front.sources
        for half in range(count):
            first = halves[half].nodes + halves[half].cells + halves[half].sources
            for i in range(halves[half].targets):
                targets[front.targets] = stack[first + i]
                front.targets += 1
        front.targets += self.list_flagged(nodes, pivots, IS_TARGET, targets + front.targets)
        return pivots

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_cell(
        self, front: cython.pointer[Front], nodes: cython.p_int, cell: cython.int
    ) -> cython.void:
        if self.places[cell] >= front.cells or nodes[self.places[cell]] != cell:
            self.places[cell] = front.cells
            nodes[front.cells] = cell
            front.cells += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def list_flagged(
        self, cells: cython.p_int, count: cython.int, flag: cython.int, out: cython.p_int
    ) -> cython.int:
        found: cython.int = 0
        i: cython.int
        for i in range(count):
            if self.flags[cells[i]] & flag:
                out[found] = cells[i]
                found += 1
        return found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def enter_costs(
        self, front: Front, pivots: cython.int, halves: cython.pointer[Front], count: cython.int
    ) -> cython.void:
        """The ways through the halves, then the moves to and from the line."""
        terrain = self.terrain
        nodes = cython.cast(cython.p_int, self.nodes.memory.data)
        stack = cython.cast(cython.p_double, self.costs.memory.data)
        costs = stack + front.costs
        cols: cython.Py_ssize_t = front.cells + front.targets
        source, target = front.cells, front.cells  # the next row and column for one
        half: cython.int
        i: cython.int
        j: cython.int
        for half in range(count):
            part = halves[half]
            cells, given = nodes + part.nodes, stack + part.costs
            for i in range(part.cells + part.sources):
                place = self.places[cells[i]] if i < part.cells else source + i - part.cells
                row = costs + place * cols
                for j in range(part.cells):
                    row[self.places[cells[j]]] = min(row[self.places[cells[j]]], given[j])
                memcpy(
                    row + target, given + part.cells, part.targets * cython.sizeof(cython.double)
                )
                given += part.cells + part.targets
            source += part.sources
            target += part.targets

        backward: cython.int
        for i in range(pivots):
            cell = nodes[front.nodes + i]
            for backward in range(2):
                for j in range(terrain.moves.count):
                    other = follow(terrain, cell, j, backward)
                    if other and not self.flags[other] & ELIMINATED:
                        at = (
                            self.places[other] * cols + i
                            if backward
                            else i * cols + self.places[other]
                        )
                        costs[at] = min(costs[at], link_cost(terrain, cell, j, other, backward))
            if self.flags[cell] & IS_SOURCE:
                costs[source * cols + i] = 0
                source += 1
            if self.flags[cell] & IS_TARGET:
                costs[i * cols + target] = 0
                target += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pass_through(
    row: cython.p_double, matrix: cython.p_double, pivots: cython.size_t, cols: cython.size_t
) -> cython.void:
    """Let a row's ways go on through the first cells, whose own rows are done: four at a time."""
    to = cython.declare(cython.double[4])
    onward = cython.declare(cython.p_double[4])
    pivot: cython.size_t = 0
    i: cython.int
    col: cython.size_t
    while pivot < pivots:
        count: cython.int = 0
        while pivot < pivots and count < 4:
            cost = row[pivot]
            for i in range(count):
                cost = min(cost, to[i] + onward[i][pivot])
            to[count], onward[count] = cost, matrix + pivot * cols
            count += cost < INFINITY
            pivot += 1
        if not count:
            return
        for i in range(count, 4):
            to[i], onward[i] = to[0], onward[0]
        a, b, c, d = to[0], to[1], to[2], to[3]
        from_a, from_b, from_c, from_d = onward[0], onward[1], onward[2], onward[3]
        for col in range(pivot, cols):
            row[col] = min(
                row[col],
                min(min(a + from_a[col], b + from_b[col]), min(c + from_c[col], d + from_d[col])),
            )
