# cython: infer_types=True
"""List every path by backtracking: enter a cell, try each neighbour in turn, leave the cell.

Pruning keeps, for each cell off the path, a lower bound on the steps to a goal. A cell that is
left takes its bound from its neighbours, so a dead end stays shut until the path lets go of a
cell that opens it. Without a depth limit a step counts as 0, bounds are 0 or NEVER, and this is
the blocking of Johnson's algorithm for cycles.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.intrinsics import unlikely
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.model.terrain import write_point
from cython.cimports.mazeway.kernels.paths.graph import Graph
from cython.cimports.mazeway.kernels.runs.recorder import (
    BACKTRACK,
    FOUND,
    LIMIT,
    VISIT,
    VISITED,
    WALL,
)
from cython.cimports.mazeway.kernels.runs.run import Run, record, record_skipped

cnp.import_array()

NEVER = cython.declare(cython.const[cython.int], 2**31 - 2)
ON_PATH = cython.declare(cython.const[cython.int], -1)  # read as unsigned, it is past any limit

Call = cython.struct(cell=cython.int, edge=cython.int)


@cython.final
@cython.cclass
class Backtracker:
    job: Job
    run: Run
    graph: Graph
    reverse: Graph  # None when pruning is off
    arena: Arena
    max_depth: cython.int
    step: cython.int
    bounds: cython.p_int
    is_goal: cython.p_uchar
    queue: cython.p_int
    calls: cython.pointer[Call]  # the path, after a call from nowhere
    depth: cython.int  # the steps on the path; -1 before it starts and after the last one
    points: cython.p_int  # the coordinates of the cells of the last path found
    points_kept: cython.int  # how many of those cells are on the path still

    def __init__(
        self,
        job: Job,
        run: Run,
        graph: Graph,
        reverse: Graph | None,
        goals: Sequence[int],
        max_depth: Any,
    ) -> None:
        self.job, self.run, self.graph, self.reverse = job, run, graph, reverse
        self.arena = arena = Arena(job)
        self.max_depth = graph.size if max_depth is None else min(max_depth, graph.size)
        self.step = self.max_depth < graph.size
        int_size = cython.sizeof(cython.int)
        self.bounds = cython.cast(cython.p_int, arena.take(graph.size, int_size))
        self.is_goal = cython.cast(cython.p_uchar, arena.take(graph.size, 1))
        self.queue = cython.cast(cython.p_int, arena.take(graph.size, int_size))
        calls = arena.take(graph.size, cython.sizeof(Call))
        self.calls = cython.cast(cython.pointer[Call], calls) + 1
        points = arena.take(graph.size, run.terrain.dimensions * int_size)
        self.points = cython.cast(cython.p_int, points)
        cell: cython.int
        if reverse is not None:
            for cell in range(graph.size):
                self.bounds[cell] = NEVER
        count: cython.int = 0
        for cell in goals:
            self.is_goal[cell] = True
            self.bounds[cell] = 0
            self.queue[count] = cell
            count += 1
        if reverse is not None:
            with cython.nogil:
                self.lower_bounds(count)

    def paths(self) -> Iterator[Any]:
        """Each path as a new array, with a row for each cell."""
        self.depth = -1
        self.enter(self.run.start)
        while self.depth >= 0:
            # Letting go of the GIL costs as much as finding most paths does.
            found: cython.bint = self.advance(256)
            while not found and self.depth >= 0:
                with cython.nogil:
                    found = self.advance(1 << 16)
                    tick(self.job, 1 << 16)
            if found:
                record(self.run, FOUND, self.cell(0), self.cell(1), self.depth, 0)
                yield self.path()
                tick(self.job, 16 + self.depth)
                self.leave()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def advance(self, turns: cython.int) -> cython.bint:
        """Enter or leave so many cells at most. Returns whether the path has reached a goal."""
        first, heads, bounds = self.graph.first, self.graph.heads, self.bounds
        while turns and self.depth >= 0:
            turns -= 1
            call = self.calls + self.depth
            if self.is_goal[call.cell]:
                return True
            steps_left: cython.uint = self.max_depth - self.depth
            edge: cython.int
            for edge in range(call.edge, first[call.cell + 1]):
                neighbour = heads[edge]
                if unlikely(neighbour < 0):
                    record_skipped(self.run, WALL, -neighbour, call.cell, 0)
                elif cython.cast(cython.uint, bounds[neighbour]) < steps_left:
                    call.edge = edge + 1
                    self.enter(neighbour)
                    break
                elif unlikely(self.reverse is None):
                    why = VISITED if bounds[neighbour] == ON_PATH else LIMIT
                    record_skipped(self.run, why, neighbour, call.cell, self.depth + 1)
            else:
                self.leave()
        return False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def enter(self, cell: cython.int) -> cython.int:
        self.depth += 1
        self.calls[self.depth] = Call(cell, self.graph.first[cell])
        self.bounds[cell] = ON_PATH
        return record(self.run, VISIT, cell, self.cell(1), self.depth, 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def leave(self) -> cython.int:
        cell = self.cell(0)
        record(self.run, BACKTRACK, cell, self.cell(1), self.depth, 0)
        self.points_kept = min(self.points_kept, self.depth)
        self.depth -= 1
        if self.reverse is None or self.is_goal[cell]:
            self.bounds[cell] = 0
            return 0
        nearest: cython.uint = NEVER - self.step
        edge: cython.int
        for edge in range(self.graph.first[cell], self.graph.first[cell + 1]):
            nearest = min(nearest, cython.cast(cython.uint, self.bounds[self.graph.heads[edge]]))
        self.bounds[cell] = nearest + self.step
        self.queue[0] = cell
        return self.lower_bounds(1) if self.bounds[cell] != NEVER else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def lower_bounds(self, count: cython.int) -> cython.int:
        """Pass the bounds of the queued cells back to whatever leads there, breadth first."""
        first, tails = self.reverse.first, self.reverse.heads
        bounds, queue = self.bounds, self.queue
        head: cython.int = 0
        edge: cython.int
        while head < count:
            cell = queue[head]
            head += 1
            bound: cython.int = bounds[cell] + self.step
            for edge in range(first[cell], first[cell + 1]):
                if bounds[tails[edge]] > bound:
                    bounds[tails[edge]] = bound
                    queue[count] = tails[edge]
                    count += 1
            tick(self.job, 2)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cell(self, steps_back: cython.int) -> cython.int:
        return self.calls[self.depth - steps_back].cell

    @cython.cfunc
    def path(self) -> Any:
        terrain = self.run.terrain
        i: cython.Py_ssize_t
        for i in range(self.points_kept, self.depth + 1):
            write_point(terrain, self.calls[i].cell, self.points + terrain.dimensions * i)
        self.points_kept = self.depth + 1
        shape = cython.declare(cnp.npy_intp[2], [self.points_kept, terrain.dimensions])
        path: cnp.ndarray = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, False)
        memcpy(cnp.PyArray_DATA(path), self.points, shape[0] * shape[1] * cython.sizeof(cython.int))
        return path
