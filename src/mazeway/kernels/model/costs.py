"""Copy the caller's costs onto a board, in one pass that also finds their range."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.model.terrain import Terrain, cell_at

cnp.import_array()


@cython.cfunc
@cython.exceptval(-1, check=False)
def copy_costs(terrain: cython.pointer[Terrain], costs: cnp.ndarray) -> cython.int:
    """Take a contiguous float32 or float64 array. Cells that cost inf become walls.

    A NaN or a negative cost on an open cell makes `lowest_cost` negative.
    """
    singles = cython.declare(cython.float[512])
    doubles = cython.declare(cython.double[512])
    if cnp.PyArray_TYPE(costs) == cnp.NPY_FLOAT32:
        copy_rows(
            terrain,
            cython.cast(cython.p_float, cnp.PyArray_DATA(costs)),
            cython.cast(cython.p_float, singles),
        )
    else:
        copy_rows(
            terrain,
            cython.cast(cython.p_double, cnp.PyArray_DATA(costs)),
            cython.cast(cython.p_double, doubles),
        )
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_rows(
    terrain: cython.pointer[Terrain],
    given: cython.pointer[cython.floating],
    lowest: cython.pointer[cython.floating],
) -> cython.void:
    # Compilers will not use SIMD for one running minimum of floats, but do for many side by side.
    highest: cython.pointer[cython.floating] = lowest + 256
    infinity: cython.floating = INFINITY
    lanes: cython.int = min(terrain.cols, 256)
    i: cython.Py_ssize_t
    row: cython.int
    for i in range(lanes):
        lowest[i] = infinity
        highest[i] = 0
    for row in range(terrain.rows):
        cell: cython.int = cell_at(terrain, row, 0)
        end: cython.int = cell + terrain.cols
        memset(terrain.costs + end, 0, 2 * cython.sizeof(cython.double))
        while cell < end:
            count: cython.int = min(lanes, end - cell)
            costs = terrain.costs + cell
            blocked = terrain.blocked + cell
            for i in range(count):
                costs[i] = given[i]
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
        terrain.lowest_cost = min(terrain.lowest_cost, lowest[i])
        terrain.highest_cost = max(terrain.highest_cost, highest[i])
