"""The search from one end of a query, along arcs to higher ranks, as far as the core."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memchr
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, OUT
from cython.cimports.mazeway.kernels.hierarchy.entry_table import direct_length
from cython.cimports.mazeway.kernels.hierarchy.layout import arc_range, fetch_arcs
from cython.cimports.mazeway.kernels.hierarchy.searcher import WORK_A_VISIT, AccessNode, Searcher
from cython.cimports.mazeway.kernels.hierarchy.upward import add_pending


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def search_upward(searcher: Searcher, side: cython.int) -> cython.void:
    """Visit the pending nodes by rank. Arcs only lead upwards, so that order needs no heap."""
    pending = searcher.pending
    words: cython.size_t = searcher.hierarchy.nodes // 64 + 1
    word: cython.size_t = 0
    while True:
        flag = cython.cast(cython.p_uchar, memchr(searcher.has_pending + word, 1, words - word))
        if not flag:
            return
        word = flag - searcher.has_pending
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
    searcher.work += WORK_A_VISIT
    cost: cython.double = end.costs[node]
    if cost + searcher.ends[1 - side].costs[node] < searcher.best:
        searcher.best = cost + searcher.ends[1 - side].costs[node]
        searcher.ends[OUT].apex = searcher.ends[IN].apex = node
    if cost >= searcher.best or is_past_limit(searcher, side, node, cost):
        return
    if node >= searcher.hierarchy.core:
        end.access[end.access_count] = AccessNode(cost, node)
        end.access_count += 1
    elif not is_stalled(searcher, side, node):
        relax(searcher, side, node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_stalled(searcher: Searcher, side: cython.int, node: cython.int) -> cython.bint:
    """Whether coming down from a higher node is cheaper: then no cheapest route goes up here."""
    arcs = searcher.hierarchy.arcs
    costs = searcher.ends[side].costs
    downward = arc_range(searcher.hierarchy, node, 1 - side)
    from_above: cython.double = INFINITY
    i: cython.int
    searcher.work += downward.end - downward.begin
    for i in range(downward.begin, downward.end):
        from_above = min(from_above, costs[arcs[i].target] + arcs[i].cost)
    return from_above + searcher.hierarchy.margin < costs[node]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def relax(searcher: Searcher, side: cython.int, node: cython.int) -> cython.void:
    """Whether an arc improves on its target is unpredictable, so the loop has no branch on it."""
    arcs = searcher.hierarchy.arcs
    costs = searcher.ends[side].costs
    via = searcher.ends[side].via
    pending = searcher.pending
    has_pending = searcher.has_pending
    discard: cython.int = searcher.hierarchy.nodes
    so_far: cython.double = costs[node]
    upward = arc_range(searcher.hierarchy, node, side)
    i: cython.int
    searcher.work += upward.end - upward.begin
    for i in range(upward.begin, upward.end):
        target: cython.int = arcs[i].target
        cost: cython.double = so_far + arcs[i].cost
        known: cython.double = costs[target]
        costs[target] = min(known, cost)
        via[discard + (target - discard) * (cost < known)] = i
        add_pending(pending, has_pending, target)
        fetch_arcs(searcher.hierarchy, target)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_past_limit(
    searcher: Searcher, side: cython.int, node: cython.int, cost: cython.double
) -> cython.bint:
    if searcher.limit == INFINITY:
        return False
    rows: cython.int = searcher.hierarchy.positions[node].row - searcher.ends[side].toward.row
    cols: cython.int = searcher.hierarchy.positions[node].col - searcher.ends[side].toward.col
    return cost + direct_length(searcher.hierarchy.entry_table, rows, cols) > searcher.limit
