# cython: infer_types=True
"""Split a maze into the blocks that a path must cross, one after another.

A block is a part that no single cell cuts in two. A path never comes back to a block that it
left, so the blocks' counts multiply, and those off the way do not matter. The goals act as one
node: the root of Hopcroft and Tarjan's depth-first search.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.block import GOALS, Block
from cython.cimports.mazeway.kernels.paths.graph import Graph

ROOT = cython.declare(cython.const[cython.int], 1)  # the number of every goal; 0 is not yet seen
Call = cython.struct(cell=cython.int, edge=cython.int, low=cython.int)


@cython.final
@cython.cclass
class Splitter:
    job: Job
    graph: Graph
    arena: Arena
    numbers: cython.p_int  # for each cell: when the search first saw it
    seen: cython.int
    calls: cython.pointer[Call]
    pending: cython.p_int  # the cells that have no block yet
    entrance: cython.int  # to the next block on the way from the start
    block: Block
    visit: Any

    def __init__(self, job: Job, graph: Graph, stride: int) -> None:
        """`graph` has the moves of a board with rows of `stride` cells. All go both ways."""
        self.job, self.graph = job, graph
        self.arena = arena = Arena(job)
        linked: cython.int = 1
        cell: cython.int
        for cell in range(graph.size):
            linked += graph.first[cell] != graph.first[cell + 1]
        self.numbers = cython.cast(cython.p_int, arena.take(graph.size, cython.sizeof(cython.int)))
        self.calls = cython.cast(cython.pointer[Call], arena.take(linked, cython.sizeof(Call)))
        self.pending = cython.cast(cython.p_int, arena.take(linked, cython.sizeof(cython.int)))
        self.block = Block(job, graph, stride)

    def split(self, start: int, goals: Sequence[int], visit: Callable[[Block], object]) -> bool:
        """Call `visit` for each block on the way, but plain bridges. Is there a way at all?"""
        self.visit = visit
        self.entrance = start
        self.seen = ROOT
        goal: cython.int
        edge: cython.int
        for goal in goals:
            self.numbers[goal] = ROOT
            self.block.labels[goal] = GOALS
        for goal in goals:
            with cython.nogil:
                for edge in range(self.graph.first[goal], self.graph.first[goal + 1]):
                    if not self.numbers[self.graph.heads[edge]]:
                        self.search(self.graph.heads[edge])
            if not self.entrance:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def search(self, neighbour: cython.int) -> cython.int:
        """Search from a neighbour of the root. `low` is the earliest cell that a branch touches."""
        first, heads, numbers = self.graph.first, self.graph.heads, self.numbers
        self.seen += 1
        numbers[neighbour] = self.seen
        call = self.calls
        call[0] = Call(0, 0, ROOT)
        call += 1
        call[0] = Call(neighbour, first[neighbour], ROOT)
        self.pending[0] = neighbour
        pending: cython.int = 1
        while call != self.calls:
            if call.edge < first[call.cell + 1]:
                neighbour = heads[call.edge]
                call.edge += 1
                if numbers[neighbour]:
                    call.low = min(call.low, numbers[neighbour])
                    continue
                self.seen += 1
                numbers[neighbour] = self.seen
                self.pending[pending] = neighbour
                pending += 1
                call += 1
                call[0] = Call(neighbour, first[neighbour], self.seen)
            else:
                child = call[0]
                call -= 1
                call.low = min(call.low, child.low)
                if child.low >= numbers[call.cell]:  # the branch hangs on its parent alone
                    end = pending
                    pending -= 1
                    while self.pending[pending] != child.cell:
                        pending -= 1
                    if numbers[self.entrance] >= numbers[child.cell]:
                        self.cross(self.pending + pending, end - pending, call.cell)
            tick(self.job, 2)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cross(self, cells: cython.p_int, count: cython.int, way_out: cython.int) -> cython.int:
        """The path goes through these cells, and on to `way_out`; 0 stands for the goals."""
        if count > 1 or not way_out:
            with cython.gil:
                self.block.hold(cells, count, self.entrance, way_out)
                self.visit(self.block)
                self.block.let_go()
        self.entrance = way_out
        return 0
