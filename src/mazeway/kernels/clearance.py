"""The exact Euclidean distance from each cell to the nearest wall, in linear time.

The method is Felzenszwalb and Huttenlocher's: first the distance along the first axis, then
along each other axis the lower envelope of the parabolas (place - apex)² + the distance so far².
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.signals import count_work


def squared_clearance(walls: Any, wrap: cython.bint, spacing: Sequence[float] | None = None) -> Any:
    """The squared distance between centres, in 2D or 3D; inf if there is no wall.

    `spacing` is a cell's size along each axis. If the first is inf, the levels are kept apart.
    """
    sizes = [1] * walls.ndim if spacing is None else spacing
    clearance = along_first_axis(walls, wrap, sizes[0])
    if walls.ndim == 2:
        along_last_axis(clearance[np.newaxis], wrap, sizes[1])
    else:
        along_last_axis(clearance.swapaxes(1, 2), wrap, sizes[1])
        along_last_axis(clearance, wrap, sizes[2])
    return clearance


@cython.cfunc
def along_first_axis(walls: Any, wrap: cython.bint, size: cython.double) -> Any:
    clearance = np.where(walls, 0, np.inf).astype(float, order="C", copy=False)
    cells: cython.double[:, ::1] = clearance.reshape(len(walls), -1)
    rows: cython.Py_ssize_t = cells.shape[0]
    work: cython.size_t = 0
    row: cython.Py_ssize_t
    with cython.nogil:
        # With wrap, a second lap carries the distances across the edge.
        for row in range(1, 2 * rows if wrap else rows):
            step_from(cells, (row - 1) % rows, row % rows)
            count_work(cython.address(work), cells.shape[1])
        for row in range((2 * rows if wrap else rows) - 1, 0, -1):
            step_from(cells, row % rows, (row - 1) % rows)
            count_work(cython.address(work), cells.shape[1])
    if size == INFINITY:
        clearance[clearance > 0] = np.inf
    elif size != 1:
        clearance *= size
    return np.square(clearance, out=clearance)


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
def along_last_axis(cells: cython.double[:, :, :], wrap: cython.bint, size: cython.double) -> None:
    count: cython.Py_ssize_t = cells.shape[2]
    margin: cython.Py_ssize_t = count // 2 if wrap else 0
    envelope: cython.double[:, ::1] = np.empty((3, count + 2 * margin + 1))
    stride: cython.Py_ssize_t = cells.strides[2] // 8
    work: cython.size_t = 0
    level: cython.Py_ssize_t
    row: cython.Py_ssize_t
    with cython.nogil:
        for level in range(cells.shape[0]):
            for row in range(cells.shape[1]):
                line = cython.address(cells[level, row, 0])
                sweep_line(line, stride, count, margin, size * size, envelope)
                count_work(cython.address(work), count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sweep_line(
    line: cython.p_double,
    stride: cython.Py_ssize_t,
    cols: cython.Py_ssize_t,
    margin: cython.Py_ssize_t,
    steepness: cython.double,
    envelope: cython.double[:, ::1],
) -> cython.void:
    """Let squared distances take in this axis too. `margin` cells wrap round at each end."""
    apex = cython.address(envelope[0, 0])
    height = cython.address(envelope[1, 0])
    lowest_from = cython.address(envelope[2, 0])
    count: cython.Py_ssize_t = 0
    col: cython.Py_ssize_t
    for col in range(-margin, cols + margin):
        place: cython.Py_ssize_t = col + cols if col < 0 else col if col < cols else col - cols
        rise: cython.double = line[place * stride]
        if rise == INFINITY:
            continue
        crossing: cython.double = -INFINITY
        while count:
            last: cython.Py_ssize_t = count - 1
            crossing = (rise - height[last]) / (steepness * (col - apex[last]))
            crossing = (crossing + col + apex[last]) / 2
            if crossing > lowest_from[last]:
                break
            count -= 1
        apex[count] = col
        height[count] = rise
        lowest_from[count] = crossing
        count += 1
    if count:
        lowest_from[count] = INFINITY
        lowest: cython.Py_ssize_t = 0
        for col in range(cols):
            while lowest_from[lowest + 1] < col:
                lowest += 1
            away: cython.double = col - apex[lowest]
            line[col * stride] = steepness * away * away + height[lowest]
