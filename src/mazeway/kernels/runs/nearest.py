"""Where to go when the goal is out of reach."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    col_of,
    row_of,
)
from cython.cimports.mazeway.kernels.runs.run import Run
from cython.cimports.mazeway.kernels.runs.scratch import cost_at

cnp.import_array()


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
