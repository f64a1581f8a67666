"""Answer a block of queries without returning to Python."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.batch import Answer
from cython.cimports.mazeway.kernels.dispatch import find_cheapest
from cython.cimports.mazeway.kernels.hierarchy.index import Index, are_apart
from cython.cimports.mazeway.kernels.hierarchy.path import copy_cells
from cython.cimports.mazeway.kernels.hierarchy.query import query
from cython.cimports.mazeway.kernels.hierarchy.searcher import Searcher
from cython.cimports.mazeway.kernels.runs.outcome import path_length, write_path
from cython.cimports.mazeway.kernels.runs.run import Run

cnp.import_array()

ANSWER = np.dtype([("cost", "f8"), ("expanded", "i8"), ("end", "i8")])

WORK_BETWEEN_CHECKS = cython.declare(cython.longlong, 1 << 18)


@cython.final
@cython.cclass
class Solver:
    """One thread's share of a batch. The run's progress callback may raise to stop it."""

    run: Run
    index: Index
    searcher: Searcher
    paths: Buffer
    room: cython.p_int
    length: cython.size_t  # in cells

    def __init__(self, run: Run) -> None:
        self.run = run
        self.index = run.board.index

    def __dealloc__(self) -> None:
        free(self.paths.data)

    def solve(self, starts: cython.int[::1], goals: cython.int[::1], answers: Answer[::1]) -> Any:
        """Fill in the answers, and return the cells of all their paths, end to end."""
        if self.index is not None and self.index.hierarchy is not None:
            self.searcher = self.index.borrow()
        self.length = 0
        work: cython.longlong = 0
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(starts)):
                self.answer(starts[i], goals[i], cython.address(answers[i]))
                answers[i].end = self.length
                work += answers[i].expanded
                if work > WORK_BETWEEN_CHECKS:
                    work = 0
                    self.run.check_in()
        if self.searcher is not None:
            self.index.spare_searchers.append(self.searcher)
        paths = np.empty((self.length, self.run.terrain.dimensions), np.int32)
        memcpy(cnp.PyArray_DATA(paths), reserve(cython.address(self.paths), 1), paths.nbytes)
        return paths

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def extend(self, cells: cython.size_t) -> cython.int:
        """Make room for so many more cells at the end of the paths, and point `room` at it."""
        width: cython.size_t = self.run.terrain.dimensions
        self.length += cells
        data = reserve(
            cython.address(self.paths), (self.length + 1) * width * cython.sizeof(cython.int)
        )
        self.room = cython.cast(cython.p_int, data) + (self.length - cells) * width
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def answer(
        self, start: cython.int, goal: cython.int, into: cython.pointer[Answer]
    ) -> cython.int:
        if self.index is not None and are_apart(self.index, start, goal):
            into.cost = INFINITY
            into.expanded = 0
        elif self.searcher is not None:
            into.cost = query(self.searcher, self.run.terrain, start, goal)
            into.expanded = (
                self.searcher.ends[0].reached_count + self.searcher.ends[1].reached_count
            )
            path = cython.address(self.searcher.path)
            self.extend(path.length)
            copy_cells(path, self.room)
        else:
            self.run.aim(start, goal)
            find_cheapest(self.run)
            self.extend(path_length(self.run))
            into.cost = write_path(self.run, self.room)
            into.expanded = self.run.expanded
        return 0
