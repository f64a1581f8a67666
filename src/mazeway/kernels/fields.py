"""Distance and flow fields: searches with no goal, which price every cell that they reach."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.fast.buckets import bucket_search, suits_buckets
from cython.cimports.mazeway.kernels.fast.wavefront import suits_wavefront, wavefront_search
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.move_table import MANHATTAN
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    cell_at,
    col_of,
    is_plain,
    row_of,
)
from cython.cimports.mazeway.kernels.runs.run import Run, parent_of
from cython.cimports.mazeway.kernels.runs.scratch import cost_at
from cython.cimports.mazeway.kernels.textbook.best_first import DIJKSTRA, best_first_search
from numpy.typing import NDArray

from mazeway.kernels.fast.ripple import ripple

cnp.import_array()


def distance_field(run: Run, sources: cnp.ndarray, max_cost: cython.double) -> NDArray[np.float64]:
    """Each cell's cost from the nearest source; inf where unreached."""
    if is_plain(run.terrain) and run.terrain.moves.metric == MANHATTAN:
        return ripple(run, sources, max_cost)
    if suits_wavefront(run.terrain) and max_cost == INFINITY:
        cells = cython.cast(cython.p_int, cnp.PyArray_DATA(sources))
        count: cython.int = len(sources)
        with cython.nogil:
            wavefront_search(run, cells, count)
    else:
        spread(run, sources, False, max_cost)
    return costs_reached(run)


def flow_field(run: Run, goals: cnp.ndarray) -> tuple[Any, Any]:
    """Each cell's cost to the nearest goal, and the index of the next cell on the way."""
    terrain = run.terrain
    if is_plain(terrain) and terrain.moves.metric == MANHATTAN and terrain.lowest_cost:
        field = ripple(run, goals, INFINITY)
        return field, downhill(run, field)
    spread(run, goals, True, INFINITY)
    return costs_reached(run), parents_reached(run)


def follow_chain(board: Board, successors: cnp.ndarray, first: cython.int) -> Any:
    """The path from a cell through a flow field."""
    following = cython.cast(cython.p_int, cnp.PyArray_DATA(successors))
    shape = cython.declare(cnp.npy_intp[2], [0, 2])
    cell: cython.int = first
    while cell != NOWHERE:
        shape[0] += 1
        cell = following[cell]
    path = cnp.PyArray_EMPTY(2, shape, cnp.NPY_INT32, False)
    out = cython.cast(cython.p_int, cnp.PyArray_DATA(path))
    cell = first
    while cell != NOWHERE:
        out[0] = row_of(cython.address(board.terrain), cell)
        out[1] = col_of(cython.address(board.terrain), cell)
        out += 2
        cell = following[cell]
    return path


@cython.cfunc
def spread(run: Run, sources: cnp.ndarray, backward: cython.bint, max_cost: cython.double) -> None:
    """Find each cell's cost from the nearest source, or to it if `backward`."""
    run.board.build_move_masks()
    cells = cython.cast(cython.p_int, cnp.PyArray_DATA(sources))
    count: cython.int = len(sources)
    with cython.nogil:
        if suits_buckets(run, backward):
            bucket_search(run, cells, count, backward, max_cost)
        else:
            best_first_search(run, cells, count, DIJKSTRA, backward, max_cost, 0)


@cython.cfunc
def costs_reached(run: Run) -> NDArray[np.float64]:
    """After `spread`: the cost of every cell; inf where unreached."""
    terrain = run.terrain
    field = np.empty((terrain.rows, terrain.cols))
    out = cython.cast(cython.p_double, cnp.PyArray_DATA(field))
    row: cython.int
    col: cython.Py_ssize_t
    with cython.nogil:
        for row in range(terrain.rows):
            first: cython.int = cell_at(terrain, row, 0)
            for col in range(terrain.cols):
                out[col] = cost_at(run.notes, first + col)
            out += terrain.cols
    return field


@cython.cfunc
def downhill(run: Run, field: cnp.ndarray) -> Any:
    """After `ripple`: for every cell, by index, a neighbour that costs less; 0 if none does."""
    terrain = run.terrain
    successors = np.zeros(terrain.size, np.intc)
    out = cython.cast(cython.p_int, cnp.PyArray_DATA(successors))
    here = cython.cast(cython.p_double, cnp.PyArray_DATA(field))
    cols: cython.Py_ssize_t = terrain.cols
    stride: cython.int = terrain.stride
    row: cython.int
    with cython.nogil:
        for row in range(terrain.rows):
            first: cython.int = cell_at(terrain, row, 0)
            if row:
                descend(out + first, here, here - cols, first - stride, cols)
            if row + 1 < terrain.rows:
                descend(out + first, here, here + cols, first + stride, cols)
            descend(out + first + 1, here + 1, here, first, cols - 1)
            descend(out + first, here, here + 1, first + 1, cols - 1)
            here += cols
    return successors


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def descend(
    out: cython.p_int,
    here: cython.p_double,
    there: cython.p_double,
    first: cython.int,
    count: cython.int,
) -> cython.void:
    """Point each of a run of cells at its neighbour, numbered from `first`, if that costs less."""
    i: cython.int
    for i in range(count):
        out[i] ^= (out[i] ^ first + i) & -cython.cast(cython.int, there[i] < here[i])


@cython.cfunc
def parents_reached(run: Run) -> Any:
    """After `spread`: the parent of every cell, by index; 0 for sources and the unreached."""
    parents = np.zeros(run.terrain.size, np.intc)
    out = cython.cast(cython.p_int, cnp.PyArray_DATA(parents))
    cell: cython.int
    with cython.nogil:
        for cell in range(run.terrain.size):
            if run.notes.marks[cell]:
                out[cell] = parent_of(run, cell)
    return parents
