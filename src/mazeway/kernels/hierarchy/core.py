"""Cross the core of a hierarchy, from the start's access nodes to the goal's.

A small core has a table of all its distances. A large one, left when the budget ran out, is
searched with the help of landmarks: Goldberg and Harrelson, "Computing the Shortest Path" (2005).
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.basics.intrinsics import double_of
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, OUT, at_most
from cython.cimports.mazeway.kernels.hierarchy.core import FEW_PAIRS
from cython.cimports.mazeway.kernels.hierarchy.layout import arc_range, from_landmarks
from cython.cimports.mazeway.kernels.hierarchy.searcher import WORK_A_VISIT, AccessNode, Searcher


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def cross_core(searcher: Searcher) -> cython.int:
    """Improve on `searcher.best` by any route through the core."""
    if not searcher.hierarchy.table_costs:
        return cross_by_search(searcher)
    cross_by_table(searcher)
    return 0


def search_from(
    searcher: Searcher,
    source: cython.int,
    costs: cython.double[::1],
    last_arcs: cython.ushort[::1] = None,
) -> int:
    """Fill in one core node's row of each table, and return the work that took.

    Nodes count from the first of the core.
    """
    core: cython.int = searcher.hierarchy.core
    arcs = searcher.hierarchy.arcs
    end = cython.address(searcher.ends[OUT])
    wants_arcs: cython.bint = last_arcs is not None
    i: cython.int
    with cython.nogil:
        searcher.reset()
        searcher.work = 0
        end.costs[core + source] = 0
        end.reached[0] = core + source
        end.access[0] = AccessNode(0, core + source)
        end.reached_count = end.access_count = 1
        cross_by_search(searcher)
        for i in range(len(costs)):
            costs[i] = end.costs[core + i]
            if wants_arcs and 0 < costs[i] < INFINITY:
                arcs_in = arcs + arc_range(searcher.hierarchy, core + i, IN).begin
                place: cython.int = 0
                while arcs_in[place].target != arcs[end.via[core + i]].owner:
                    place += 1
                last_arcs[i] = place
                searcher.work += place
    return int(searcher.work)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cross_by_table(searcher: Searcher) -> cython.void:
    """Find the best pair of access nodes, without looking up every pair if there are many.

    The ends take turns to measure one of theirs, the pivot, against all those of the other end.
    That rules out others of its own end, since none is nearer to the far end than the pivot's
    distance less the way from the pivot to it. The best pivots lie behind their end or ahead on
    the route.
    """
    pivot: cython.int = 0
    turn: cython.int = 0
    while searcher.ends[OUT].access_count * searcher.ends[IN].access_count > FEW_PAIRS:
        pivot = try_pivot(searcher, turn & 1, pivot, turn & 3 in (1, 2))
        turn += 1
    try_all_pairs(searcher)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_all_pairs(searcher: Searcher) -> cython.void:
    """The look-ups come first, all together, so that their cache misses overlap."""
    starts = cython.address(searcher.ends[OUT])
    goals = cython.address(searcher.ends[IN])
    core: cython.int = searcher.hierarchy.core
    size: cython.Py_ssize_t = searcher.hierarchy.nodes - core
    totals = cython.declare(cython.double[FEW_PAIRS])
    least: cython.double = searcher.best
    pair: cython.int = 0
    i: cython.int
    j: cython.int
    for i in range(starts.access_count):
        row = searcher.hierarchy.table_costs + (starts.access[i].node - core) * size
        for j in range(goals.access_count):
            across: cython.double = row[goals.access[j].node - core]
            totals[pair] = starts.access[i].cost + across + goals.access[j].cost
            least = min(least, totals[pair])
            pair += 1
    if least < searcher.best:
        pair = 0
        while totals[pair] != least:
            pair += 1
        searcher.best = least
        starts.apex = starts.access[pair // goals.access_count].node
        goals.apex = goals.access[pair % goals.access_count].node


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def try_pivot(
    searcher: Searcher, side: cython.int, index: cython.int, look_behind: cython.bint
) -> cython.int:
    """Use up one access node, and return the index of the one that the other end should use."""
    ours = cython.address(searcher.ends[side])
    theirs = cython.address(searcher.ends[1 - side])
    pivot: AccessNode = ours.access[index]
    core: cython.int = searcher.hierarchy.core
    size: cython.Py_ssize_t = searcher.hierarchy.nodes - core
    # The goal's end needs a column of the table, but in a symmetric one a row is the same.
    step: cython.Py_ssize_t = size if side == IN and searcher.hierarchy.sides == 2 else 1
    line = searcher.hierarchy.table_costs + (pivot.node - core) * (size // step)
    searcher.work += ours.access_count + theirs.access_count

    # These look-ups come first, all together, so that their cache misses overlap.
    from_pivot = searcher.from_pivot
    i: cython.int
    for i in range(ours.access_count):
        from_pivot[i] = line[(ours.access[i].node - core) * step]

    nearest: cython.int = 0
    hindmost: cython.int = 0
    onward: cython.double = INFINITY
    overshoot: cython.double = -INFINITY
    for i in range(theirs.access_count):
        across: cython.double = line[(theirs.access[i].node - core) * step]
        if across + theirs.access[i].cost < onward:
            nearest, onward = i, across + theirs.access[i].cost
        if across - theirs.access[i].cost > overshoot:
            hindmost, overshoot = i, across - theirs.access[i].cost
    if pivot.cost + onward < searcher.best:
        searcher.best = pivot.cost + onward
        ours.apex = pivot.node
        theirs.apex = theirs.access[nearest].node

    kept: cython.int = 0
    best: cython.double = searcher.best
    for i in range(ours.access_count):
        other: AccessNode = ours.access[i]
        ours.access[kept] = other
        is_beaten: cython.bint = at_most(best + from_pivot[i], other.cost + onward)
        kept += (not is_beaten) | (from_pivot[i] >= INFINITY)
    ours.access_count = kept
    return hindmost if look_behind else nearest


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def cross_by_search(searcher: Searcher) -> cython.int:
    """A* from the start's access nodes; Dijkstra's algorithm while there are no landmarks."""
    arcs = searcher.hierarchy.arcs
    measure_goal(searcher)
    end = cython.address(searcher.ends[OUT])
    onward = searcher.ends[IN].costs
    heap: Heap = Heap(cython.address(searcher.frontier), 0)
    frontier = cython.address(heap)
    visits: cython.size_t = 0
    i: cython.int
    for i in range(end.access_count):
        first: AccessNode = end.access[i]
        push(frontier, first.node, first.cost + estimate(searcher, first.node), first.cost)
    while frontier.size and double_of(top(frontier).priority) < searcher.best:
        priority: cython.double = double_of(top(frontier).priority)
        node: cython.int = pop(frontier)
        so_far: cython.double = end.costs[node]
        if so_far + estimate(searcher, node) < priority:
            continue  # it has been reached more cheaply since
        visits += 1
        if visits & 0xFFFF == 0:
            with cython.gil:
                PyErr_CheckSignals()
        if so_far + onward[node] < searcher.best:
            searcher.best = so_far + onward[node]
            searcher.ends[OUT].apex = searcher.ends[IN].apex = node
        arcs_out = arc_range(searcher.hierarchy, node, OUT)
        searcher.work += WORK_A_VISIT + arcs_out.end - arcs_out.begin
        for i in range(arcs_out.begin, arcs_out.end):
            target: cython.int = arcs[i].target
            cost: cython.double = so_far + arcs[i].cost
            if not at_most(end.costs[target], cost):
                end.reached[end.reached_count] = target
                end.reached_count += end.costs[target] >= INFINITY
                end.costs[target] = cost
                end.via[target] = i
                push(frontier, target, cost + estimate(searcher, target), cost)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def measure_goal(searcher: Searcher) -> cython.void:
    """Find the distance from each landmark to the goal, slightly short so that rounding is safe."""
    end = cython.address(searcher.ends[IN])
    landmark: cython.int
    i: cython.int
    for landmark in range(searcher.hierarchy.landmarks):
        best: cython.double = INFINITY
        for i in range(end.access_count):
            to_access = from_landmarks(searcher.hierarchy, end.access[i].node)[landmark]
            best = min(best, to_access + end.access[i].cost)
        searcher.to_goal[landmark] = best * (1 - 1e-12)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def estimate(searcher: Searcher, node: cython.int) -> cython.double:
    """The goal is at least as far from a node as it is farther from any landmark."""
    longest: cython.double = 0
    landmark: cython.int
    for landmark in range(searcher.hierarchy.landmarks):
        farther = searcher.to_goal[landmark] - from_landmarks(searcher.hierarchy, node)[landmark]
        if farther > longest:  # false for the NaN of a landmark that reaches neither
            longest = farther
    return longest
