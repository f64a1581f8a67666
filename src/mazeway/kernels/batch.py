"""Answer a block of queries without returning to Python."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.batch import Answer
from cython.cimports.mazeway.kernels.fast.fastest import fastest_search
from cython.cimports.mazeway.kernels.hierarchy.index import Index, are_apart
from cython.cimports.mazeway.kernels.hierarchy.path import Path, copy_cells, extend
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
    paths: Path

    def __init__(self, run: Run) -> None:
        self.run = run
        self.index = run.board.index

    def __dealloc__(self) -> None:
        free(self.paths.buffer.data)

    def solve(self, starts: cython.int[::1], goals: cython.int[::1], answers: Answer[::1]) -> Any:
        """Fill in the answers, and return the cells of all their paths, end to end."""
        if self.index is not None and self.index.hierarchy is not None:
            self.searcher = self.index.borrow()
        self.paths.length = 0
        work: cython.longlong = 0
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(starts)):
                self.answer(starts[i], goals[i], cython.address(answers[i]))
                answers[i].end = self.paths.length
                work += answers[i].expanded
                if work > WORK_BETWEEN_CHECKS:
                    work = 0
                    self.run.check_in()
        if self.searcher is not None:
            self.index.spare_searchers.append(self.searcher)
        paths = np.empty((self.paths.length, 2), np.int32)
        cells = cnp.PyArray_DATA(paths)
        with cython.nogil:
            copy_cells(cython.address(self.paths), cells)
        return paths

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
            copy_cells(path, extend(cython.address(self.paths), path.length))
        else:
            self.run.aim(start, goal)
            fastest_search(self.run, INFINITY)
            cells = extend(cython.address(self.paths), path_length(self.run))
            into.cost = write_path(self.run, cython.cast(cython.p_int, cells))
            into.expanded = self.run.expanded
        return 0
