"""Cells, and the plain values beside them, as users give them, checked."""

import math
from collections.abc import Iterator, Set
from numbers import Real
from operator import ge
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.errors import MazeError

Cell = tuple[int, ...]
Shape = tuple[int, ...]


def is_number(value: Any) -> bool:
    """A real number of any type. True and False do not count."""
    return isinstance(value, (int, float, Real)) and not isinstance(value, bool)


def whole_number(value: Any) -> int | None:
    """The value as an int, if it is one in all but type."""
    if type(value) is int:
        return value
    is_finite = is_number(value) and abs(value) < math.inf
    return int(value) if is_finite and value == int(value) else None


def as_flag(value: Any, what: str) -> bool:
    """True or False, so that a stray array or the text "no" is not taken for one."""
    if not isinstance(value, (int, np.bool_, np.integer)) or value not in (0, 1):
        raise MazeError(f"{what} must be True or False, not {value!r:.60}")
    return bool(value)


def is_sequence(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def is_iterable(value: Any) -> bool:
    return value.ndim > 0 if isinstance(value, np.ndarray) else hasattr(value, "__iter__")


def refuse_masked(value: Any, what: str) -> None:
    """NumPy would silently use whatever lies under the mask of a masked array."""
    if hasattr(value, "filled") and np.ma.is_masked(value):
        raise MazeError(f"{what} has masked values; say what they are with .filled(...)")


def refuse_set(value: Any, what: str) -> None:
    """For cells whose order matters."""
    if isinstance(value, Set):
        raise MazeError(f"{what} is a set, which has no order; give a list or an array")


def form_of(dimensions: int) -> str:
    return "(row, col)" if dimensions == 2 else "(level, row, col)"


def as_cell(value: Any, what: str, dimensions: int = 2) -> Cell:
    """Two or three whole numbers. `what` names them in the error."""
    if is_sequence(value) and len(value) == dimensions:
        cell = tuple(map(whole_number, value))
        if None not in cell:
            return cast(Cell, cell)
    kind = "(row, col) pair" if dimensions == 2 else "(level, row, col) triple"
    raise MazeError(f"{what} must be a {kind} of whole numbers, not {value!r:.60}")


def as_inside(value: Any, what: str, shape: Shape) -> Cell:
    """One cell inside the grid, which may be given as a mask."""
    if isinstance(value, np.ndarray) and value.dtype == bool and value.ndim > 1:
        cells = as_cells(value, what, shape)
        if len(cells) != 1:
            raise MazeError(f"{what} must be one cell, but its mask has {len(cells)}")
        value = cells[0]
    cell = as_cell(value, what, len(shape))
    if min(cell) < 0 or any(map(ge, cell, shape)):
        raise outside_error(cell, what, shape)
    return cell


def cell_list(value: Any, what: str, shape: Shape) -> list[Cell]:
    """One cell or many, all inside the grid, without repeats."""
    if is_sequence(value) and len(value) and np.isscalar(value[0]):
        return [as_inside(value, what, shape)]
    return list(dict.fromkeys(map(tuple, as_cells(value, what, shape).tolist())))


def as_cells(value: ArrayLike, what: str, shape: Shape) -> NDArray[np.int64]:
    """One cell, many, or a boolean mask, as an array with a row for each. All are in the grid."""
    given: Any = list(value) if isinstance(value, Set | Iterator) else value
    dimensions = len(shape)
    is_axes = isinstance(given, tuple) and len(given) == dimensions
    if is_axes and all(isinstance(part, np.ndarray) and part.ndim for part in given):
        raise MazeError(
            f"{what} is a tuple of arrays, which could be cells or, as from np.where, their "
            "rows and columns; pass the boolean mask itself, or a list of cells"
        )
    refuse_masked(given, what)
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(None)
    if array.dtype == bool and array.ndim > 1:
        if array.shape != shape:
            raise MazeError(f"{what} is a mask of shape {array.shape}, but the grid's is {shape}")
        return np.argwhere(array)
    if array.size == 0:
        return np.empty((0, dimensions), np.int64)
    if array.ndim == 1:
        array = np.array([as_inside(given, what, shape)])
    elif array.ndim != 2 or array.shape[1] != dimensions:
        raise MazeError(
            f"{what} must be a {form_of(dimensions)} cell, a list of them or a boolean mask, "
            f"not {value!r:.60}"
        )
    elif array.dtype.kind == "f" and is_whole(array.astype(float)):
        array = array.astype(np.int64)
    elif array.dtype.kind not in "iu":
        array = np.array([as_inside(cell, what, shape) for cell in array.tolist()])
    outside = (array < 0) | (array >= shape)
    if outside.any():
        raise outside_error(tuple(array[outside.any(axis=1)][0].tolist()), what, shape)
    return np.require(array, np.int64, ["ALIGNED", "ENSUREARRAY"])


def is_whole(array: NDArray[np.float64]) -> bool:
    return bool(((abs(array) < 2**53) & (array == np.floor(array))).all())


def outside_error(cell: Cell, what: str, shape: Shape) -> MazeError:
    first, last = (0,) * len(shape), tuple(side - 1 for side in shape)
    return MazeError(
        f"{what} {cell} is outside the grid of shape {shape}: cells are {form_of(len(shape))}, "
        f"from {first} to {last}"
    )
