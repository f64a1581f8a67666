"""One search on one board: its question, its working memory, its recorder and its answer."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, ahead, col_of, row_of
from cython.cimports.mazeway.kernels.runs.recorder import (
    FOUND,
    SKIP,
    WALL,
    Kind,
    Record,
    Recorder,
    Why,
)
from cython.cimports.mazeway.kernels.runs.run import parent_of, record
from cython.cimports.mazeway.kernels.runs.scratch import borrow_scratch

cnp.import_array()


@cython.final
@cython.no_gc
@cython.cclass
class Run:
    found: cython.bint
    expanded: cython.longlong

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
        if isinstance(goals, cnp.ndarray):
            self.goal_array = goals
            self.goals = cython.cast(cython.p_int, cnp.PyArray_DATA(goals))
            self.goal_count = len(goals)
            self.goal = self.goals[0] if self.goal_count == 1 else NOWHERE

    def __dealloc__(self) -> None:
        if self.scratch is not None:
            self.scratch.give_back()

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def begin(self, board: Board, layers: cython.size_t) -> cython.int:
        self.board = board
        self.terrain = cython.address(board.terrain)
        self.scratch = borrow_scratch(board, layers * self.terrain.size)
        self.notes = cython.address(self.scratch.notes)
        if self.terrain.portals[0].first:
            self.scratch.need_parents()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def aim(self, start: cython.int, goal: cython.int) -> cython.void:
        """Forget the last question and take a new one."""
        if self.notes.touched_count:
            self.scratch.wipe()
        self.start = start
        self.goal = goal
        self.goals = cython.address(self.goal)
        self.goal_count = goal != NOWHERE
        self.expanded = 0
        self.found = False
        self.trail_length = 0
        self.trail_leaps = False
        self.cost = -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start_over(self) -> cython.void:
        """Forget an attempt that was given up, but keep the question."""
        self.scratch.wipe()
        self.expanded = 0
        if self.tracing:
            self.recorder.count = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def check_in(self) -> cython.int:
        with cython.gil:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(min(1.0, self.expanded / cython.cast(float, self.scratch.nodes)))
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
        terrain = self.terrain
        event = cython.declare(Record)
        event.kind = kind
        event.reason = why
        event.layer = node // terrain.size
        event.row = row_of(terrain, node % terrain.size)
        event.col = col_of(terrain, node % terrain.size)
        event.parent_row = row_of(terrain, parent % terrain.size)
        event.parent_col = col_of(terrain, parent % terrain.size)
        event.padding = 0
        event.cost = cost
        event.priority = priority
        return self.recorder.append(event)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def note_wall(self, cell: cython.int, link: cython.int) -> cython.int:
        """Record that a move is closed, unless it merely leaves the map."""
        if link < self.terrain.moves.count and ahead(self.terrain, cell, link):
            self.write(SKIP, WALL, ahead(self.terrain, cell, link), cell, 0, 0)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def retrace(self, node: cython.int) -> cython.int:
        """Add the cells from a node back to its source to the trail."""
        size: cython.int = self.terrain.size
        length: cython.size_t = self.trail_length
        while node != NOWHERE:
            data = reserve(cython.address(self.scratch.trail), (length + 1) * cython.sizeof(node))
            cython.cast(cython.p_int, data)[length] = node if node < size else node % size
            length += 1
            node = parent_of(self, node)
        self.trail_length = length
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def arrive(self, node: cython.int, cost: cython.double) -> cython.int:
        """The search has reached a goal."""
        record(self, FOUND, node, parent_of(self, node), cost, 0)
        self.found = True
        return self.retrace(node)
