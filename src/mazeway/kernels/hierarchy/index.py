"""What a prepared grid keeps: which region each cell is in, and usually a hierarchy."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.hierarchy.entry_table import fetch_cell
from cython.cimports.mazeway.kernels.hierarchy.index import are_apart
from cython.cimports.mazeway.kernels.hierarchy.layout import Hierarchy
from cython.cimports.mazeway.kernels.hierarchy.path import copy_cells
from cython.cimports.mazeway.kernels.hierarchy.query import query
from cython.cimports.mazeway.kernels.hierarchy.searcher import Searcher
from cython.cimports.mazeway.kernels.model.board import Board

cnp.import_array()

# On a smaller hierarchy a query is over sooner than another thread could wake up and take the GIL.
NODES_WORTH_SHARING = cython.declare(cython.int, 50_000)


@cython.final
@cython.cclass
class Index:
    hierarchy: Hierarchy
    spare_searchers: list[Searcher]

    def __init__(self, regions: Any, hierarchy: Hierarchy | None) -> None:
        self.regions = np.require(regions, requirements=["C", "ALIGNED"])
        self.hierarchy = hierarchy
        self.spare_searchers = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Index, (np.asarray(self.regions), self.hierarchy)

    @property
    def work(self) -> int:
        """The arcs that its queries have read so far."""
        return sum([searcher.work for searcher in self.spare_searchers])

    def route(self, board: Board, start: cython.int, goal: cython.int) -> Any:
        """(found, path, cost, expanded) between two open cells, or None if it takes a search."""
        if self.hierarchy is not None and self.hierarchy.entry_table is not None:
            fetch_cell(self.hierarchy.entry_table, start)
            fetch_cell(self.hierarchy.entry_table, goal)
        if are_apart(self, start, goal):
            return False, np.empty((0, 2), np.int32), INFINITY, 0
        if self.hierarchy is None:
            return None
        searcher: Searcher = self.borrow()
        if self.hierarchy.nodes < NODES_WORTH_SHARING and self.hierarchy.table_costs:
            cost = query(searcher, cython.address(board.terrain), start, goal)
        else:
            with cython.nogil:
                cost = query(searcher, cython.address(board.terrain), start, goal)
        shape = cython.declare(cnp.npy_intp[2], [searcher.path.length, 2])
        path: cnp.ndarray = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, False)
        copy_cells(cython.address(searcher.path), cnp.PyArray_DATA(path))
        expanded = searcher.ends[0].reached_count + searcher.ends[1].reached_count
        self.spare_searchers.append(searcher)
        return cost < INFINITY, path, cost, expanded

    @cython.cfunc
    def borrow(self) -> Searcher:
        """Append it to `spare_searchers` afterwards, unless an error has left it half reset."""
        return self.spare_searchers.pop() if self.spare_searchers else Searcher(self.hierarchy)
