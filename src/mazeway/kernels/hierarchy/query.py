"""One query on a hierarchy: both ends search upward, and meet on the way or across the core."""

import cython
from cython.cimports.libc.math import INFINITY, round
from cython.cimports.mazeway.kernels.basics.intrinsics import fetch_early
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, NO_NODE, OUT
from cython.cimports.mazeway.kernels.hierarchy.core import cross_core
from cython.cimports.mazeway.kernels.hierarchy.entry_table import (
    EntryTable,
    direct_length,
    is_direct,
    list_of,
)
from cython.cimports.mazeway.kernels.hierarchy.path import Position
from cython.cimports.mazeway.kernels.hierarchy.searcher import Searcher
from cython.cimports.mazeway.kernels.hierarchy.unpacking import begin_path, go_direct, unpack_route
from cython.cimports.mazeway.kernels.hierarchy.upward import add_source, search_upward
from cython.cimports.mazeway.kernels.model.terrain import Terrain, col_of, row_of

FIRST_DETOUR = cython.declare(cython.double, 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def query(
    searcher: Searcher, terrain: cython.pointer[Terrain], start: cython.int, goal: cython.int
) -> cython.double:
    """The cost of a cheapest route between two cells. Its cells are left in `searcher.path`."""
    first: Position = Position(row_of(terrain, start), col_of(terrain, start))
    last: Position = Position(row_of(terrain, goal), col_of(terrain, goal))
    searcher.reset()
    if searcher.hierarchy.entry_table is None:
        add_source(searcher, OUT, searcher.hierarchy.node_of[start], 0)
        search_upward(searcher, OUT)
        add_source(searcher, IN, searcher.hierarchy.node_of[goal], 0)
        search_upward(searcher, IN)
        cross_core(searcher)
        return unpack_route(searcher, first, last)

    length = query_subgoals(searcher, searcher.hierarchy.entry_table, start, first, goal, last)
    if length == INFINITY:
        return INFINITY
    # Counted, not summed, so that equally long routes cost exactly the same.
    diagonal: cython.double = searcher.hierarchy.entry_table.diagonal_length
    steps: cython.double = searcher.path.length - 1
    diagonals: cython.double = round((length - steps) / (diagonal - 1)) if diagonal > 1 else 0
    return terrain.lowest_cost * terrain.moves.unit * (steps - diagonals + diagonals * diagonal)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def query_subgoals(
    searcher: Searcher,
    table: EntryTable,
    start: cython.int,
    first: Position,
    goal: cython.int,
    last: Position,
) -> cython.double:
    """The length of a shortest route on a plain grid.

    Some shortest route from a cell either goes direct or passes one of the cell's jump points.
    That holds for the start, and again for the goal on its way to the start's jump point.
    """
    scan: cython.int
    for scan in range(table.scans):
        fetch_early(list_of(table, start, scan))
        fetch_early(list_of(table, goal, scan))
    rows: cython.int = last.row - first.row
    cols: cython.int = last.col - first.col
    is_forward: cython.bint = is_direct(table, start, rows, cols)
    if is_forward or is_direct(table, goal, -rows, -cols):
        begin_path(searcher, first)
        go_direct(searcher, last, not is_forward)
        return direct_length(table, rows, cols)

    # Among scattered walls the upward searches are large. A first search, only of the nodes that
    # lie nearly straight ahead, then finds a good route, whose length limits the second.
    searcher.ends[OUT].toward, searcher.ends[IN].toward = last, first
    limit: cython.double = INFINITY
    if searcher.hierarchy.looks_straight_first:
        limit = direct_length(table, rows, cols) + FIRST_DETOUR
    for _ in range(2):
        searcher.reset()
        searcher.limit = limit
        add_jump_points(searcher, table, OUT, start, first, 0)
        search_upward(searcher, OUT)
        add_jump_points(searcher, table, IN, goal, last, 0)
        add_jump_points(searcher, table, IN, start, last, goal)
        search_upward(searcher, IN)
        cross_core(searcher)
        if searcher.best <= limit:
            break
        limit = searcher.best * (1 + 1e-9)
    return unpack_route(searcher, first, last)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_jump_points(
    searcher: Searcher,
    table: EntryTable,
    side: cython.int,
    cell: cython.int,
    end: Position,
    direct_from: cython.int,
) -> cython.void:
    """Make a cell's jump points sources of one end; only those direct from a cell, if given."""
    scan: cython.int
    for scan in range(table.scans):
        node = list_of(table, cell, scan)
        while node[0] != NO_NODE:
            rows: cython.int = searcher.hierarchy.positions[node[0]].row - end.row
            cols: cython.int = searcher.hierarchy.positions[node[0]].col - end.col
            if not direct_from or is_direct(table, direct_from, rows, cols):
                add_source(searcher, side, node[0], direct_length(table, rows, cols))
            node -= 1
