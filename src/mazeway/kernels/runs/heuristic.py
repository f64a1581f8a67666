"""Set up the estimates for one search."""

import cython
from cython.cimports.libc.math import INFINITY, sqrt
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.move_table import (
    EUCLIDEAN,
    FACES,
    HEX,
    MANHATTAN,
    Point,
)
from cython.cimports.mazeway.kernels.model.survey import SHUT_SIDE, SHUT_TOP
from cython.cimports.mazeway.kernels.model.terrain import point_of
from cython.cimports.mazeway.kernels.runs.heuristic import (
    DIAGONALS,
    FACE_DIAGONALS,
    HEX_STEPS,
    LARGEST,
    LOOKUP,
    MOST_TARGETS,
    OWN,
    STRAIGHT_LINE,
    SUM,
    ZERO,
    Formula,
    Heuristic,
    Target,
    distance,
    estimate_at,
)
from cython.cimports.mazeway.kernels.runs.run import UNLIMITED, Run


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def aim_heuristic(
    heuristic: cython.pointer[Heuristic], run: Run, is_tight: cython.bint
) -> cython.int:
    """A tight heuristic takes more care over portals and wrap than the textbook's does."""
    terrain = run.terrain
    portals: cython.int = terrain.portals[0].count
    choose_formula(heuristic, run)
    heuristic.count = heuristic.is_simple = 0
    heuristic.ceiling = INFINITY
    targets: cython.int = run.goal_count + (0 if is_tight else portals)
    if not run.goal_count or (targets > MOST_TARGETS and run.metric == OWN and not run.estimates):
        heuristic.formula = ZERO
    if heuristic.formula == ZERO:
        heuristic.ceiling = 0
        return 0
    shut: cython.uint = terrain.traits if is_tight else 0
    heuristic.period = Point(UNLIMITED, UNLIMITED, UNLIMITED)
    if terrain.moves.wrap:
        heuristic.period.level = terrain.levels
        heuristic.period.row = UNLIMITED if shut & SHUT_TOP else terrain.rows
        heuristic.period.col = UNLIMITED if shut & SHUT_SIDE else terrain.cols
    size: cython.size_t = (run.goal_count + 2 * portals) * cython.sizeof(Target)
    room = reserve(cython.address(run.scratch.targets), size)
    heuristic.targets = cython.cast(cython.pointer[Target], room)
    i: cython.int
    for i in range(run.goal_count):
        add_target(heuristic, Target(point_of(terrain, run.goals[i]), 0))
    if portals:
        add_entrances(heuristic, portals, is_tight)
    is_even: cython.bint = terrain.moves.unit > 0 or terrain.dimensions == 2
    is_even &= heuristic.period.row == heuristic.period.col == UNLIMITED
    is_single: cython.bint = heuristic.count == 1 and heuristic.ceiling == INFINITY
    heuristic.is_simple = is_even and is_single and heuristic.formula in (SUM, DIAGONALS, LARGEST)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def choose_formula(heuristic: cython.pointer[Heuristic], run: Run) -> cython.void:
    moves = run.terrain.moves
    unit: cython.double = moves.unit or 1
    formula = cython.cast(Formula, run.metric)
    heuristic.terrain = run.terrain
    heuristic.estimates = run.estimates
    heuristic.scale = run.terrain.lowest_cost * unit
    if formula == OWN:
        formula = SUM if moves.metric == MANHATTAN else DIAGONALS
        formula = HEX_STEPS if moves.metric == HEX else formula
        formula = FACE_DIAGONALS if moves.metric == FACES and moves.unit else formula
        if moves.metric == EUCLIDEAN:
            formula = STRAIGHT_LINE
            heuristic.scale *= moves.directness
    heuristic.formula = LOOKUP if run.estimates else formula
    axes: cython.int
    for axes in range(8 if run.terrain.dimensions == 3 else 5):
        level: cython.double = moves.spacing[0] / unit if axes & 4 else 0
        row: cython.double = moves.spacing[1] / unit if axes & 2 else 0
        col: cython.double = moves.spacing[2] / unit if axes & 1 else 0
        if formula == SUM:
            heuristic.spans[axes] = level + row + col
        elif formula == LARGEST:
            heuristic.spans[axes] = max(level, row, col)
        elif moves.unit and axes in (3, 5, 6):
            heuristic.spans[axes] = moves.diagonal
        else:
            heuristic.spans[axes] = sqrt(level * level + row * row + col * col)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_target(heuristic: cython.pointer[Heuristic], target: Target) -> cython.void:
    heuristic.targets[heuristic.count] = target
    heuristic.count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_entrances(
    heuristic: cython.pointer[Heuristic], portals: cython.int, is_tight: cython.bint
) -> cython.void:
    """Dijkstra's algorithm from the goals back through the portals, as if there were no walls.

    A portal that beats walking becomes a target. Once there are enough, the next one's cost is a
    ceiling that stands for all the rest. The textbook gives every entrance the first one's cost.
    """
    terrain = heuristic.terrain
    portal = terrain.portals[0]
    exits = heuristic.targets + heuristic.count + portals  # each with the estimate through it
    most: cython.int = heuristic.count + MOST_TARGETS
    tries: cython.int = 0
    i: cython.int
    for i in range(portals):
        exits[i].at = point_of(terrain, portal.other_end[i])
        exits[i].onward = portal.cost[i] + estimate_at(heuristic, exits[i].at)
    while True:
        best: cython.int = 0
        least: cython.double = INFINITY
        for i in range(portals):
            if 0 <= exits[i].onward < least:
                best, least = i, exits[i].onward
        if not is_tight:
            for i in range(portals):
                add_target(heuristic, Target(point_of(terrain, portal.end[i]), least))
            return
        if least == INFINITY or heuristic.count == most or tries == 4 * MOST_TARGETS:
            heuristic.ceiling = least
            return
        tries += 1
        exits[best].onward = -1  # settled
        entrance: Point = point_of(terrain, portal.end[best])
        if least < estimate_at(heuristic, entrance):
            add_target(heuristic, Target(entrance, least))
            for i in range(portals):
                walk: cython.double = heuristic.scale * distance(heuristic, exits[i].at, entrance)
                exits[i].onward = min(exits[i].onward, least + walk + portal.cost[i])
