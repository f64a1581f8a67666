"""Cross the core of a hierarchy, from the start's gates to the goal's.

A small core has a table of all its distances. A large one, left when time ran out, is searched
with the help of landmarks: Goldberg and Harrelson, "Computing the Shortest Path" (2005).
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.basics.intrinsics import double_of
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, NO_ARC, OUT, no_dearer
from cython.cimports.mazeway.kernels.hierarchy.layout import from_landmarks, span
from cython.cimports.mazeway.kernels.hierarchy.searcher import Gate, Searcher


def search_from(
    searcher: Searcher, source: cython.int, costs: cython.double[::1], last_arcs: cython.int[::1]
) -> None:
    """Fill in the cheapest way from one core node to each. All count from the core's first."""
    core: cython.int = searcher.hierarchy.core
    end = cython.address(searcher.ends[OUT])
    i: cython.int
    with cython.nogil:
        searcher.forget()
        end.costs[core + source] = 0
        end.via[core + source] = NO_ARC
        end.reached[0] = core + source
        end.gates[0] = Gate(0, core + source)
        end.reached_count = end.gate_count = 1
        cross_by_search(searcher)
        for i in range(len(costs)):
            costs[i] = end.costs[core + i]
            last_arcs[i] = end.via[core + i] if costs[i] < INFINITY else NO_ARC


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cross_by_table(searcher: Searcher) -> cython.void:
    """Find the best pair of gates without looking up every pair.

    The ends take turns to measure one gate, the pivot, against all those of the other end. That
    rules out many of its fellows, since no gate is nearer to the far end than the pivot's distance
    less the way from the pivot to that gate. The best pivots lie behind their end, or on the route.
    """
    pivot: cython.int = 0
    turn: cython.int = 0
    while searcher.ends[OUT].gate_count and searcher.ends[IN].gate_count:
        pivot = take_turn(searcher, turn & 1, pivot, turn & 3 in (1, 2))
        turn += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_turn(
    searcher: Searcher, side: cython.int, pivot: cython.int, look_behind: cython.bint
) -> cython.int:
    """Use up one gate, and return the one that the other end should use next."""
    ours = cython.address(searcher.ends[side])
    theirs = cython.address(searcher.ends[1 - side])
    gate: Gate = ours.gates[pivot]
    core: cython.int = searcher.hierarchy.core
    size: cython.Py_ssize_t = searcher.hierarchy.nodes - core
    # The goal's end needs a column of the table, but in a symmetric one a row is the same.
    step: cython.Py_ssize_t = size if side == IN and searcher.hierarchy.sides == 2 else 1
    line = searcher.hierarchy.table_costs + (gate.node - core) * (size // step)

    nearest: cython.int = 0
    hindmost: cython.int = 0
    onward: cython.double = INFINITY
    overshoot: cython.double = -INFINITY
    i: cython.int
    for i in range(theirs.gate_count):
        across: cython.double = line[(theirs.gates[i].node - core) * step]
        if across + theirs.gates[i].cost < onward:
            nearest, onward = i, across + theirs.gates[i].cost
        if across - theirs.gates[i].cost > overshoot:
            hindmost, overshoot = i, across - theirs.gates[i].cost
    if gate.cost + onward < searcher.best:
        searcher.best = gate.cost + onward
        ours.summit = gate.node
        theirs.summit = theirs.gates[nearest].node

    # The look-ups come first, all together, so that their cache misses overlap.
    between = searcher.between
    for i in range(ours.gate_count):
        between[i] = line[(ours.gates[i].node - core) * step]
    kept: cython.int = 0
    best: cython.double = searcher.best
    for i in range(ours.gate_count):
        fellow: Gate = ours.gates[i]
        ours.gates[kept] = fellow
        is_beaten: cython.bint = no_dearer(best + between[i], fellow.cost + onward)
        kept += (not is_beaten) | (between[i] >= INFINITY)
    ours.gate_count = kept
    return hindmost if look_behind else nearest


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def cross_by_search(searcher: Searcher) -> cython.int:
    """A* from the start's gates; Dijkstra's algorithm while there are no landmarks."""
    arcs = searcher.hierarchy.arcs
    measure_goal(searcher)
    end = cython.address(searcher.ends[OUT])
    onward = searcher.ends[IN].costs
    heap: Heap = Heap(cython.address(searcher.frontier), 0)
    frontier = cython.address(heap)
    visits: cython.size_t = 0
    i: cython.int
    for i in range(end.gate_count):
        gate: Gate = end.gates[i]
        push(frontier, gate.node, gate.cost + estimate(searcher, gate.node), gate.cost)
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
            searcher.ends[OUT].summit = searcher.ends[IN].summit = node
        ways = span(searcher.hierarchy, node, OUT)
        for i in range(ways.begin, ways.end):
            target: cython.int = arcs[i].target
            cost: cython.double = so_far + arcs[i].cost
            if not no_dearer(end.costs[target], cost):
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
    """Find the distance from each landmark to the goal, a hair short so that rounding is safe."""
    end = cython.address(searcher.ends[IN])
    landmark: cython.int
    i: cython.int
    for landmark in range(searcher.hierarchy.landmarks):
        best: cython.double = INFINITY
        for i in range(end.gate_count):
            to_gate = from_landmarks(searcher.hierarchy, end.gates[i].node)[landmark]
            best = min(best, to_gate + end.gates[i].cost)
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
