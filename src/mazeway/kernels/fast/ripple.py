"""The distance field of a plain 4-way grid: breadth-first, a whole ring of cells at a time."""

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.terrain import col_of, row_of
from cython.cimports.mazeway.kernels.runs.run import Run, count_visits
from cython.cimports.mazeway.kernels.runs.scratch import borrow_notes
from numpy.typing import NDArray

cnp.import_array()


def ripple(run: Run, sources: cnp.ndarray, max_cost: cython.double) -> NDArray[np.float64]:
    """Each cell's cost from the nearest source; inf where unreached."""
    field = np.empty((run.terrain.rows, run.terrain.cols))
    cells = cython.cast(cython.p_int, cnp.PyArray_DATA(sources))
    count: cython.Py_ssize_t = len(sources)
    out = cython.cast(cython.p_double, cnp.PyArray_DATA(field))
    with cython.nogil:
        spread(run, cells, count, max_cost, out)
    return field


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def spread(
    run: Run,
    sources: cython.p_int,
    size: cython.Py_ssize_t,
    max_cost: cython.double,
    field: cython.p_double,
) -> cython.int:
    terrain = run.terrain
    stride: cython.Py_ssize_t = terrain.stride
    i: cython.Py_ssize_t
    for i in range(terrain.rows * terrain.cols):
        field[i] = INFINITY
    seen = borrow_notes(run.notes).marks
    memcpy(seen, terrain.blocked, terrain.size)
    # An entry is a cell in its low half and the cell's place in the field in its high half.
    across: int64_t = (cython.cast(int64_t, 1) << 32) + 1
    down: int64_t = (cython.cast(int64_t, terrain.cols) << 32) + stride
    ring = room_for(run, 0, size)
    for i in range(size):
        place: int64_t = row_of(terrain, sources[i]) * terrain.cols + col_of(terrain, sources[i])
        ring[i] = (place << 32) + sources[i]
        seen[sources[i]] = True
    steps: cython.int = 0
    while size and steps * terrain.lowest_cost <= max_cost:
        cost: cython.double = steps * terrain.lowest_cost
        steps += 1
        following = room_for(run, steps & 1, 4 * size + 1)
        count: cython.Py_ssize_t = 0
        for i in range(size):
            entry: int64_t = ring[i]
            field[entry >> 32] = cost
            here = seen + (entry & 0x7FFFFFFF)
            count = offer(following, count, entry - down, here - stride)
            count = offer(following, count, entry - across, here - 1)
            count = offer(following, count, entry + across, here + 1)
            count = offer(following, count, entry + down, here + stride)
        count_visits(run, size)
        ring = following
        size = count
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    ring: cython.pointer[int64_t], count: cython.Py_ssize_t, entry: int64_t, seen: cython.p_uchar
) -> cython.Py_ssize_t:
    """Always write the entry, but count it only if it is new: there is no branch to mispredict."""
    ring[count] = entry
    count += seen[0] ^ 1
    seen[0] = True
    return count


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, which: cython.int, entries: cython.size_t) -> cython.pointer[int64_t]:
    data = reserve(cython.address(run.scratch.frontier[which]), entries * cython.sizeof(int64_t))
    return cython.cast(cython.pointer[int64_t], data)
