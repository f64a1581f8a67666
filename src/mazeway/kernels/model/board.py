"""A grid as the kernels see it: the owner of the arrays that a `Terrain` points into."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.model.costs import copy_costs
from cython.cimports.mazeway.kernels.model.move_table import HEX, MoveTable
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    Terrain,
    cell_at,
    col_of,
    follow,
    link_cost,
    link_count,
    row_of,
)
from cython.cimports.mazeway.kernels.model.ways import pave_rows
from numpy.typing import NDArray

cnp.import_array()

Array = NDArray[Any]

MAX_CELLS = 2**29  # with its ring, even a single row of them is indexed by a C int


def plain_board(walls: Any, table: MoveTable) -> Board | None:
    """The board for the everyday array, bytes that are all 0 or 1, in one call; else None."""
    if type(walls) is not cnp.ndarray or cnp.PyArray_NDIM(walls) != 2 or table.moves.wrap:
        return None
    if cnp.PyArray_TYPE(walls) not in (cnp.NPY_BOOL, cnp.NPY_UINT8):
        return None
    if not 0 < cnp.PyArray_SIZE(walls) <= MAX_CELLS:
        return None
    board: Board = Board(cnp.PyArray_DIM(walls, 0), cnp.PyArray_DIM(walls, 1), table)
    return board if board.set_walls(walls, True) else None


@cython.final
@cython.cclass
class Board:
    """Filled in once by the `set_` methods; after that only `edits.edit` changes one."""

    terrain: Terrain
    ways_array: cnp.ndarray
    index: Any

    def __init__(self, rows: cython.int, cols: cython.int, table: MoveTable) -> None:
        terrain = cython.address(self.terrain)
        terrain.rows = rows
        terrain.cols = cols
        terrain.stride = cols + 2
        terrain.size = (rows + 2) * (cols + 2)
        terrain.lowest_cost = terrain.highest_cost = 1
        terrain.moves = moves = cython.address(table.moves)
        terrain.regular = not moves.wrap and moves.metric != HEX
        terrain.symmetric = moves.symmetric
        move: cython.int
        for move in range(moves.count):
            if abs(moves.rows[move]) <= rows:  # a longer move is never legal, and might overflow
                terrain.step[0][move] = moves.rows[move] * terrain.stride + moves.cols[0][move]
                terrain.step[1][move] = moves.rows[move] * terrain.stride + moves.cols[1][move]
        self.table = table
        self.blocked_array = self.new_plane(cnp.NPY_BOOL)
        terrain.blocked = cython.cast(cython.p_uchar, cnp.PyArray_DATA(self.blocked_array))

    def set_walls(self, mask: cnp.ndarray | None, wall: cython.uchar) -> bool:
        """Block the cells of a byte array that equal `wall`; none, if the array is None.

        Returns whether every byte was 0 or 1.
        """
        terrain = cython.address(self.terrain)
        cols: cython.Py_ssize_t = terrain.cols
        given: cython.p_uchar = cython.NULL
        if mask is not None:
            mask = cnp.PyArray_GETCONTIGUOUS(mask)
            given = cython.cast(cython.p_uchar, cnp.PyArray_DATA(mask))
        flip: uint8_t = wall ^ 1
        seen: uint8_t = 0
        row: cython.int
        col: cython.Py_ssize_t
        memset(terrain.blocked, 1, terrain.stride + 1)
        for row in range(terrain.rows):
            blocked = terrain.blocked + cell_at(terrain, row, 0)
            if given:
                for col in range(cols):
                    seen |= given[col]
                    blocked[col] = (given[col] != 0) ^ flip
                given += cols
            else:
                memset(blocked, 0, cols)
            blocked[cols] = blocked[cols + 1] = 1
        memset(terrain.blocked + terrain.size - terrain.stride, 1, terrain.stride)
        return bool(seen <= 1)

    def set_costs(self, costs: cnp.ndarray) -> None:
        """After `set_walls`: take the costs of a float32 or float64 array."""
        self.costs_array = self.new_plane(cnp.NPY_FLOAT64)
        self.terrain.costs = cython.cast(cython.p_double, cnp.PyArray_DATA(self.costs_array))
        copy_costs(cython.address(self.terrain), cnp.PyArray_GETCONTIGUOUS(costs))

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def set_unit_costs(self) -> cython.int:
        """Spell out the costs of a board that has none. Unlike NumPy, this keeps the GIL."""
        self.costs_array = self.new_plane(cnp.NPY_FLOAT64)
        self.terrain.costs = cython.cast(cython.p_double, cnp.PyArray_DATA(self.costs_array))
        cell: cython.int
        for cell in range(self.terrain.size):
            self.terrain.costs[cell] = 1
        return 0

    def set_exits(self, exits: Array) -> None:
        self.exits_array = np.pad(np.ascontiguousarray(exits, np.uint8), 1)
        self.terrain.symmetric = False
        self.terrain.exits = cython.cast(cython.p_uchar, cnp.PyArray_DATA(self.exits_array))

    def set_portals(self, entrances: Array, destinations: Array, costs: Array) -> None:
        self.portal_arrays = []
        backward: cython.int
        for backward, (ends, others) in enumerate(
            [(entrances, destinations), (destinations, entrances)]
        ):
            order = np.argsort(ends, kind="stable")
            first = np.bincount(ends + 1, minlength=self.terrain.size + 1).cumsum(dtype=np.intc)
            other_end, cost = others[order].astype(np.intc), costs[order]
            self.portal_arrays += [first, other_end, cost]
            portals = cython.address(self.terrain.portals[backward])
            portals.first = cython.cast(cython.p_int, cnp.PyArray_DATA(first))
            portals.other_end = cython.cast(cython.p_int, cnp.PyArray_DATA(other_end))
            portals.cost = cython.cast(cython.p_double, cnp.PyArray_DATA(cost))

    @property
    def shape(self) -> tuple[int, int]:
        return self.terrain.rows, self.terrain.cols

    @property
    def walls(self) -> Any:
        return self.inside(self.blocked_array)

    @property
    def costs(self) -> Any:
        return self.inside(self.costs_array)

    @property
    def exits(self) -> Any:
        return self.inside(self.exits_array)

    @property
    def cost_range(self) -> tuple[float, float]:
        """Bounds on the cost of open cells. Edits can leave them wider than the truth."""
        return self.terrain.lowest_cost, self.terrain.highest_cost

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def open_cell(self, cell: Any) -> cython.int:
        """The index of a (row, col) tuple of ints; 0 for a wall and for anything else."""
        if type(cell) is not tuple or len(cell) != 2:
            return NOWHERE
        row, col = cell
        if type(row) is not int or type(col) is not int:
            return NOWHERE
        if not (0 <= row < self.terrain.rows and 0 <= col < self.terrain.cols):
            return NOWHERE
        index: cython.int = cell_at(cython.address(self.terrain), row, col)
        return NOWHERE if self.terrain.blocked[index] else index

    def indices(self, cells: Array) -> Any:
        """The indices of an (n, 2) array of cells that are inside the grid."""
        return ((cells[:, 0] + 1) * self.terrain.stride + cells[:, 1] + 1).astype(np.intc)

    def moves_are_two_way(self) -> bool:
        """Whether every legal move, portals aside, has a legal move back."""
        if self.terrain.symmetric:
            return True
        self.build_move_masks()
        terrain = cython.address(self.terrain)
        cell: cython.int
        move: cython.int
        back: cython.int
        for cell in range(terrain.size):
            if cell & 0xFFFFF == 0:
                PyErr_CheckSignals()
            for move in range(terrain.moves.count):
                other: cython.int = follow(terrain, cell, move, False)
                if other:
                    for back in range(terrain.moves.count):
                        if follow(terrain, other, back, False) == cell:
                            break
                    else:
                        return False
        return True

    def edges(self) -> tuple[Array, Array, Array]:
        """Every legal move and portal as (from, to, cost), cells numbered row * cols + col."""
        self.build_move_masks()
        terrain = cython.address(self.terrain)
        most = int(np.count_nonzero(~self.walls)) * terrain.moves.count
        most += len(self.portal_arrays[1]) if self.portal_arrays else 0
        arrays = np.empty(most, np.intc), np.empty(most, np.intc), np.empty(most)
        tails = cython.cast(cython.p_int, cnp.PyArray_DATA(arrays[0]))
        heads = cython.cast(cython.p_int, cnp.PyArray_DATA(arrays[1]))
        costs = cython.cast(cython.p_double, cnp.PyArray_DATA(arrays[2]))
        count: cython.Py_ssize_t = 0
        cell: cython.int
        link: cython.int
        for cell in range(terrain.size):
            if cell & 0xFFFFF == 0:
                PyErr_CheckSignals()
            if terrain.blocked[cell]:
                continue
            for link in range(link_count(terrain, cell, False)):
                other: cython.int = follow(terrain, cell, link, False)
                if other:
                    tails[count] = row_of(terrain, cell) * terrain.cols + col_of(terrain, cell)
                    heads[count] = row_of(terrain, other) * terrain.cols + col_of(terrain, other)
                    costs[count] = link_cost(terrain, cell, link, other, False)
                    count += 1
        return arrays[0][:count], arrays[1][:count], arrays[2][:count]

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def build_move_masks(self) -> cython.int:
        """Work out `terrain.ways`, which `follow` reads. The plainest searches never need it."""
        if self.ways_array is not None:
            return 0
        draft: Terrain = self.terrain  # other threads see the ways only once they are whole
        size: cnp.npy_intp = cython.cast(cnp.npy_intp, (draft.moves.count + 7) // 8) * draft.size
        ways: cnp.ndarray = cnp.PyArray_ZEROS(1, cython.address(size), cnp.NPY_UINT8, False)
        draft.ways = cython.cast(cython.p_uchar, cnp.PyArray_DATA(ways))
        batch: cython.int = 1 + (1 << 22) // draft.moves.count // draft.cols
        row: cython.int = 0
        while row < draft.rows:
            with cython.nogil:
                pave_rows(cython.address(draft), row, min(row + batch, draft.rows))
            PyErr_CheckSignals()
            row += batch
        if self.ways_array is None:
            self.ways_array = ways
            self.terrain.ways = draft.ways
        return 0

    @cython.cfunc
    def new_plane(self, dtype: cython.int) -> cnp.ndarray:
        shape = cython.declare(cnp.npy_intp[2], [self.terrain.rows + 2, self.terrain.stride])
        return cnp.PyArray_EMPTY(2, shape, dtype, False)

    @cython.cfunc
    def inside(self, plane: cnp.ndarray | None) -> Any:
        """A read-only view without the ring. It holds the board, so edits go to a copy."""
        if plane is None:
            return None
        view = cnp.PyArray_SimpleNewFromData(
            2, cnp.PyArray_DIMS(plane), cnp.PyArray_TYPE(plane), cnp.PyArray_DATA(plane)
        )
        cnp.set_array_base(view, self)
        view.flags.writeable = False
        return view[1:-1, 1:-1]

    @cython.ccall
    def twin(self) -> Board:
        """A copy, with no index. Thin walls and portals never change, so the two share them."""
        twin: Board = Board(self.terrain.rows, self.terrain.cols, self.table)
        twin.terrain = self.terrain
        twin.exits_array = self.exits_array
        twin.portal_arrays = self.portal_arrays
        twin.terrain.ways = twin.terrain.lines[0].bits = twin.terrain.lines[1].bits = cython.NULL
        twin.terrain.blocked = cython.cast(cython.p_uchar, cnp.PyArray_DATA(twin.blocked_array))
        twin.blocked_array[:] = self.blocked_array
        if self.costs_array is not None:
            twin.costs_array = self.costs_array.copy()
            twin.terrain.costs = cython.cast(cython.p_double, cnp.PyArray_DATA(twin.costs_array))
        return twin
