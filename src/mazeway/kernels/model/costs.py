"""Copy the caller's costs onto a board, and find the lowest and the highest."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.model.costs import BLOCK
from cython.cimports.mazeway.kernels.model.terrain import Terrain, line_start

cnp.import_array()

# Any sum along a route of the largest grid then stays far below the largest float.
MAX_COST = 1e280
highest_allowed = cython.declare(cython.double, MAX_COST)


@cython.cfunc
@cython.exceptval(-1, check=False)
def copy_costs(
    terrain: cython.pointer[Terrain], costs: cnp.ndarray, zero_is_a_cost: cython.bint
) -> cython.int:
    """Take a float32 or float64 array, and block the cells that cost inf.

    A NaN or a negative cost on an open cell makes `lowest_cost` negative. Under a wall, such a
    value only stands for the wall and becomes 1. So does 0, unless `zero_is_a_cost`.
    """
    singles = cython.declare(cython.float[512])
    doubles = cython.declare(cython.double[512])
    has_whole_rows: cython.bint = costs.strides[costs.ndim - 1] == cnp.PyArray_ITEMSIZE(costs)
    if not (has_whole_rows and cnp.PyArray_ISALIGNED(costs)):
        costs = costs.copy()
    floor: cython.double = 0 if zero_is_a_cost else 5e-324
    if cnp.PyArray_TYPE(costs) == cnp.NPY_FLOAT32:
        copy_rows(terrain, costs, cython.address(singles[0]), floor)
    else:
        copy_rows(terrain, costs, cython.address(doubles[0]), floor)
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def copy_rows(
    terrain: cython.pointer[Terrain],
    array: cnp.ndarray,
    lowest: cython.pointer[cython.floating],
    floor: cython.double,
) -> cython.void:
    # Compilers will not use SIMD for one running minimum of floats, but do for many side by side.
    highest: cython.pointer[cython.floating] = lowest + 256
    infinity: cython.floating = INFINITY
    data = cnp.PyArray_BYTES(array)
    limit: cython.double = highest_allowed
    lanes: cython.int = min(terrain.cols, 256)
    i: cython.Py_ssize_t
    line: cython.int
    for i in range(lanes):
        lowest[i] = infinity
        highest[i] = 0
    for line in range(terrain.levels * terrain.rows):
        place: cython.Py_ssize_t = line // terrain.rows * array.strides[0]
        place += line % terrain.rows * array.strides[array.ndim - 2]
        given: cython.pointer[cython.floating] = cython.cast(cython.typeof(lowest), data + place)
        cell: cython.int = line_start(terrain, line)
        end: cython.int = cell + terrain.cols
        terrain.costs[cell - 1] = terrain.costs[end] = 0
        while cell < end:
            count: cython.int = min(lanes, end - cell)
            costs = terrain.costs + cell
            blocked = terrain.blocked + cell
            walls: cython.uchar = 0
            for i in range(count):
                costs[i] = given[i] + 0.0  # and so -0.0, which would sort last in a heap, is 0
                walls |= blocked[i]
            for i in range(count if walls else 0):
                value: cython.double = costs[i]
                fits: cython.int = (value <= limit) | (value == infinity)
                is_cost: cython.int = (value >= floor) & fits
                costs[i] = value if is_cost >= blocked[i] else 1
            for i in range(count):
                blocked[i] |= given[i] == infinity
            for i in range(count):
                cost: cython.floating = given[i]
                cost = cost if cost >= 0 else -1
                low: cython.floating = infinity if blocked[i] else cost
                high: cython.floating = 0 if blocked[i] else cost
                lowest[i] = min(lowest[i], low)
                highest[i] = max(highest[i], high)
            given += count
            cell += count
    terrain.lowest_cost = INFINITY
    terrain.highest_cost = 0
    for i in range(lanes):
        terrain.lowest_cost = min(terrain.lowest_cost, lowest[i] + 0.0)
        terrain.highest_cost = max(terrain.highest_cost, highest[i])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bound_block(
    terrain: cython.pointer[cython.const[Terrain]], bounds: cython.p_double, block: cython.int
) -> cython.void:
    """Note the lowest and highest cost in a block, so that an edit need not look at the others."""
    lowest: cython.double = INFINITY
    highest: cython.double = 0
    first: cython.Py_ssize_t = block * BLOCK
    cell: cython.Py_ssize_t
    for cell in range(first, min(first + BLOCK, terrain.size)):
        if not terrain.blocked[cell]:
            lowest = min(lowest, terrain.costs[cell])
            highest = max(highest, terrain.costs[cell])
    bounds[2 * block] = lowest
    bounds[2 * block + 1] = highest
