"""A grid as the kernels see it: the owner of the arrays that a `Terrain` points into."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.model.board import data_of
from cython.cimports.mazeway.kernels.model.costs import copy_costs
from cython.cimports.mazeway.kernels.model.move_masks import mask_lines
from cython.cimports.mazeway.kernels.model.move_table import HEX, MoveTable, Point
from cython.cimports.mazeway.kernels.model.numbering import coordinates_of, number_of, numbers_of
from cython.cimports.mazeway.kernels.model.terrain import (
    BY_ENTRY,
    BY_LENGTH,
    BY_MEAN,
    BY_MOVE,
    NOWHERE,
    Terrain,
    line_start,
    step_by,
    write_point,
)
from numpy.typing import NDArray

from mazeway.kernels.model.costs import MAX_COST

cnp.import_array()

Array = NDArray[Any]

MAX_CELLS = 2**29  # with its ring, even a single row of them is indexed by a C int


def plain_board(
    array: cnp.ndarray, holds_walls: cython.bint, table: MoveTable, pricing: Any
) -> Board | None:
    """The board for an everyday 2D array in one call: walls as bytes, or costs as floats.

    None for anything else, or if a value needs a closer look.
    """
    kind: cython.int = cnp.PyArray_TYPE(array)
    is_bytes: cython.bint = kind in (cnp.NPY_BOOL, cnp.NPY_UINT8)
    is_floats: cython.bint = kind in (cnp.NPY_FLOAT32, cnp.NPY_FLOAT64)
    if not (is_bytes if holds_walls else is_floats and cnp.PyArray_ISNOTSWAPPED(array)):
        return None
    if table.moves.wrap or type(pricing) is not str or pricing != "enter":
        return None
    if not 0 < cnp.PyArray_SIZE(array) <= MAX_CELLS:
        return None
    board: Board = Board(1, cnp.PyArray_DIM(array, 0), cnp.PyArray_DIM(array, 1), table)
    if holds_walls:
        return board if board.set_walls(array, True) else None
    board.set_walls(None, True)
    board.set_costs(array, False)
    is_sound = board.terrain.lowest_cost > 0 and board.terrain.highest_cost <= MAX_COST
    return board if is_sound else None


@cython.cfunc
def copy_of(array: cnp.ndarray) -> cnp.ndarray:
    """Unlike NumPy's own copy, this keeps the GIL."""
    if array is None:
        return None
    copy = cnp.PyArray_EMPTY(array.ndim, array.shape, cnp.PyArray_TYPE(array), False)
    memcpy(cnp.PyArray_DATA(copy), cnp.PyArray_DATA(array), cnp.PyArray_NBYTES(array))
    return copy


