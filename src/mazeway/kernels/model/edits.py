"""Change a board, and repair its tables, in time proportional to the change.

An edit keeps the GIL throughout, so no other thread sees half of one and no lock is needed.
"""

from __future__ import annotations

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.cpython.ref import PyObject
from cython.cimports.libc.math import INFINITY, NAN, isnan
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.intrinsics import reference_count
from cython.cimports.mazeway.kernels.model.board import Board, copy_of, data_of
from cython.cimports.mazeway.kernels.model.costs import BLOCK, bound_block
from cython.cimports.mazeway.kernels.model.jump_tables import (
    drop_jump_tables,
    ground_at,
    repair_jump_tables,
)
from cython.cimports.mazeway.kernels.model.move_masks import repair_masks
from cython.cimports.mazeway.kernels.model.survey import count_open_squares, traits_of
from cython.cimports.mazeway.kernels.model.terrain import Terrain, is_plain

cnp.import_array()


def edit(
    owner: dict[str, Any],
    cell_array: cnp.ndarray,
    wall_array: cnp.ndarray | None,
    cost_array: cnp.ndarray | None,
    exit_array: cnp.ndarray | None,
) -> None:
    """On `owner["board"]`, give each cell its value from each array that is not None.

    If anyone else holds the board, such as a search in another thread, the owner gets an edited
    copy.
    """
    board: Board = owner["board"]
    # The owner holds one reference, and this function another.
    while reference_count(cython.cast(cython.pointer[PyObject], board)) > 2:
        swap(owner, board, board.twin(False))
        board = owner["board"]
    terrain = cython.address(board.terrain)
    cells = cython.cast(cython.p_int, data_of(cell_array))
    walls = cython.cast(cython.p_uchar, data_of(wall_array))
    costs = cython.cast(cython.p_double, data_of(cost_array))
    exits = cython.cast(cython.p_uchar, data_of(exit_array))
    count: cython.Py_ssize_t = len(cell_array)
    lowest: cython.double = terrain.lowest_cost
    is_first_cost: cython.bint = costs != cython.NULL and not terrain.costs
    add_layers(board, costs != cython.NULL, exits != cython.NULL)
    board.index = board.regions_array = board.spare_boards = None
    board.wasted = terrain.traits = 0
    if count > terrain.size // 128 + 16:  # building afresh is quicker than so many repairs
        board.masks_array = None
        drop_jump_tables(board)
    board.point_at_arrays()
    wall_layer = cython.cast(cython.p_uchar, data_of(board.walls_array))
    visible_costs = cython.cast(cython.p_double, data_of(board.visible_costs_array))
    bounds = cython.cast(cython.p_double, data_of(board.bounds_array))
    has_dipped: cython.bint = False
    doubts_lowest: cython.bint = is_first_cost  # there may be no open cell at all
    doubts_highest: cython.bint = is_first_cost
    i: cython.Py_ssize_t
    for i in range(count):
        cell: cython.int = cells[i]
        blocked: cython.bint = walls[i] if walls else (wall_layer or terrain.blocked)[cell]
        if exits:
            terrain.exits[cell] = exits[i]
        if terrain.costs:
            before: cython.double = NAN if terrain.blocked[cell] else terrain.costs[cell]
            wall_layer[cell] = blocked
            if costs:
                terrain.costs[cell] = costs[i]
            elif walls and not blocked and terrain.costs[cell] == INFINITY:
                terrain.costs[cell] = 1
            blocked |= terrain.costs[cell] == INFINITY
            cost: cython.double = INFINITY if blocked else terrain.costs[cell]
            doubts_lowest |= before == terrain.lowest_cost != cost
            doubts_highest |= before == terrain.highest_cost and (blocked or cost < before)
            has_dipped |= cost < lowest
            terrain.lowest_cost = min(terrain.lowest_cost, cost)
            terrain.highest_cost = max(terrain.highest_cost, 0 if blocked else cost)
            if bounds:
                bounds[2 * (cell // BLOCK)] = NAN
            if visible_costs:
                visible_costs[cell] = cost
        set_blocked(terrain, cell, blocked)
    if doubts_lowest or doubts_highest:
        narrow_bounds(board, doubts_lowest, doubts_highest)
    if (
        has_dipped
        or terrain.lowest_cost != lowest
        or not (terrain.lines[0].stops or is_plain(terrain))
    ):
        drop_jump_tables(board)  # plain ground has a new meaning


def attach_index(owner: dict[str, Any], board: Board, index: Any) -> None:
    """Give the owner a prepared board, unless an edit came first. Copies of it stay as they are."""
    prepared: Board = board.twin(False)
    prepared.index = index
    swap(owner, board, prepared)


@cython.cfunc
def swap(owner: dict[str, Any], old: Board, new: Board) -> None:
    # Making a board can start the garbage collector, which can let another thread edit first.
    if owner["board"] is old:
        owner["board"] = new


@cython.cfunc
def add_layers(board: Board, with_costs: cython.bint, with_exits: cython.bint) -> None:
    """Spell out the costs or exits of a board that has none."""
    size: cython.int = board.terrain.size
    cell: cython.int
    if with_costs and board.costs_array is None:
        board.walls_array = copy_of(board.blocked_array)
        board.costs_array = board.new_plane(cnp.NPY_FLOAT64)
        costs = cython.cast(cython.p_double, data_of(board.costs_array))
        for cell in range(size):
            costs[cell] = 1
    if with_exits and board.exits_array is None:
        board.exits_array = board.new_plane(cnp.NPY_UINT8)
        memset(data_of(board.exits_array), 15, size)


@cython.cfunc
@cython.exceptval(check=False)
def set_blocked(
    terrain: cython.pointer[Terrain], cell: cython.int, blocked: cython.bint
) -> cython.void:
    """Also repairs the tables that depend on the cell."""
    before: cython.int = open_squares_at(terrain, cell)
    old_ground: cython.int = ground_at(terrain, cell) if terrain.obstacles else 0
    terrain.blocked[cell] = blocked
    terrain.open_squares += open_squares_at(terrain, cell) - before
    if terrain.move_masks:
        repair_masks(terrain, cell)
    if terrain.obstacles:
        repair_jump_tables(terrain, cell, old_ground)


@cython.cfunc
@cython.exceptval(check=False)
def open_squares_at(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.int:
    if terrain.open_squares < 0:
        return 0
    squares: cython.int = 0
    i: cython.int
    for i in range(2 * terrain.dimensions - 2):  # every square that the cell is in, and a few more
        first: cython.int = cell - 1 - (i & 1) * terrain.stride - (i >> 1) * terrain.level_stride
        squares += count_open_squares(terrain, first, 2)
    return squares


@cython.cfunc
def narrow_bounds(board: Board, doubts_lowest: cython.bint, doubts_highest: cython.bint) -> None:
    """Keep the lowest and highest cost exact, so that a route never depends on earlier edits.

    Look through the blocks until a cell is found that still has each cost in doubt.
    """
    terrain = cython.address(board.terrain)
    size: cnp.npy_intp = 2 * ((terrain.size - 1) // BLOCK + 1)
    if board.bounds_array is None:
        board.bounds_array = cnp.PyArray_EMPTY(1, cython.address(size), cnp.NPY_FLOAT64, False)
        cnp.PyArray_FILLWBYTE(board.bounds_array, 255)  # NaN: not worked out
    bounds = cython.cast(cython.p_double, data_of(board.bounds_array))
    lowest: cython.double = INFINITY if doubts_lowest else terrain.lowest_cost
    highest: cython.double = 0 if doubts_highest else terrain.highest_cost
    block: cython.int
    for block in range(size // 2):
        if lowest == terrain.lowest_cost and highest == terrain.highest_cost:
            return
        if isnan(bounds[2 * block]):
            bound_block(terrain, bounds, block)
        lowest, highest = min(lowest, bounds[2 * block]), max(highest, bounds[2 * block + 1])
    terrain.lowest_cost, terrain.highest_cost = lowest, highest


@cython.final
@cython.cclass
class Avoiding:
    """A `with` block whose board has further cells blocked, all but the `exempt` ones.

    That board is a twin, which is kept as it is. The next query changes only the cells that differ.
    """

    board: Board
    twin: Board
    cells: cnp.ndarray
    exempt: cnp.ndarray

    def __init__(self, board: Board, cells: cnp.ndarray, exempt: cnp.ndarray) -> None:
        self.board, self.cells, self.exempt = board, cells, exempt

    def __enter__(self) -> Board:
        spares = self.board.spare_boards
        old_cells: cnp.ndarray
        self.twin, old_cells = spares.pop() if spares else (self.board.twin(True), self.cells)
        terrain = cython.address(self.twin.terrain)
        terrain.traits = traits_of(cython.address(self.board.terrain))  # more walls undo none
        terrain.open_squares = -1
        # Flag the cells that are to stay blocked, to tell which of the old ones are not.
        flag(terrain, self.cells, 2)
        stale: cnp.ndarray = copy_of(old_cells)
        cells = cython.cast(cython.p_int, data_of(stale))
        count: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(len(stale)):
            cells[count] = cells[i]
            count += terrain.blocked[cells[i]] == 1
        flag(terrain, self.cells, 1)
        self.reopen(cells, count)
        cells = cython.cast(cython.p_int, data_of(self.cells))
        for i in range(len(self.cells)):
            if not terrain.blocked[cells[i]]:
                self.change(cells[i], True)
        self.reopen(cython.cast(cython.p_int, data_of(self.exempt)), len(self.exempt))
        return self.twin

    def __exit__(self, *exception: object) -> None:
        if self.board.spare_boards is None:
            self.board.spare_boards = []
        self.board.spare_boards.append((self.twin, self.cells))

    @cython.cfunc
    def reopen(self, cells: cython.p_int, count: cython.Py_ssize_t) -> None:
        i: cython.Py_ssize_t
        for i in range(count):
            if self.twin.terrain.blocked[cells[i]] > self.board.terrain.blocked[cells[i]]:
                self.change(cells[i], False)

    @cython.cfunc
    def change(self, cell: cython.int, blocked: cython.bint) -> None:
        self.twin.regions_array, self.twin.terrain.regions, self.twin.wasted = None, cython.NULL, 0
        set_blocked(cython.address(self.twin.terrain), cell, blocked)


@cython.cfunc
def flag(terrain: cython.pointer[Terrain], array: cnp.ndarray, value: cython.uchar) -> None:
    """Write a value over the 1 of each of these cells that is blocked."""
    cells = cython.cast(cython.p_int, data_of(array))
    i: cython.Py_ssize_t
    for i in range(len(array)):
        terrain.blocked[cells[i]] = value if terrain.blocked[cells[i]] else 0
