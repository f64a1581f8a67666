"""Cells, and the plain values beside them, as users give them, checked."""

import math
from collections.abc import Iterator, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError

Cell = tuple[int, int]


def whole_number(value: Any) -> int | None:
    """The value as an int, if it is one in all but type."""
    if type(value) is int:
        return value
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return int(value) if is_number and abs(value) < math.inf and value == int(value) else None


def as_flag(value: Any, what: str) -> bool:
    """True or False, so that a stray array or the text "no" is not taken for one."""
    if not isinstance(value, (int, np.bool_, np.integer)) or value not in (0, 1):
        raise MazeError(f"{what} must be True or False, not {value!r:.60}")
    return bool(value)


def is_sequence(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def is_iterable(value: Any) -> bool:
    return value.ndim > 0 if isinstance(value, np.ndarray) else hasattr(value, "__iter__")


def as_cell(value: Any, what: str) -> Cell:
    """A pair of whole numbers. `what` names it in the error."""
    if is_sequence(value) and len(value) == 2:
        row, col = whole_number(value[0]), whole_number(value[1])
        if row is not None and col is not None:
            return row, col
    raise MazeError(f"{what} must be a (row, col) pair of whole numbers, not {value!r:.60}")


def as_inside(value: Any, what: str, shape: tuple[int, int]) -> Cell:
    """One cell inside the grid."""
    cell = as_cell(value, what)
    if not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
        raise outside_error(cell, what, shape)
    return cell


def cell_list(value: Any, what: str, shape: tuple[int, int]) -> list[Cell]:
    """One cell or many, all inside the grid, without repeats."""
    if is_sequence(value) and len(value) and np.isscalar(value[0]):
        return [as_inside(value, what, shape)]
    return list(dict.fromkeys(map(tuple, as_cells(value, what, shape).tolist())))


def as_cells(value: ArrayLike, what: str, shape: tuple[int, int]) -> NDArray[np.int64]:
    """One cell or many, all inside the grid, as an (n, 2) array."""
    given: Any = list(value) if isinstance(value, Set | Iterator) else value
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(None)
    if array.size == 0:
        return np.empty((0, 2), np.int64)
    if array.ndim == 1:
        array = np.array([as_inside(given, what, shape)])
    elif array.ndim != 2 or array.shape[1] != 2:
        raise MazeError(f"{what} must be a (row, col) pair or a list of them, not {value!r:.60}")
    elif array.dtype.kind == "f" and is_whole(array.astype(float)):
        array = array.astype(np.int64)
    elif array.dtype.kind not in "iu":
        array = np.array([as_inside(cell, what, shape) for cell in array.tolist()])
    outside = (array < 0) | (array >= shape)
    if outside.any():
        raise outside_error(tuple(array[outside.any(axis=1)][0].tolist()), what, shape)
    return array.astype(np.int64, copy=False)


def is_whole(array: NDArray[np.float64]) -> bool:
    return bool(((abs(array) < 2**53) & (array == np.floor(array))).all())


def outside_error(cell: Cell, what: str, shape: tuple[int, int]) -> MazeError:
    return MazeError(
        f"{what} {cell} is outside the grid of shape {shape}: cells are (row, col), "
        f"from (0, 0) to ({shape[0] - 1}, {shape[1] - 1})"
    )
