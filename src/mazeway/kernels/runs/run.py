"""One search on one board: its question, its working memory, its recorder and its answer."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.board import Board, data_of
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, point_of
from cython.cimports.mazeway.kernels.runs.recorder import (
    FOUND,
    VISIT,
    Kind,
    Recorder,
    Why,
    next_record,
)
from cython.cimports.mazeway.kernels.runs.run import CLOSED, JUMPED, UNLIMITED, parent_of, record
from cython.cimports.mazeway.kernels.runs.scratch import borrow_scratch

cnp.import_array()


@cython.final
@cython.no_gc
@cython.cclass
class Run:
    found: cython.bint
    expanded: cython.longlong
    backward: cython.bint
    max_depth: cython.int
    max_cost: cython.double
    turn_cost: cython.double
    heading: cython.int
    metric: cython.int
    weight: cython.double

    def __init__(
        self,
        board: Board,
        start: cython.int = 0,
        goals: Any = None,
        recorder: Recorder = None,
        progress: Callable[[float], object] | None = None,
        layers: cython.size_t = 1,
    ) -> None:
        """`goals` is one cell, or a sorted array of C ints."""
        self.begin(board, layers)
        self.recorder = recorder
        self.tracing = recorder is not None
        self.progress = progress
        self.aim(start, goals if isinstance(goals, int) else NOWHERE)
        self.held = [goals]
        if isinstance(goals, cnp.ndarray):
            self.goals = cython.cast(cython.p_int, data_of(goals))
            self.goal_count = len(goals)
            self.goal = self.goals[0] if self.goal_count == 1 else NOWHERE

    def __dealloc__(self) -> None:
        if self.scratch is not None:
            self.scratch.give_back(self.expanded > 100_000)

    def set_sources(self, cells: cnp.ndarray, costs: cnp.ndarray | None) -> None:
        """Start from distinct cells at once, each at a cost of 0 or more."""
        self.held += [cells, costs]
        self.sources = cython.cast(cython.p_int, data_of(cells))
        self.source_costs = cython.cast(cython.p_double, data_of(costs))
        self.source_count = len(cells)

    def set_order(self, order: bytes) -> None:
        self.held.append(order)
        self.order = order

    def set_estimates(self, estimates: cnp.ndarray) -> None:
        self.held.append(estimates)
        self.estimates = cython.cast(cython.p_double, data_of(estimates))

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def begin(self, board: Board, layers: cython.size_t) -> cython.int:
        self.board = board
        self.terrain = cython.address(board.terrain)
        self.scratch = borrow_scratch(board, layers * self.terrain.size)
        self.nodes = cython.address(self.scratch.nodes)
        self.order = b"\0\1\2\3\4\5"
        self.max_depth, self.max_cost, self.heading, self.weight = UNLIMITED, INFINITY, -1, 1
        if self.terrain.portals[0].first:
            self.scratch.need_parents()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def aim(self, start: cython.int, goal: cython.int) -> cython.void:
        """Forget the last endpoints and take new ones."""
        self.start, self.sources, self.source_count = start, cython.address(self.start), 1
        self.goal, self.goals, self.goal_count = goal, cython.address(self.goal), goal != NOWHERE
        self.start_over()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start_over(self) -> cython.void:
        """Forget the answer so far, but keep the question."""
        if self.nodes.touched_count:
            self.scratch.wipe()
        self.expanded = self.found = self.trail_length = 0
        self.cost = -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def check_in(self) -> cython.int:
        with cython.gil:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(min(1.0, self.expanded / cython.cast(float, self.scratch.node_count)))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(
        self,
        kind: Kind,
        why: Why,
        node: cython.int,
        parent: cython.int,
        cost: cython.double,
        priority: cython.double,
    ) -> cython.int:
        if self.recorder.visits_only and kind != VISIT:
            return 0
        size: cython.int = self.terrain.size
        layer: cython.int = 0 if node < size else node // size
        at: Point = point_of(self.terrain, node - layer * size)
        before: Point = point_of(self.terrain, parent if parent < size else parent % size)
        event = next_record(self.recorder)
        event.kind, event.reason, event.layer = kind, why, layer
        event.level, event.row, event.col = at.level, at.row, at.col
        event.parent_level = before.level
        event.parent_row, event.parent_col = before.row, before.col
        event.cost, event.priority = cost, priority
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_to_trail(self, cell: cython.int) -> cython.int:
        size: cython.size_t = (self.trail_length + 1) * cython.sizeof(cell)
        trail = cython.cast(cython.p_int, reserve(cython.address(self.scratch.trail), size))
        trail[self.trail_length] = cell
        self.trail_length += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def retrace(self, node: cython.int) -> cython.int:
        """Add the cells from a node back to its source to the trail; negated after a jump."""
        size: cython.int = self.terrain.size
        while node != NOWHERE:
            cell: cython.int = node if node < size else node % size
            self.add_to_trail(-cell if self.nodes.marks[node] & ~CLOSED == JUMPED else cell)
            node = parent_of(self, node)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def arrive(self, node: cython.int, cost: cython.double) -> cython.int:
        """The search has reached a goal."""
        record(self, FOUND, node, parent_of(self, node), cost, 0)
        self.found = True
        return self.retrace(node)
