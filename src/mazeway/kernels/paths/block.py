# cython: infer_types=True
"""One block of a maze, in the forms that the sweeps across it need."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.block import (
    CORRIDOR,
    DOWN,
    FIRST_JUNCTION,
    GOALS,
    OUTSIDE,
    RIGHT,
    WAY_OUT,
)
from cython.cimports.mazeway.kernels.paths.graph import Graph, has_edge

cnp.import_array()

__all__ = ["DOWN", "RIGHT", "Block"]


@cython.final
@cython.cclass
class Block:
    """A view of the block in hand. An edge between two of its cells always belongs to it."""

    def __init__(self, job: Job, graph: Graph, stride: int) -> None:
        self.job, self.graph, self.stride = job, graph, stride
        self.arena = Arena(job)
        labels = self.arena.take(graph.size, cython.sizeof(cython.int))
        self.labels = cython.cast(cython.p_int, labels)

    @cython.cfunc
    @cython.exceptval(check=False)
    def hold(
        self,
        cells: cython.p_const_int,
        count: cython.int,
        entrance: cython.int,
        way_out: cython.int,
    ) -> cython.void:
        self.cells, self.count, self.entrance, self.way_out = cells, count, entrance, way_out
        i: cython.int
        for i in range(count):
            self.labels[cells[i]] = CORRIDOR
        self.labels[way_out] = WAY_OUT

    @cython.cfunc
    @cython.exceptval(check=False)
    def let_go(self) -> cython.void:
        i: cython.int
        for i in range(self.count):
            self.labels[self.cells[i]] = OUTSIDE
        self.labels[self.way_out] = OUTSIDE

    def contracted(self) -> Graph:
        """The block with each corridor as one edge. Paths go from the first node to the last."""
        edges: cython.int = 0
        with cython.nogil:
            last: cython.int = self.label_junctions(cython.address(edges))
        contracted: Graph = Graph(self.job, last + 1, edges)
        # The way out's edges are found from their other ends, and fill the array from the back.
        contracted.first[last + 1] = back = edges
        front: cython.int = 0
        i: cython.int
        edge: cython.int
        with cython.nogil:
            for i in range(-1, self.count):  # the entrance goes first
                junction: cython.int = self.cells[i] if i >= 0 else self.entrance
                node: cython.int = self.labels[junction] - FIRST_JUNCTION
                if node < 0 or (node == 0 and i >= 0):
                    continue
                for edge in range(self.graph.first[junction], self.graph.first[junction + 1]):
                    previous, cell = junction, self.graph.heads[edge]
                    while self.labels[cell] == CORRIDOR:
                        previous, cell = cell, self.next_inside(cell, previous)
                        tick(self.job, 2)
                    if self.labels[cell] >= FIRST_JUNCTION:
                        contracted.heads[front] = self.labels[cell] - FIRST_JUNCTION
                    elif is_inside(self, cell):
                        contracted.heads[front] = last
                        back -= 1
                        contracted.heads[back] = node
                    front += is_inside(self, cell)
                contracted.first[node + 1] = front
                tick(self.job, 4)
        return contracted

    def corridors(self, moves: Graph) -> list[tuple[int, int, list[int], bool, bool]]:
        """After `contracted`: each of its edges once, as a tuple.

        That holds its two nodes (-1 for the last), its cells with both ends, and whether `moves`
        leads through it forwards, and backwards.
        """
        found = []
        i: cython.int
        edge: cython.int
        for i in range(self.count):
            junction: cython.int = self.cells[i]
            node: cython.int = self.labels[junction] - FIRST_JUNCTION
            for edge in range(self.graph.first[junction], self.graph.first[junction + 1]):
                previous, cell = junction, self.graph.heads[edge]
                if node < 0 or not is_inside(self, cell):
                    continue
                cells, forward, backward = [junction], True, True
                while True:
                    cells.append(cell)
                    forward = forward and has_edge(moves, previous, cell)
                    backward = backward and has_edge(moves, cell, previous)
                    tick(self.job, 4)
                    if self.labels[cell] != CORRIDOR:
                        break
                    previous, cell = cell, self.next_inside(cell, previous)
                other: cython.int = self.labels[cell] - FIRST_JUNCTION
                if not 0 <= other < node:
                    found.append((node, max(other, -1), cells, forward, backward))
        return found

    def lattice(self, widest: cython.int) -> tuple[Any, tuple[int, int], tuple[int, int]] | None:
        """The RIGHT and DOWN edges in the block's bounding box, and the path's two ends there.

        None unless every edge joins cells side by side, the path has one cell to end at, and
        one side of the box is at most `widest`.
        """
        way_out: cython.int = self.way_out
        top: cython.int = self.entrance // self.stride
        left: cython.int = self.entrance % self.stride
        bottom, right = top, left
        i: cython.int
        edge: cython.int
        for i in range(self.count):
            cell = self.cells[i]
            for edge in range(self.graph.first[cell], self.graph.first[cell + 1]):
                other = self.graph.heads[edge]
                if not is_inside(self, other):
                    continue
                if self.labels[other] == GOALS and not way_out:
                    way_out = other
                if self.labels[other] == GOALS and other != way_out:
                    return None
                row, col = other // self.stride, other % self.stride
                if abs(row - cell // self.stride) + abs(col - cell % self.stride) != 1:
                    return None
                top, bottom = min(top, row), max(bottom, row)
                left, right = min(left, col), max(right, col)
            if min(bottom - top, right - left) >= widest:
                return None
            tick(self.job, 8)

        cols: cython.Py_ssize_t = right - left + 1
        box = np.zeros((bottom - top + 1, cols), np.uint8)
        bits = cython.cast(cython.p_uchar, cnp.PyArray_DATA(box))
        for i in range(self.count):
            cell = self.cells[i]
            for edge in range(self.graph.first[cell], self.graph.first[cell + 1]):
                if is_inside(self, self.graph.heads[edge]):
                    other = min(cell, self.graph.heads[edge])
                    bit = RIGHT if abs(self.graph.heads[edge] - cell) == 1 else DOWN
                    bits[(other // self.stride - top) * cols + other % self.stride - left] |= bit
            tick(self.job, 8)
        corner, stride = top * self.stride + left, self.stride
        return box, divmod(self.entrance - corner, stride), divmod(way_out - corner, stride)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_inside(self, cell: cython.int, previous: cython.int) -> cython.int:
        """Where a corridor goes on."""
        neighbour = self.graph.heads + self.graph.first[cell]
        while neighbour[0] == previous or not is_inside(self, neighbour[0]):
            neighbour += 1
        return neighbour[0]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def label_junctions(self, edges: cython.p_int) -> cython.int:
        """Returns how many there are, the entrance first, and counts the contracted edges."""
        junctions: cython.int = 1
        i: cython.int
        edge: cython.int
        for i in range(self.count):
            cell = self.cells[i]
            degree: cython.int = 0
            for edge in range(self.graph.first[cell], self.graph.first[cell + 1]):
                other = self.graph.heads[edge]
                degree += is_inside(self, other)
                edges[0] += is_inside(self, other) and self.labels[other] < CORRIDOR
            if cell == self.entrance:
                self.labels[cell] = FIRST_JUNCTION
            elif degree != 2:
                self.labels[cell] = FIRST_JUNCTION + junctions
                junctions += 1
            else:
                degree = 0
            edges[0] += degree
            tick(self.job, 4)
        return junctions


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_inside(block: Block, cell: cython.int) -> cython.bint:
    return block.labels[cell] != OUTSIDE
