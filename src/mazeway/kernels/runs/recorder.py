"""Keeps the events of a traced search."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy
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

    def __init__(self, limit: cython.size_t) -> None:
        self.limit = limit

    def __dealloc__(self) -> None:
        free(self.records.data)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def append(self, record: Record) -> cython.int:
        if self.count == self.limit:
            with cython.gil:
                raise TraceFullError
        data = reserve(cython.address(self.records), (self.count + 1) * cython.sizeof(Record))
        cython.cast(cython.pointer[Record], data)[self.count] = record
        self.count += 1
        return 0

    def events(self, dtype: Any) -> Any:
        """The records as an array of `dtype`, which has the layout of `Record`."""
        events = np.empty(self.count * cython.sizeof(Record), np.uint8)
        if self.count:
            memcpy(cnp.PyArray_DATA(events), self.records.data, len(events))
        return events.view(dtype)
