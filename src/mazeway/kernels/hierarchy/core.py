"""Cross the core of a hierarchy, from the start's gates to the goal's.

A small core has a table of all its distances. A large one, left when time ran out, is searched.
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, sqrt
from cython.cimports.mazeway.kernels.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, OUT, no_dearer
from cython.cimports.mazeway.kernels.hierarchy.layout import span
from cython.cimports.mazeway.kernels.hierarchy.path import Place
from cython.cimports.mazeway.kernels.hierarchy.searcher import Gate, Searcher
from cython.cimports.mazeway.kernels.intrinsics import double_of


def fill_table(
    searcher: Searcher,
    costs: cython.double[:, ::1],
    last_arcs: cython.int[:, ::1],
    rows: range,
) -> None:
    """Fill in some rows of the table, by one search from each of their nodes."""
    core: cython.int = searcher.hierarchy.core
    end = cython.address(searcher.ends[OUT])
    row: cython.int
    col: cython.int
    for row in rows:
        with cython.nogil:
            searcher.forget()
            end.costs[core + row] = 0
            end.reached[0] = core + row
            end.gates[0] = Gate(0, core + row)
            end.reached_count = end.gate_count = 1
            cross_by_search(searcher, Place(0, 0), 0)
            for col in range(costs.shape[1]):
                costs[row, col] = end.costs[core + col]
                if col != row and costs[row, col] < INFINITY:
                    last_arcs[row, col] = end.via[core + col]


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
def cross_by_search(searcher: Searcher, goal: Place, rate: cython.double) -> cython.int:
    """A* from the start's gates, estimating `rate` times the straight-line distance to the goal."""
    arcs = searcher.hierarchy.arcs
    places = searcher.hierarchy.places
    end = cython.address(searcher.ends[OUT])
    to_goal = searcher.ends[IN].costs
    heap: Heap = Heap(cython.address(searcher.frontier), 0)
    frontier = cython.address(heap)
    visits: cython.size_t = 0
    i: cython.int
    for i in range(end.gate_count):
        gate: Gate = end.gates[i]
        push(frontier, gate.node, gate.cost + estimate(places[gate.node], goal, rate), gate.cost)
    while frontier.size and double_of(top(frontier).priority) < searcher.best:
        priority: cython.double = double_of(top(frontier).priority)
        node: cython.int = pop(frontier)
        so_far: cython.double = end.costs[node]
        if so_far + estimate(places[node], goal, rate) < priority:
            continue  # it has been reached more cheaply since
        visits += 1
        if visits & 0xFFFF == 0:
            with cython.gil:
                PyErr_CheckSignals()
        if so_far + to_goal[node] < searcher.best:
            searcher.best = so_far + to_goal[node]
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
                push(frontier, target, cost + estimate(places[target], goal, rate), cost)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def estimate(place: Place, goal: Place, rate: cython.double) -> cython.double:
    rows: cython.double = place.row - goal.row
    cols: cython.double = place.col - goal.col
    return rate * sqrt(rows * rows + cols * cols) if rate else 0
