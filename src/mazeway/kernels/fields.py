"""Searches with no goal, which describe every cell that they reach."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.best_first import DIJKSTRA, best_first_search
from cython.cimports.mazeway.kernels.board import Board
from cython.cimports.mazeway.kernels.buckets import bucket_search, suits_buckets
from cython.cimports.mazeway.kernels.buffer import reserve
from cython.cimports.mazeway.kernels.move_table import MANHATTAN
from cython.cimports.mazeway.kernels.run import Run, count_visit, parent_of
from cython.cimports.mazeway.kernels.scratch import cost_at
from cython.cimports.mazeway.kernels.terrain import (
    NOWHERE,
    cell_at,
    col_of,
    follow,
    is_plain,
    link_count,
    row_of,
)
from cython.cimports.mazeway.kernels.wavefront import suits_wavefront, wavefront_search
from numpy.typing import NDArray

from mazeway.kernels.ripple import ripple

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


def settle_for_nearest(run: Run, goals: cnp.ndarray, turns: cython.bint) -> None:
    """After a best-first search that failed: take the way to the cell closest to a goal.

    Ties go to the cheapest, then to the lowest (row, col).
    """
    terrain = run.terrain
    targets = cython.cast(cython.p_int, cnp.PyArray_DATA(goals))
    count: cython.Py_ssize_t = len(goals)
    best: cython.int = NOWHERE
    best_gap: cython.double = INFINITY
    best_cost: cython.double = INFINITY
    i: cython.Py_ssize_t
    k: cython.size_t
    with cython.nogil:
        listed: cython.bint = run.notes.touched_count <= run.notes.touched_mask
        for k in range(run.notes.touched_count if listed else run.scratch.nodes):
            node: cython.int = run.notes.touched[k] if listed else k
            if not run.notes.marks[node]:
                continue
            cell: cython.int = node % terrain.size
            gap: cython.double = INFINITY
            for i in range(count):
                rows: cython.double = row_of(terrain, cell) - targets[2 * i]
                cols: cython.double = col_of(terrain, cell) - targets[2 * i + 1]
                gap = min(gap, rows * rows + cols * cols)
            cost: cython.double = cost_at(run.notes, node)
            is_tied: cython.bint = abs(cost - best_cost) <= 1e-12 * cost
            is_better: cython.bint = cell < best % terrain.size if is_tied else cost < best_cost
            if gap < best_gap or (gap == best_gap and is_better):
                best, best_gap, best_cost = node, gap, cost
        run.retrace(best)
    if turns:
        run.cost = best_cost


@cython.cfunc
def spread(run: Run, sources: cnp.ndarray, backward: cython.bint, max_cost: cython.double) -> None:
    """Find each cell's cost from the nearest source, or to it if `backward`."""
    run.board.pave()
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


def label_regions(run: Run) -> NDArray[np.int32]:
    """Number the connected regions from 1, in reading order, whichever way their moves point."""
    run.board.pave()
    terrain = run.terrain
    padded = np.zeros((terrain.rows + 2, terrain.stride), np.int32)
    labels = cython.cast(cython.p_int, cnp.PyArray_DATA(padded))
    count: cython.int = 0
    cell: cython.int
    with cython.nogil:
        for cell in range(terrain.size):
            if not terrain.blocked[cell] and not labels[cell]:
                count += 1
                flood(run, labels, cell, count)
    return padded[1 : terrain.rows + 1, 1 : terrain.cols + 1].copy()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def flood(run: Run, labels: cython.p_int, cell: cython.int, label: cython.int) -> cython.int:
    terrain = run.terrain
    directions: cython.int = 1 if terrain.symmetric and not terrain.portals[0].first else 2
    size: cython.size_t = 0
    backward: cython.int
    link: cython.int
    labels[cell] = label
    while True:
        count_visit(run)
        for backward in range(directions):
            links: cython.int = link_count(terrain, cell, backward)
            room = reserve(cython.address(run.scratch.frontier[0]), (size + links) * 4)
            stack = cython.cast(cython.p_int, room)
            for link in range(links):
                neighbour: cython.int = follow(terrain, cell, link, backward)
                if neighbour != NOWHERE and not labels[neighbour]:
                    labels[neighbour] = label
                    stack[size] = neighbour
                    size += 1
        if not size:
            return 0
        size -= 1
        cell = stack[size]
