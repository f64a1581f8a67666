"""Where to go when the goal is out of reach."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.signals import count_work
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, col_of, row_of
from cython.cimports.mazeway.kernels.runs.run import Run
from cython.cimports.mazeway.kernels.runs.scratch import cost_at

cnp.import_array()


def take_nearest(
    run: Run, goals: cnp.ndarray, gaps: cnp.ndarray | None, turns: cython.bint
) -> None:
    """After a search that priced all it could reach: take the way to the cell closest to a goal.

    Ties go to the cheapest, then to the lowest (row, col). `gaps`, if given, holds each cell's
    squared distance from the goals.
    """
    terrain = run.terrain
    targets = cython.cast(cython.p_int, cnp.PyArray_DATA(goals))
    count: cython.Py_ssize_t = len(goals) if gaps is None else 0
    known = cython.cast(cython.p_double, cython.NULL if gaps is None else cnp.PyArray_DATA(gaps))
    work: cython.size_t = 0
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
            row: cython.int = row_of(terrain, cell)
            col: cython.int = col_of(terrain, cell)
            gap: cython.double = known[row * terrain.cols + col] if known else INFINITY
            count_work(cython.address(work), count + 1)
            for i in range(count):
                rows: cython.double = row - targets[2 * i]
                cols: cython.double = col - targets[2 * i + 1]
                gap = min(gap, rows * rows + cols * cols)
            cost: cython.double = cost_at(run.notes, node)
            is_tied: cython.bint = abs(cost - best_cost) <= 1e-12 * cost
            is_better: cython.bint = cell < best % terrain.size if is_tied else cost < best_cost
            if gap < best_gap or (gap == best_gap and is_better):
                best, best_gap, best_cost = node, gap, cost
        run.retrace(best)
    if turns:
        run.cost = best_cost
