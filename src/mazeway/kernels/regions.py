"""Label the connected regions of a grid."""

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    cell_at,
    follow,
    has_only_walls,
    has_square_moves,
    link_count,
)
from cython.cimports.mazeway.kernels.runs.run import Run, count_visit, count_visits
from numpy.typing import NDArray

cnp.import_array()


def label_regions(run: Run) -> NDArray[np.int32]:
    """Number the connected regions from 1, in reading order, whichever way their moves point."""
    terrain = run.terrain
    if has_square_moves(terrain) and has_only_walls(terrain):
        return label_by_strips(run)
    run.board.build_move_masks()
    padded = np.zeros(np.shape(run.board.blocked_array), np.int32)
    labels = cython.cast(cython.p_int, cnp.PyArray_DATA(padded))
    count: cython.int = 0
    cell: cython.int
    with cython.nogil:
        for cell in range(terrain.size):
            if not terrain.blocked[cell] and not labels[cell]:
                count += 1
                flood(run, labels, cell, count)
    return np.array(padded[(slice(1, -1),) * terrain.dimensions], np.int32)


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


@cython.cfunc
def label_by_strips(run: Run) -> NDArray[np.int32]:
    """Where only walls matter: number each row's open strips, and unite those that touch."""
    terrain = run.terrain
    result = np.empty((terrain.rows, terrain.cols), np.int32)
    leader_array = np.zeros(terrain.rows * ((terrain.cols + 1) // 2) + 1, np.intc)
    labels = cython.cast(cython.p_int, cnp.PyArray_DATA(result))
    leaders = cython.cast(cython.p_int, cnp.PyArray_DATA(leader_array))
    cols: cython.Py_ssize_t = terrain.cols
    # Only a diagonal that squeezes between two walls reaches what straight moves cannot.
    squeeze: cython.int = terrain.moves.metric == OCTILE and not terrain.moves.open_sides
    strips: cython.int = 0
    regions: cython.int = 0
    row: cython.int
    shift: cython.int
    i: cython.Py_ssize_t
    with cython.nogil:
        for row in range(terrain.rows):
            left = terrain.blocked + cell_at(terrain, row, -1)
            here = labels + row * cols
            for i in range(cols):
                strips += left[i] > left[i + 1]
                here[i] = strips & left[i + 1] - 1
            for shift in range(-squeeze, squeeze + 1 if row else -squeeze):
                unite_rows(
                    run,
                    leaders,
                    here - cols + max(shift, 0),
                    here - min(shift, 0),
                    cols - abs(shift),
                )
            count_visits(run, cols)
        for i in range(1, strips + 1):  # a leader precedes its followers, so it has its label
            regions += not leaders[i]
            leaders[i] = leaders[leaders[i]] if leaders[i] else regions
        for i in range(terrain.rows * cols):
            labels[i] = leaders[labels[i]]
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def unite_rows(
    run: Run,
    leaders: cython.p_int,
    above: cython.p_int,
    here: cython.p_int,
    count: cython.Py_ssize_t,
) -> cython.int:
    """List where two strips begin to touch, with no branch to mispredict, and unite each pair."""
    room = reserve(cython.address(run.scratch.frontier[0]), (count // 2 + 2) * 4)
    contacts = cython.cast(cython.p_int, room)
    size: cython.Py_ssize_t = 0
    touched: cython.int = False
    i: cython.Py_ssize_t
    for i in range(count):
        touches: cython.int = (above[i] != 0) & (here[i] != 0)
        contacts[size] = i
        size += touches > touched
        touched = touches
    for i in range(size):
        one: cython.int = leader_of(leaders, above[contacts[i]])
        other: cython.int = leader_of(leaders, here[contacts[i]])
        leaders[max(one, other)] = min(one, other) if one != other else 0
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leader_of(leaders: cython.p_int, strip: cython.int) -> cython.int:
    """The first strip of a region, whose own entry is 0. The way there is shortened in passing."""
    while leaders[strip]:
        leaders[strip] = leaders[leaders[strip]] or leaders[strip]
        strip = leaders[strip]
    return strip
