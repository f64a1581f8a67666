"""What a long piece of work answers to: a progress callback and a memory budget."""

import math
from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.cpython.exc import PyErr_CheckSignals

cnp.import_array()


class OverBudgetError(Exception):
    """The work needs more memory than its job allows. The argument is about how many bytes."""


@cython.final
@cython.cclass
class Job:
    budget: cython.double
    in_use: cython.double
    share_before: cython.double
    stage_share: cython.double

    def __init__(
        self, progress: Callable[[float], object] | None = None, budget: float = math.inf
    ) -> None:
        self.progress = progress
        self.budget = budget

    def begin_stage(self, share: float) -> None:
        """The next kernel does this share of the whole job."""
        self.share_before += self.stage_share
        self.stage_share = share
        self.stage_done = 0

    def expect(self, size: float) -> None:
        """Refuse now if `size` more bytes would not fit."""
        if self.in_use + size > self.budget:
            raise OverBudgetError(self.in_use + size)

    def make_time(self) -> None:
        """For work that is done in Python: let Ctrl-C and the progress callback in."""
        self.check_in()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def check_in(self) -> cython.int:
        self.work = 0
        with cython.gil:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(min(1.0, self.share_before + self.stage_share * self.stage_done))
        return 0


@cython.final
@cython.no_gc
@cython.cclass
class Arena:
    """Zeroed memory that is charged to a job, and that lives as long as the arena."""

    arrays: dict[int, Any]

    def __init__(self, job: Job) -> None:
        self.job = job
        self.arrays = {}

    def __dealloc__(self) -> None:
        for array in self.arrays.values():
            self.job.in_use -= len(array)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=True)
    def take(self, count: cython.size_t, item_size: cython.size_t) -> cython.p_void:
        with cython.gil:
            size = count * item_size
            self.job.expect(size)
            array = np.zeros(size, np.uint8)
            data = cnp.PyArray_DATA(array)
            self.arrays[cython.cast(cython.size_t, data)] = array
            self.job.in_use += size
            self.job.work += size >> 6
        return data

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def drop(self, data: cython.p_void) -> cython.int:
        """Give back, ahead of time, what `take` returned. NULL is allowed."""
        with cython.gil:
            self.job.in_use -= len(self.arrays.pop(cython.cast(cython.size_t, data), ()))
        return 0
