"""Keeps the events of a traced search."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.runs.recorder import Record

cnp.import_array()


class TraceFullError(Exception):
    """The search needs more events than the recorder's limit. Those so far are kept."""


@cython.final
@cython.cclass
class Recorder:
    records: Buffer
    count: cython.size_t

    def __init__(self, limit: cython.size_t, visits_only: cython.bint = False) -> None:
        self.limit = limit
        self.visits_only = visits_only

    def __dealloc__(self) -> None:
        free(self.records.data)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def refuse(self) -> cython.int:
        with cython.gil:
            raise TraceFullError

    def events(self, dtype: Any) -> Any:
        """The records as an array of `dtype`, which has the layout of `Record`.

        The array shares their memory, so no more can be recorded.
        """
        self.limit = self.count
        size: cnp.npy_intp = self.count * cython.sizeof(Record)
        data = reserve(cython.address(self.records), max(size, 1))
        events = cnp.PyArray_SimpleNewFromData(1, cython.address(size), cnp.NPY_UINT8, data)
        cnp.set_array_base(events, self)
        return events.view(dtype)
