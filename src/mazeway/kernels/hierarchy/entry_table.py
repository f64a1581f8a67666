"""How a query gets from any cell of a plain grid onto the subgoal graph."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp

cnp.import_array()


@cython.final
@cython.cclass
class EntryTable:
    """Holds the arrays that `entry_table.pxd` describes. With 4-way moves a diagonal is 2 long."""

    def __init__(
        self, runs: Any, tops: Any, jump_points: Any, stride: int, diagonal_length: float
    ) -> None:
        # An unpickled array may lie anywhere in a buffer that came over the network.
        self.arrays = tuple(np.require(a, None, ["C", "A"]) for a in (runs, tops, jump_points))
        self.runs = cython.cast(cython.p_uchar, cnp.PyArray_DATA(self.arrays[0]))
        self.tops = cython.cast(cython.p_int, cnp.PyArray_DATA(self.arrays[1]))
        self.jump_points = cython.cast(cython.p_int, cnp.PyArray_DATA(self.arrays[2]))
        self.scans = tops.shape[1]
        self.stride = stride
        self.diagonals = self.scans == 4
        self.diagonal_length = diagonal_length

    def __reduce__(self) -> tuple[Any, ...]:
        return EntryTable, (*self.arrays, self.stride, self.diagonal_length)
