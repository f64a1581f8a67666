"""Passes along the rows, columns and diagonals of a plain grid, for `mazeway.index.subgoals`.

Cells are flat indices into the grid with a ring of walls round it. A direction is given as `step`,
the difference between the indices of a move's two cells, and `can_move`, whether each cell allows
that move.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.hierarchy.arcs import NO_ARC, NO_NODE, Arc, ArcList, append
from numpy.typing import NDArray


def run_lengths(can_move: cython.uchar[::1], step: cython.int) -> NDArray[np.intc]:
    """How many times in a row the move can be made from each cell."""
    size: cython.int = len(can_move)
    lengths: cython.int[::1] = np.zeros(size, np.intc)
    i: cython.int
    with cython.nogil:
        for i in range(size):
            cell: cython.int = i if step < 0 else size - 1 - i  # after the cell ahead of it
            if can_move[cell]:
                lengths[cell] = lengths[cell + step] + 1
    return np.asarray(lengths)


def first_ahead(
    can_move: cython.uchar[::1], step: cython.int, nodes: cython.int[::1]
) -> NDArray[np.intc]:
    """The first of the cells' `nodes` that a straight run from each cell meets, or NO_NODE."""
    size: cython.int = len(can_move)
    first: cython.int[::1] = np.full(size, NO_NODE, np.intc)
    i: cython.int
    with cython.nogil:
        for i in range(size):
            cell: cython.int = i if step < 0 else size - 1 - i
            if can_move[cell]:
                ahead: cython.int = cell + step
                first[cell] = first[ahead] if nodes[ahead] == NO_NODE else nodes[ahead]
    return np.asarray(first)


def pairs_in_sight(
    sources: cython.int[::1],
    is_subgoal: cython.uchar[::1],
    first_step: cython.int,
    first_runs: cython.int[::1],
    second_step: cython.int,
    second_runs: cython.int[::1],
) -> tuple[Any, Any]:
    """(sources, targets): the subgoals in sight by moves of one kind, then of another.

    The runs end at a wall or on a subgoal. Each run of the second kind counts only as far as the
    shortest before it, so that the parallelogram between source and target is empty.
    """
    found: ArcList = ArcList(cython.NULL, 0, 0)
    i: cython.int
    try:
        with cython.nogil:
            for i in range(len(sources)):
                turn: cython.int = sources[i]
                clear: cython.int = second_runs[turn]
                if clear and is_subgoal[turn + clear * second_step]:
                    clear -= 1
                for _ in range(first_runs[turn]):
                    turn += first_step
                    if not clear or is_subgoal[turn]:
                        break
                    run: cython.int = second_runs[turn]
                    if run <= clear:
                        clear = run
                        target: cython.int = turn + run * second_step
                        if is_subgoal[target]:
                            clear -= 1
                            append(cython.address(found), Arc(0, sources[i], target, NO_ARC, 0))
        ends: cython.int[:, ::1] = np.empty((2, found.size), np.intc)
        for i in range(found.size):
            ends[0, i] = found.arcs[i].owner
            ends[1, i] = found.arcs[i].target
    finally:
        free(found.arcs)
    return np.asarray(ends)[0], np.asarray(ends)[1]


def list_jump_points(
    is_open: cython.uchar[::1],
    can_move: cython.uchar[::1],
    step: cython.int,
    on_line: cython.int[::1],
    to_left: cython.int[::1],
    to_right: cython.int[::1],
) -> tuple[Any, Any]:
    """(tops, nodes): the jump points that a scan in one direction finds, from every cell.

    The other arrays give each cell's own jump point, and the first on its left and right. A cell's
    list runs down from `nodes[tops[cell]]` to a NO_NODE, so the cells of one line share theirs. It
    leaves out the cell's own left, which is the right of another direction.
    """
    size: cython.int = len(can_move)
    nodes: cython.int[::1] = np.empty(4 * len(can_move), np.intc)  # 3 a cell, and an end
    nodes[0] = NO_NODE
    tops: cython.int[::1] = np.zeros(size, np.intc)
    top: cython.int = 0
    last: cython.int
    with cython.nogil:
        for last in range(size):
            if not is_open[last] or can_move[last]:
                continue
            cell: cython.int = last
            while True:
                top = add_node(cython.address(nodes[0]), top, to_right[cell])
                tops[cell] = top
                if not can_move[cell - step]:
                    break
                top = add_node(cython.address(nodes[0]), top, to_left[cell])
                top = add_node(cython.address(nodes[0]), top, on_line[cell])
                cell -= step
            if nodes[top] != NO_NODE:
                top += 1
                nodes[top] = NO_NODE
    return np.asarray(tops), np.asarray(nodes)[: top + 1].copy()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_node(nodes: cython.p_int, top: cython.int, node: cython.int) -> cython.int:
    nodes[top + 1] = node
    return top + (node != NO_NODE)
