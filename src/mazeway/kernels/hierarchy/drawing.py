"""Turn the arcs that a query chose into the cells of a path."""

from typing import Any

import cython
import numpy as np
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.basics.leap import leap_length, write_leap
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, NO_ARC, OUT, Arc
from cython.cimports.mazeway.kernels.hierarchy.drawing import Leg
from cython.cimports.mazeway.kernels.hierarchy.path import Place, cells_of, extend
from cython.cimports.mazeway.kernels.hierarchy.searcher import Searcher


def store_moves(
    searcher: Searcher, arcs: Arc[::1], chosen: cython.int[::1], limit: cython.int
) -> Any:
    """The moves of the chosen shortcuts, as many as fit; each of those arcs then points to its own.

    Copying moves is several times quicker than unfolding a shortcut. Only core arcs may be
    chosen: they are never part of another, and never drawn backwards.
    """
    stored = np.empty((limit, 2), np.int8)
    moves: cython.schar[:, ::1] = stored
    size: cython.int = 0
    k: cython.Py_ssize_t
    i: cython.int
    with cython.nogil:
        for k in range(len(chosen)):
            arc = cython.address(arcs[chosen[k]])
            begin_path(searcher, searcher.hierarchy.places[arc.owner])
            add_leg(searcher, chosen[k], False)
            draw_legs(searcher)
            path = cells_of(cython.address(searcher.path))
            count: cython.int = searcher.path.length - 1
            if count > limit - size:
                break
            for i in range(count):
                rows: cython.int = path[i + 1].row - path[i].row
                cols: cython.int = path[i + 1].col - path[i].col
                if max(abs(rows), abs(cols)) > 127:
                    break  # a portal, say
                moves[size + i, 0] = rows
                moves[size + i, 1] = cols
            else:
                arc.first = -count
                arc.second = size
                size += count
    return stored[:size].copy()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def draw_route(searcher: Searcher, start: Place, goal: Place) -> cython.int:
    arcs = searcher.hierarchy.arcs
    core: cython.int = searcher.hierarchy.core
    summit: cython.int = searcher.ends[OUT].summit
    row: cython.Py_ssize_t = summit - core
    row *= searcher.hierarchy.nodes - core
    searcher.leg_count = 0
    arc: cython.int

    # Across the core and up from the start, the arcs are known last first, so they are stacked.
    node: cython.int = searcher.ends[IN].summit
    while node != summit:
        arc = searcher.hierarchy.table_arcs[row + node - core]
        add_leg(searcher, arc, False)
        node = arcs[arc].owner
    while searcher.ends[OUT].via[node] != NO_ARC:
        arc = searcher.ends[OUT].via[node]
        add_leg(searcher, arc, False)
        node = arcs[arc].owner
    begin_path(searcher, start)
    draw_line(searcher, searcher.hierarchy.places[node])
    draw_legs(searcher)

    node = searcher.ends[IN].summit
    while searcher.ends[IN].via[node] != NO_ARC:
        arc = searcher.ends[IN].via[node]
        add_leg(searcher, arc, True)
        draw_legs(searcher)
        node = arcs[arc].owner
    return draw_line(searcher, goal)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def add_leg(searcher: Searcher, arc: cython.int, backward: cython.bint) -> cython.int:
    legs = reserve(cython.address(searcher.legs), (searcher.leg_count + 1) * cython.sizeof(Leg))
    cython.cast(cython.pointer[Leg], legs)[searcher.leg_count] = Leg(arc, backward)
    searcher.leg_count += 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def draw_legs(searcher: Searcher) -> cython.int:
    """Empty the stack, unfolding each shortcut into the two arcs that it stands for."""
    arcs = searcher.hierarchy.arcs
    while searcher.leg_count:
        searcher.leg_count -= 1
        leg: Leg = cython.cast(cython.pointer[Leg], searcher.legs.data)[searcher.leg_count]
        arc = arcs + leg.arc
        backward: cython.bint = leg.backward
        while arc.first >= 0:
            add_leg(searcher, arc.first if backward else arc.second, False)
            arc = arcs + (arc.second if backward else arc.first)
            backward = True
        if arc.first == NO_ARC:
            draw_line(searcher, searcher.hierarchy.places[arc.owner if backward else arc.target])
        else:
            draw_moves(searcher, searcher.hierarchy.moves + 2 * arc.second, -arc.first)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def begin_path(searcher: Searcher, start: Place) -> cython.int:
    searcher.path.length = 0
    extend(cython.address(searcher.path), 1)[0] = start
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def draw_line(searcher: Searcher, to: Place) -> cython.int:
    """Go on to a cell in sight: diagonally, then up or down, then sideways."""
    here: Place = cells_of(cython.address(searcher.path))[searcher.path.length - 1]
    rows: cython.int = to.row - here.row
    cols: cython.int = to.col - here.col
    if searcher.hierarchy.subgoals is None:  # then it is one move away, of whatever kind
        if rows or cols:
            extend(cython.address(searcher.path), 1)[0] = to
        return 0
    diagonals: cython.bint = searcher.hierarchy.subgoals.diagonals
    cells = extend(cython.address(searcher.path), leap_length(rows, cols, diagonals))
    write_leap(cython.cast(cython.p_int, cells), rows, cols, diagonals)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def draw_moves(searcher: Searcher, moves: cython.p_const_schar, count: cython.int) -> cython.int:
    cells = extend(cython.address(searcher.path), count)
    here: Place = (cells - 1)[0]
    i: cython.Py_ssize_t
    for i in range(count):
        here.row += moves[2 * i]
        here.col += moves[2 * i + 1]
        cells[i] = here
    return 0
