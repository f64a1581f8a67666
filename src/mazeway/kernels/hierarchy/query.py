"""One query on a hierarchy: both ends climb, and meet on the way up or across the core."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memchr
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, NO_ARC, OUT
from cython.cimports.mazeway.kernels.hierarchy.core import cross_by_search, cross_by_table
from cython.cimports.mazeway.kernels.hierarchy.drawing import begin_path, draw_line, draw_route
from cython.cimports.mazeway.kernels.hierarchy.layout import span
from cython.cimports.mazeway.kernels.hierarchy.path import Place, cells_of
from cython.cimports.mazeway.kernels.hierarchy.searcher import Gate, Searcher
from cython.cimports.mazeway.kernels.model.terrain import Terrain, col_of, row_of
from cython.cimports.mazeway.kernels.runs.outcome import path_cost


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def query(
    searcher: Searcher, terrain: cython.pointer[Terrain], start: cython.int, goal: cython.int
) -> cython.double:
    """The cost of a cheapest route between two cells. Its cells are left in `searcher.path`."""
    first: Place = Place(row_of(terrain, start), col_of(terrain, start))
    last: Place = Place(row_of(terrain, goal), col_of(terrain, goal))
    on_subgoals: cython.bint = searcher.hierarchy.subgoals is not None
    searcher.forget()
    if on_subgoals and searcher.hierarchy.subgoals.has_beeline(start, first, last):
        begin_path(searcher, first)
        draw_line(searcher, last)
    else:
        search(searcher, start, goal)
        if searcher.best == INFINITY:
            return INFINITY
        draw_route(searcher, first, last)
    if not on_subgoals:
        return searcher.best
    # Those arcs have lengths, not costs; and this way an unprepared grid agrees to the last bit.
    path = cython.cast(cython.p_int, cells_of(cython.address(searcher.path)))
    return path_cost(terrain, path, searcher.path.length)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def search(searcher: Searcher, start: cython.int, goal: cython.int) -> cython.int:
    enter(searcher, OUT, start)
    climb(searcher, OUT)
    enter(searcher, IN, goal)
    climb(searcher, IN)
    if not searcher.hierarchy.table_costs:
        return cross_by_search(searcher)
    cross_by_table(searcher)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def enter(searcher: Searcher, side: cython.int, cell: cython.int) -> cython.int:
    """Step from the grid onto the graph: at the cell's own node, or at each subgoal in sight."""
    node_of = searcher.hierarchy.node_of
    if node_of[cell] >= 0:
        seed(searcher, side, node_of[cell], 0)
        return 0
    in_sight = cython.address(searcher.in_sight)
    in_sight.size = 0
    searcher.hierarchy.subgoals.sweep(cell, in_sight)
    i: cython.int
    for i in range(in_sight.size):
        seed(searcher, side, node_of[in_sight.arcs[i].target], in_sight.arcs[i].cost)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def seed(
    searcher: Searcher, side: cython.int, node: cython.int, cost: cython.double
) -> cython.void:
    searcher.ends[side].costs[node] = cost
    searcher.ends[side].via[node] = NO_ARC
    add_pending(searcher.pending, searcher.busy, node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_pending(
    pending: cython.pointer[uint64_t], busy: cython.p_uchar, node: cython.int
) -> cython.void:
    pending[node >> 6] |= cython.cast(uint64_t, 1) << (node & 63)
    busy[node >> 6] = 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def climb(searcher: Searcher, side: cython.int) -> cython.void:
    """Visit the pending nodes by rank. Arcs only lead upwards, so that order needs no heap."""
    pending = searcher.pending
    words: cython.size_t = searcher.hierarchy.nodes // 64 + 1
    word: cython.size_t = 0
    while True:
        flag = cython.cast(cython.p_uchar, memchr(searcher.busy + word, 1, words - word))
        if not flag:
            return
        word = flag - searcher.busy
        while pending[word]:
            node: cython.int = word * 64 + lowest_bit(pending[word])
            pending[word] &= pending[word] - 1
            visit(searcher, side, node)
        flag[0] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def visit(searcher: Searcher, side: cython.int, node: cython.int) -> cython.void:
    end = cython.address(searcher.ends[side])
    end.reached[end.reached_count] = node
    end.reached_count += 1
    cost: cython.double = end.costs[node]
    if cost + searcher.ends[1 - side].costs[node] < searcher.best:
        searcher.best = cost + searcher.ends[1 - side].costs[node]
        searcher.ends[OUT].summit = searcher.ends[IN].summit = node
    if cost >= searcher.best:
        return
    if node >= searcher.hierarchy.core:
        end.gates[end.gate_count] = Gate(cost, node)
        end.gate_count += 1
    elif not is_stalled(searcher, side, node):
        relax(searcher, side, node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_stalled(searcher: Searcher, side: cython.int, node: cython.int) -> cython.bint:
    """Whether coming down from a higher node is cheaper: then no cheapest route climbs past."""
    arcs = searcher.hierarchy.arcs
    costs = searcher.ends[side].costs
    downward = span(searcher.hierarchy, node, 1 - side)
    from_above: cython.double = INFINITY
    i: cython.int
    for i in range(downward.begin, downward.end):
        from_above = min(from_above, costs[arcs[i].target] + arcs[i].cost)
    return from_above + searcher.hierarchy.margin < costs[node]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def relax(searcher: Searcher, side: cython.int, node: cython.int) -> cython.void:
    """Whether an arc improves on its target is a coin toss, so this loop does not branch on it."""
    arcs = searcher.hierarchy.arcs
    costs = searcher.ends[side].costs
    via = searcher.ends[side].via
    pending = searcher.pending
    busy = searcher.busy
    discard: cython.int = searcher.hierarchy.nodes
    so_far: cython.double = costs[node]
    upward = span(searcher.hierarchy, node, side)
    i: cython.int
    for i in range(upward.begin, upward.end):
        target: cython.int = arcs[i].target
        cost: cython.double = so_far + arcs[i].cost
        known: cython.double = costs[target]
        costs[target] = min(known, cost)
        via[discard + (target - discard) * (cost < known)] = i
        add_pending(pending, busy, target)
