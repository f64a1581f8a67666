"""The working memory of one query at a time on a hierarchy."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer
from cython.cimports.mazeway.kernels.hierarchy.layout import Hierarchy
from cython.cimports.mazeway.kernels.hierarchy.path import Path
from cython.cimports.mazeway.kernels.hierarchy.searcher import AccessNode, End

cnp.import_array()


@cython.final
@cython.cclass
class Searcher:
    arrays: list[Any]
    ends: End[2]
    frontier: Buffer
    legs: Buffer
    path: Path

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy
        self.arrays = []
        nodes = hierarchy.nodes + 1  # the last takes the writes that branch-free loops discard
        side: cython.int
        for side in range(2):
            end = cython.address(self.ends[side])
            end.costs = cython.cast(cython.p_double, self.keep(np.full(nodes, np.inf)))
            end.via = cython.cast(cython.p_int, self.keep(np.empty(nodes, np.intc)))
            end.reached = cython.cast(cython.p_int, self.keep(np.empty(nodes, np.intc)))
            access = np.empty((nodes - hierarchy.core, cython.sizeof(AccessNode)), np.uint8)
            end.access = cython.cast(cython.pointer[AccessNode], self.keep(access))
        self.from_pivot = cython.cast(cython.p_double, self.keep(np.empty(nodes - hierarchy.core)))
        self.to_goal = cython.cast(cython.p_double, self.keep(np.empty(hierarchy.landmarks + 1)))
        words = nodes // 64 + 1
        self.pending = cython.cast(cython.pointer[uint64_t], self.keep(np.zeros(words, np.uint64)))
        self.has_pending = cython.cast(cython.p_uchar, self.keep(np.zeros(words, np.uint8)))

    def __dealloc__(self) -> None:
        free(self.frontier.data)
        free(self.legs.data)
        free(self.path.buffer.data)

    @cython.cfunc
    @cython.exceptval(check=True)
    def keep(self, array: Any) -> cython.p_void:
        self.arrays.append(array)
        return cnp.PyArray_DATA(array)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reset(self) -> cython.void:
        """Undo the last query, in time proportional to what it reached."""
        side: cython.int
        i: cython.int
        for side in range(2):
            end = cython.address(self.ends[side])
            for i in range(end.reached_count):
                end.costs[end.reached[i]] = INFINITY
            end.reached_count = end.access_count = 0
        self.best = self.limit = INFINITY
        self.path.length = 0
