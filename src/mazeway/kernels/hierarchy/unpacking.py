"""Turn the arcs that a query chose into the cells of a path."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import fetch_early
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, NO_ARC, OUT, Arc
from cython.cimports.mazeway.kernels.hierarchy.layout import arc_range
from cython.cimports.mazeway.kernels.hierarchy.path import Position, add_line, cells_of, extend
from cython.cimports.mazeway.kernels.hierarchy.searcher import Searcher
from cython.cimports.mazeway.kernels.hierarchy.unpacking import Leg


def store_moves(
    searcher: Searcher, arcs: Any, chosen: cython.int[::1], limit: cython.int
) -> tuple[Any, Any]:
    """(moves, arcs): the moves of as many chosen shortcuts as fit, and arcs that point to them.

    Copying moves is several times quicker than unpacking a shortcut.
    """
    stored = np.empty((limit, 2), np.int8)
    moves: cython.schar[:, ::1] = stored
    pointing = arcs.copy()
    edited: Arc[::1] = pointing
    size: cython.int = 0
    k: cython.Py_ssize_t
    i: cython.int
    with cython.nogil:
        for k in range(len(chosen)):
            begin_path(searcher, searcher.hierarchy.positions[edited[chosen[k]].owner])
            add_leg(searcher, chosen[k], False)
            unpack_legs(searcher)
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
                edited[chosen[k]].first = -count
                edited[chosen[k]].second = size
                size += count
    return stored[:size].copy(), pointing


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def unpack_route(searcher: Searcher, start: Position, goal: Position) -> cython.double:
    """Write the best route's cells, if there is one, and return its cost."""
    if searcher.best == INFINITY:
        return INFINITY
    # The arcs from the start to the goal's apex are known last first, so they are stacked.
    arcs = searcher.hierarchy.arcs
    searcher.leg_count = 0
    if searcher.ends[OUT].apex != searcher.ends[IN].apex:
        add_core_legs(searcher, searcher.ends[OUT].apex, searcher.ends[IN].apex)
    node: cython.int = searcher.ends[OUT].apex
    while searcher.ends[OUT].via[node] != NO_ARC:
        add_leg(searcher, searcher.ends[OUT].via[node], False)
        node = arcs[searcher.ends[OUT].via[node]].owner
    begin_path(searcher, start)
    go_direct(searcher, searcher.hierarchy.positions[node], False)
    unpack_legs(searcher)

    node = searcher.ends[IN].apex
    while searcher.ends[IN].via[node] != NO_ARC:
        add_leg(searcher, searcher.ends[IN].via[node], True)
        unpack_legs(searcher)
        node = arcs[searcher.ends[IN].via[node]].owner
    go_direct(searcher, goal, True)
    return searcher.best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def add_core_legs(searcher: Searcher, first: cython.int, last: cython.int) -> cython.int:
    core: cython.int = searcher.hierarchy.core
    size: cython.Py_ssize_t = searcher.hierarchy.nodes - core
    row = searcher.hierarchy.table_arcs + (first - core) * size
    # Each look-up depends on the one before, so fetching the whole row is the quicker.
    i: cython.Py_ssize_t
    for i in range(0, size, 32):
        fetch_early(row + i)
    while last != first:
        arc: cython.int = arc_range(searcher.hierarchy, last, IN).begin + row[last - core]
        add_leg(searcher, arc, True)
        last = searcher.hierarchy.arcs[arc].target
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def add_leg(searcher: Searcher, arc: cython.int, backward: cython.bint) -> cython.int:
    legs = reserve(cython.address(searcher.legs), (searcher.leg_count + 1) * cython.sizeof(Leg))
    cython.cast(cython.pointer[Leg], legs)[searcher.leg_count] = Leg(arc, backward)
    searcher.leg_count += 1
    if searcher.hierarchy.arcs[arc].first < NO_ARC:
        fetch_early(searcher.hierarchy.moves + 2 * searcher.hierarchy.arcs[arc].second)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def unpack_legs(searcher: Searcher) -> cython.int:
    """Empty the stack, replacing each shortcut by the two arcs that it stands for."""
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
            node: cython.int = arc.owner if backward else arc.target
            go_direct(searcher, searcher.hierarchy.positions[node], False)
        else:
            copy_moves(searcher, searcher.hierarchy.moves + 2 * arc.second, -arc.first, backward)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def begin_path(searcher: Searcher, start: Position) -> cython.int:
    searcher.path.length = 0
    extend(cython.address(searcher.path), 1)[0] = start
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def go_direct(searcher: Searcher, to: Position, reverse: cython.bint) -> cython.int:
    """Go on to a cell by the way that `is_direct` tests, or by the reverse of its way here."""
    path = cython.address(searcher.path)
    here: Position = cells_of(path)[path.length - 1]
    rows: cython.int = to.row - here.row
    cols: cython.int = to.col - here.col
    if searcher.hierarchy.entry_table is None:  # then it is one move away, of whatever kind
        if rows or cols:
            extend(path, 1)[0] = to
        return 0
    down: cython.int = (rows > 0) - (rows < 0)
    right: cython.int = (cols > 0) - (cols < 0)
    moves = cython.declare(Position[2], [Position(down, 0), Position(0, right)])
    counts = cython.declare(cython.int[2], [abs(rows), abs(cols)])
    if searcher.hierarchy.entry_table.diagonals:
        excess: cython.int = abs(rows) - abs(cols)
        moves = [Position(down, right), Position(down * (excess > 0), right * (excess < 0))]
        counts = [min(abs(rows), abs(cols)), abs(excess)]
    add_line(path, moves[reverse], counts[reverse])
    return add_line(path, moves[not reverse], counts[not reverse])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def copy_moves(
    searcher: Searcher, moves: cython.p_const_schar, count: cython.int, backward: cython.bint
) -> cython.int:
    cells = extend(cython.address(searcher.path), count)
    here: Position = (cells - 1)[0]
    i: cython.Py_ssize_t
    if backward:
        for i in range(count):
            here.row -= moves[2 * (count - 1 - i)]
            here.col -= moves[2 * (count - 1 - i) + 1]
            cells[i] = here
    else:
        for i in range(count):
            here.row += moves[2 * i]
            here.col += moves[2 * i + 1]
            cells[i] = here
    return 0
