"""The exact Euclidean distance from each cell to the nearest wall, in linear time.

The method is Felzenszwalb and Huttenlocher's: first the distance within each column, then
along each row the lower envelope of the parabolas (col - apex)² + that distance².
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.signals import count_work


def squared_clearance(walls: Any, wrap: cython.bint) -> Any:
    """The squared distance between centres, as whole floats; inf if there is no wall."""
    blocked: cython.const[cython.uchar][:, :] = walls.view(np.uint8)  # type: ignore[valid-type]
    clearance = np.empty(walls.shape)
    cells: cython.double[:, ::1] = clearance
    rows: cython.Py_ssize_t = cells.shape[0]
    cols: cython.Py_ssize_t = cells.shape[1]
    margin: cython.Py_ssize_t = cols // 2 if wrap else 0
    envelope: cython.double[:, ::1] = np.empty((3, cols + 2 * margin + 1))
    work: cython.size_t = 0
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    with cython.nogil:
        for row in range(rows):
            for col in range(cols):
                cells[row, col] = 0 if blocked[row, col] else INFINITY
            count_work(cython.address(work), cols)
        # With wrap, a second lap carries the distances across the edge.
        for row in range(1, 2 * rows if wrap else rows):
            step_from(cells, (row - 1) % rows, row % rows)
            count_work(cython.address(work), cols)
        for row in range((2 * rows if wrap else rows) - 1, 0, -1):
            step_from(cells, row % rows, (row - 1) % rows)
            count_work(cython.address(work), cols)
        for row in range(rows):
            sweep_row(cython.address(cells[row, 0]), cols, margin, envelope)
            count_work(cython.address(work), cols)
    return clearance


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def step_from(
    cells: cython.double[:, ::1], behind: cython.Py_ssize_t, row: cython.Py_ssize_t
) -> cython.void:
    col: cython.Py_ssize_t
    for col in range(cells.shape[1]):
        cells[row, col] = min(cells[row, col], cells[behind, col] + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sweep_row(
    row: cython.p_double,
    cols: cython.Py_ssize_t,
    margin: cython.Py_ssize_t,
    envelope: cython.double[:, ::1],
) -> cython.void:
    """Turn distances within columns into squared distances. `margin` columns wrap round."""
    apex = cython.address(envelope[0, 0])
    height = cython.address(envelope[1, 0])
    lowest_from = cython.address(envelope[2, 0])
    count: cython.Py_ssize_t = 0
    col: cython.Py_ssize_t
    for col in range(-margin, cols + margin):
        rise: cython.double = row[col + cols if col < 0 else col if col < cols else col - cols]
        if rise == INFINITY:
            continue
        crossing: cython.double = -INFINITY
        while count:  # the first parabola is lowest from -inf, so it always stays
            last: cython.Py_ssize_t = count - 1
            crossing = ((rise * rise - height[last]) / (col - apex[last]) + col + apex[last]) / 2
            if crossing > lowest_from[last]:
                break
            count -= 1
        apex[count] = col
        height[count] = rise * rise
        lowest_from[count] = crossing
        count += 1
    if count:
        lowest_from[count] = INFINITY
        lowest: cython.Py_ssize_t = 0
        for col in range(cols):
            while lowest_from[lowest + 1] < col:
                lowest += 1
            row[col] = (col - apex[lowest]) * (col - apex[lowest]) + height[lowest]