@cython.final
@cython.cclass
class Board:
    """Filled in once by the `set_` methods; after that only `edits` changes one."""

    terrain: Terrain
    allowed_array: cnp.ndarray
    move_costs_array: cnp.ndarray
    masks_array: cnp.ndarray
    regions_array: cnp.ndarray
    visible_costs_array: cnp.ndarray
    index: Any

    def __init__(
        self,
        levels: cython.int,
        rows: cython.int,
        cols: cython.int,
        table: MoveTable,
        prices_by_mean: cython.bint = False,
    ) -> None:
        terrain = cython.address(self.terrain)
        terrain.dimensions = table.dimensions
        terrain.levels, terrain.rows, terrain.cols = levels, rows, cols
        terrain.stride = cols + 2
        terrain.size = (rows + 2) * (cols + 2)
        if terrain.dimensions == 3:
            terrain.level_stride = terrain.size
            terrain.size *= levels + 2
        terrain.lowest_cost = terrain.highest_cost = 1
        terrain.open_squares = -1
        terrain.moves = moves = cython.address(table.moves)
        terrain.regular = not moves.wrap and moves.metric != HEX
        terrain.mask_bytes = (moves.count + 7) // 8
        move: cython.int
        for move in range(moves.count):
            offset: Point = moves.offset[0][move]
            if abs(offset.level) <= levels and abs(offset.row) <= rows:  # or it might overflow
                terrain.step[0][move] = step_by(terrain, offset)
                terrain.step[1][move] = step_by(terrain, moves.offset[1][move])
        self.table = table
        self.prices_by_mean = prices_by_mean
        self.blocked_array = self.new_plane(cnp.NPY_BOOL)
        self.point_at_arrays()

    def set_walls(self, mask: cnp.ndarray | None, wall: cython.uchar) -> bool:
        """Block the cells of a byte array that equal `wall`; none, if the array is None.

        Returns whether every byte was 0 or 1.
        """
        terrain = cython.address(self.terrain)
        cols: cython.Py_ssize_t = terrain.cols
        if mask is not None:
            mask = cnp.PyArray_GETCONTIGUOUS(mask)
        given = cython.cast(cython.p_uchar, data_of(mask))
        flip: uint8_t = wall ^ 1
        seen: uint8_t = 0
        done = terrain.blocked
        next_level: cython.int = 0
        line: cython.int
        col: cython.Py_ssize_t
        for line in range(terrain.levels * terrain.rows):
            blocked = done + 2
            done[0] = done[1] = True
            if line == next_level:  # the ring lies above its first row too
                blocked = terrain.blocked + line_start(terrain, line)
                memset(done, True, blocked - done)
                next_level += terrain.rows
            if given:
                for col in range(cols):
                    seen |= given[col]
                    blocked[col] = (given[col] != 0) ^ flip
                given += cols
            else:
                memset(blocked, False, cols)
            done = blocked + cols
        memset(done, True, terrain.blocked + terrain.size - done)
        return bool(seen <= 1)

    def set_costs(self, costs: cnp.ndarray, zero_is_a_cost: cython.bint) -> None:
        """After `set_walls`: take the costs of a float32 or float64 array."""
        self.walls_array = copy_of(self.blocked_array)
        self.costs_array = self.new_plane(cnp.NPY_FLOAT64)
        self.point_at_arrays()
        copy_costs(cython.address(self.terrain), costs, zero_is_a_cost)

    def set_exits(self, exits: Array) -> None:
        self.exits_array = np.pad(np.ascontiguousarray(exits, np.uint8), 1)
        self.point_at_arrays()

    def allow(self, move: int, cells: Array) -> None:
        """Let a move leave only the cells that are True, of those that it could leave so far."""
        if self.allowed_array is None:
            shape = (*np.shape(self.blocked_array), self.terrain.mask_bytes)
            self.allowed_array = np.full(shape, 255, np.uint8)
            self.point_at_arrays()
        inside = (slice(1, -1),) * self.terrain.dimensions
        self.allowed_array[*inside, move // 8] &= ~(~cells * np.uint8(1 << move % 8))

    def price_move(self, move: int, costs: Array, lowest: float, highest: float) -> None:
        """Take a move's cost from each cell, and the bounds of those for a unit of length."""
        terrain = cython.address(self.terrain)
        if self.move_costs_array is None:
            self.move_costs_array = np.zeros((terrain.moves.count, *np.shape(self.blocked_array)))
            self.point_at_arrays()
            terrain.lowest_cost, terrain.highest_cost = np.inf, 0
        inside = (slice(1, -1),) * terrain.dimensions
        np.add(costs, 0, out=self.move_costs_array[move, *inside])  # -0.0 becomes 0
        terrain.lowest_cost = min(terrain.lowest_cost, lowest + 0)
        terrain.highest_cost = max(terrain.highest_cost, highest)

    def set_portals(self, entrances: Array, destinations: Array, costs: Array) -> None:
        self.portal_arrays = []
        backward: cython.int
        for backward, (ends, others) in enumerate(
            [(entrances, destinations), (destinations, entrances)]
        ):
            order = np.argsort(ends, kind="stable")
            spans = np.diff(ends[order], prepend=-1, append=self.terrain.size)
            first = np.repeat(np.arange(len(spans), dtype=np.intc), spans)
            end, other_end, cost = ends[order], others[order], costs[order]
            self.portal_arrays += [first, end, other_end, cost]
            portals = cython.address(self.terrain.portals[backward])
            portals.first = cython.cast(cython.p_int, data_of(first))
            portals.count = len(end)
            portals.end = cython.cast(cython.p_int, data_of(end))
            portals.other_end = cython.cast(cython.p_int, data_of(other_end))
            portals.cost = cython.cast(cython.p_double, data_of(cost))

    @cython.cfunc
    @cython.exceptval(check=False)
    def point_at_arrays(self) -> cython.void:
        terrain = cython.address(self.terrain)
        terrain.blocked = cython.cast(cython.p_uchar, data_of(self.blocked_array))
        terrain.exits = cython.cast(cython.p_uchar, data_of(self.exits_array))
        terrain.allowed = cython.cast(cython.p_uchar, data_of(self.allowed_array))
        terrain.costs = cython.cast(cython.p_double, data_of(self.costs_array))
        terrain.move_costs = cython.cast(cython.p_double, data_of(self.move_costs_array))
        terrain.move_masks = cython.cast(cython.p_uchar, data_of(self.masks_array))
        terrain.regions = cython.cast(cython.p_int, data_of(self.regions_array))
        terrain.symmetric = terrain.moves.symmetric and not terrain.exits and not terrain.allowed
        terrain.pricing = BY_MOVE if terrain.move_costs else BY_LENGTH
        if terrain.costs:
            terrain.pricing = BY_MEAN if self.prices_by_mean else BY_ENTRY

    @property
    def shape(self) -> tuple[int, ...]:
        if self.terrain.dimensions == 2:
            return self.terrain.rows, self.terrain.cols
        return self.terrain.levels, self.terrain.rows, self.terrain.cols

    @property
    def size(self) -> int:
        """One more than the highest number of a cell."""
        return self.terrain.size  # type: ignore[no-any-return]

    @property
    def walls(self) -> Any:
        """The blocked cells, whether by a wall or by their cost."""
        return self.inside(self.blocked_array)

    @property
    def wall_layer(self) -> Any:
        return self.inside(self.blocked_array if self.walls_array is None else self.walls_array)

    @property
    def costs(self) -> Any:
        """The cost layer, which goes on under walls."""
        return self.inside(self.costs_array)

    @property
    def visible_costs(self) -> Any:
        """The costs with inf on walls. They are worked out once, and edits keep them true."""
        if self.costs_array is not None and self.visible_costs_array is None:
            self.visible_costs_array = np.where(self.blocked_array, np.inf, self.costs_array)
        return self.inside(self.visible_costs_array)

    @property
    def exits(self) -> Any:
        return self.inside(self.exits_array)

    @property
    def allowed_moves(self) -> Any:
        if self.allowed_array is None:
            return None
        masks = np.moveaxis(self.allowed_array[(slice(1, -1),) * len(self.shape)], -1, 0)
        return np.unpackbits(masks, 0, self.terrain.moves.count, "little").view(bool)

    @property
    def move_costs(self) -> Any:
        return self.inside(self.move_costs_array)

    @property
    def cost_range(self) -> tuple[float, float]:
        """The lowest and highest cost of a unit of length, over the open cells."""
        return self.terrain.lowest_cost, self.terrain.highest_cost

    @property
    def rules(self) -> tuple[bool, bool]:
        """Whether a rule forbids moves, and whether one prices them."""
        return self.allowed_array is not None, self.move_costs_array is not None

    @cython.ccall
    @cython.exceptval(-1, check=False)
    def open_cell(self, cell: Any) -> cython.int:
        """The number of an open cell; 0 for a wall, or a form that `numbering` does not know."""
        number: cython.int = number_of(cython.address(self.terrain), cell)
        return NOWHERE if self.terrain.blocked[number] else number

    def number(self, cell: Any) -> int:
        """The number of a cell, open or not; 0 for a form that `numbering` does not know."""
        return number_of(cython.address(self.terrain), cell)  # type: ignore[no-any-return]

    def first_blocked(self, numbers: cython.int[:]) -> int:
        """The first of some numbered cells that is blocked; 0 if none is."""
        i: cython.Py_ssize_t
        for i in range(len(numbers)):
            if self.terrain.blocked[numbers[i]]:
                return numbers[i]  # type: ignore[no-any-return]
        return 0

    def indices(self, cells: Any) -> Any:
        """The numbers of cells, as an array; None for a form that `numbering` does not know."""
        return numbers_of(cython.address(self.terrain), cells)

    def cell(self, number: cython.int) -> tuple[int, ...]:
        return coordinates_of(cython.address(self.terrain), number)  # type: ignore[no-any-return]

    def cells(self, number_array: cnp.ndarray) -> Any:
        """The coordinates of numbered cells, as an array."""
        number_array = cnp.PyArray_GETCONTIGUOUS(number_array.astype(np.intc, copy=False))
        numbers = cython.cast(cython.p_int, data_of(number_array))
        cells = np.empty((len(number_array), self.terrain.dimensions), np.intc)
        out = cython.cast(cython.p_int, data_of(cells))
        i: cython.Py_ssize_t
        for i in range(len(cells)):
            out = write_point(cython.address(self.terrain), numbers[i], out)
        return cells

    def edges(self) -> tuple[Array, Array, Array]:
        """Every legal move and portal as (from, to, cost), with cells by their flat index."""
        from mazeway.kernels.model.links import edges

        return edges(self)

    def moves_are_two_way(self) -> bool:
        """Whether every legal move, portals aside, has a legal move back."""
        from mazeway.kernels.model.links import moves_are_two_way

        return moves_are_two_way(self)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def build_move_masks(self) -> cython.int:
        """Work out `move_masks`, which `follow` reads. The plainest searches never need them."""
        if self.masks_array is not None:
            return 0
        draft: Terrain = self.terrain  # other threads see the masks only once they are whole
        size: cnp.npy_intp = cython.cast(cnp.npy_intp, draft.size) * draft.mask_bytes + 8
        masks: cnp.ndarray = cnp.PyArray_ZEROS(1, cython.address(size), cnp.NPY_UINT8, False)
        draft.move_masks = cython.cast(cython.p_uchar, data_of(masks))
        lines: cython.int = draft.levels * draft.rows
        batch: cython.int = 1 + (1 << 22) // draft.moves.count // draft.cols
        line: cython.int = 0
        while line < lines:
            with cython.nogil:
                mask_lines(cython.address(draft), line, min(line + batch, lines))
            PyErr_CheckSignals()
            line += batch
        if self.masks_array is None:
            self.masks_array = masks
            self.terrain.move_masks = draft.move_masks
        return 0

    @cython.cfunc
    def new_plane(self, dtype: cython.int) -> cnp.ndarray:
        terrain = cython.address(self.terrain)
        shape = cython.declare(
            cnp.npy_intp[3], [terrain.levels + 2, terrain.rows + 2, terrain.stride]
        )
        return cnp.PyArray_EMPTY(terrain.dimensions, shape + 3 - terrain.dimensions, dtype, False)

    @cython.cfunc
    def inside(self, plane: cnp.ndarray | None) -> Any:
        """A read-only view without the ring. It holds the board, so edits go to a copy."""
        if plane is None:
            return None
        view = cnp.PyArray_SimpleNewFromData(
            plane.ndim, plane.shape, cnp.PyArray_TYPE(plane), cnp.PyArray_DATA(plane)
        )
        cnp.set_array_base(view, self)
        view.flags.writeable = False
        return (
            view[..., 1:-1, 1:-1] if self.terrain.dimensions == 2 else view[..., 1:-1, 1:-1, 1:-1]
        )

    @cython.cfunc
    def twin(self, shares_layers: cython.bint) -> Board:
        """A copy with no derived tables. Rules and portals never change, so the two share them.

        If it `shares_layers` too, only what is blocked may be changed on it.
        """
        twin: Board = Board.__new__(Board)
        twin.terrain, twin.table = self.terrain, self.table
        twin.prices_by_mean = self.prices_by_mean
        twin.blocked_array = copy_of(self.blocked_array)
        twin.walls_array = self.walls_array if shares_layers else copy_of(self.walls_array)
        twin.costs_array = self.costs_array if shares_layers else copy_of(self.costs_array)
        twin.exits_array = self.exits_array if shares_layers else copy_of(self.exits_array)
        twin.allowed_array, twin.move_costs_array = self.allowed_array, self.move_costs_array
        twin.portal_arrays = self.portal_arrays
        twin.terrain.obstacles, twin.terrain.edition = cython.NULL, 0
        memset(twin.terrain.lines, 0, cython.sizeof(twin.terrain.lines))
        twin.point_at_arrays()
        return twin
