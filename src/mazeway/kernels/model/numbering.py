"""Turn cells, in the forms that users most often hold them, into the numbers that kernels use.

Any other form gives no answer here. The caller then turns to `mazeway.cells`, which is slower but
takes every form, and explains what is wrong.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.cpython.long import PyLong_AsLongLongAndOverflow
from cython.cimports.cpython.number import PyIndex_Check
from cython.cimports.cpython.sequence import PySequence_Fast_GET_ITEM, PySequence_Fast_GET_SIZE
from cython.cimports.libc.stdint import int64_t
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, Terrain, cell_of, point_of

cnp.import_array()

NumpyInteger = cython.declare(object, np.integer)


@cython.cfunc
@cython.exceptval(-1, check=False)
def number_of(terrain: cython.pointer[cython.const[Terrain]], cell: Any) -> cython.int:
    """For a tuple, list or array of whole numbers inside the grid; NOWHERE for anything else."""
    if type(cell) is not tuple and type(cell) is not list:
        return number_in(terrain, cell, 0) if holds_integers(cell, 1, terrain.dimensions) else 0
    if PySequence_Fast_GET_SIZE(cell) != terrain.dimensions:
        return NOWHERE
    at = cython.declare(int64_t[3], [0, 0, 0])
    overflow = cython.declare(cython.int)
    axis: cython.int
    for axis in range(terrain.dimensions):
        part = cython.cast(object, PySequence_Fast_GET_ITEM(cell, axis))
        if type(part) is not int and not (isinstance(part, NumpyInteger) and PyIndex_Check(part)):
            return NOWHERE
        value: int64_t = PyLong_AsLongLongAndOverflow(part, cython.address(overflow))  # -1 if huge
        at[axis + 3 - terrain.dimensions] = value
    return number_at(terrain, at)


@cython.cfunc
def numbers_of(terrain: cython.pointer[cython.const[Terrain]], cells: Any) -> Any:
    """An array of C ints for one cell, or a list or array of them; None for anything else."""
    only: cython.int = number_of(terrain, cells)
    is_array: cython.bint = holds_integers(cells, 2, terrain.dimensions)
    is_listed: cython.bint = type(cells) is list or (
        type(cells) is tuple and len(cells) and type(cells[0]) is tuple
    )
    if not (only or is_array or is_listed):
        return None
    count: cnp.npy_intp = 1 if only else len(cells)
    numbers = cnp.PyArray_EMPTY(1, cython.address(count), cnp.NPY_INT, False)
    out = cython.cast(cython.p_int, cnp.PyArray_DATA(numbers))
    i: cython.Py_ssize_t
    for i in range(count):
        out[i] = only or (
            number_in(terrain, cells, i) if is_array else number_of(terrain, cells[i])
        )
        if out[i] == NOWHERE:
            return None
    return numbers


@cython.cfunc
def as_plain_cell(
    terrain: cython.pointer[cython.const[Terrain]], given: Any, cell: cython.int
) -> Any:
    """A tuple of Python's ints: the one that was given, if it is such."""
    if type(given) is tuple and terrain.dimensions == 2:
        row, col = given
        if type(row) is int and type(col) is int:
            return given
    return coordinates_of(terrain, cell)


@cython.cfunc
def coordinates_of(terrain: cython.pointer[cython.const[Terrain]], cell: cython.int) -> Any:
    at: Point = point_of(terrain, cell)
    if terrain.dimensions == 2:
        return at.row, at.col
    return at.level, at.row, at.col


@cython.cfunc
@cython.exceptval(check=False)
def holds_integers(array: Any, axes: cython.int, last: cython.int) -> cython.bint:
    if not cnp.PyArray_CheckExact(array) or cnp.PyArray_NDIM(array) != axes:
        return False
    is_native: cython.bint = cnp.PyArray_ISBEHAVED_RO(array) and cnp.PyArray_ISSIGNED(array)
    return (
        is_native and cnp.PyArray_ITEMSIZE(array) >= 4 and cnp.PyArray_DIM(array, axes - 1) == last
    )


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def number_in(
    terrain: cython.pointer[cython.const[Terrain]], array: cnp.ndarray, row: cython.Py_ssize_t
) -> cython.int:
    step: cython.Py_ssize_t = cnp.PyArray_STRIDE(array, cnp.PyArray_NDIM(array) - 1)
    data = cnp.PyArray_BYTES(array) + row * cnp.PyArray_STRIDE(array, 0)
    at = cython.declare(int64_t[3], [0, 0, 0])
    if terrain.dimensions == 3:
        at[0] = integer_at(array, data)
        data += step
    at[1], at[2] = integer_at(array, data), integer_at(array, data + step)
    return number_at(terrain, at)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def integer_at(array: cnp.ndarray, data: cython.p_char) -> int64_t:
    if cnp.PyArray_ITEMSIZE(array) == 4:
        return cython.cast(cython.p_int, data)[0]
    return cython.cast(cython.pointer[int64_t], data)[0]


@cython.cfunc
@cython.exceptval(check=False)
def number_at(
    terrain: cython.pointer[cython.const[Terrain]], at: cython.pointer[int64_t]
) -> cython.int:
    if 0 <= at[0] < terrain.levels and 0 <= at[1] < terrain.rows and 0 <= at[2] < terrain.cols:
        return cell_of(terrain, Point(at[0], at[1], at[2]))
    return NOWHERE
