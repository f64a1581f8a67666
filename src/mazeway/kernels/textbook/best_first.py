"""Best-first search: the frontier is a heap. Dijkstra, A* and greedy differ only in priority.

These loops honour every movement rule. With a turn cost, a node is a cell and a heading:
layer `n` holds the cells entered by move `n`.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    col_of,
    follow,
    link_cost,
    link_count,
    row_of,
)
from cython.cimports.mazeway.kernels.runs.compass import estimate, point
from cython.cimports.mazeway.kernels.runs.recorder import (
    DISCOVER,
    FOUND,
    IMPROVE,
    LIMIT,
    QUEUED,
    VISIT,
    VISITED,
)
from cython.cimports.mazeway.kernels.runs.run import (
    CLOSED,
    Run,
    count_visit,
    is_goal,
    mark_leap,
    mark_link,
    mark_source,
    parent_of,
    record,
    record_skip,
    record_wall,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.best_first import (
    ASTAR,
    DIJKSTRA,
    GREEDY,
    Side,
    Strategy,
)


def best_first(run: Run, name: str, max_cost: cython.double, turn_cost: cython.double) -> None:
    """With a turn cost, the run needs a layer for each move."""
    strategy: Strategy = {"dijkstra": DIJKSTRA, "astar": ASTAR, "greedy": GREEDY}[name]
    run.board.build_move_masks()
    with cython.nogil:
        best_first_search(run, cython.address(run.start), 1, strategy, False, max_cost, turn_cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def best_first_search(
    run: Run,
    sources: cython.p_const_int,
    source_count: cython.int,
    strategy: Strategy,
    backward: cython.bint,
    max_cost: cython.double,
    turn_cost: cython.double,
) -> cython.int:
    side = cython.declare(Side)
    open_side(run, cython.address(side), 0, strategy, backward, max_cost, turn_cost)
    heading: cython.int
    for heading in range(run.terrain.moves.count if turn_cost else 1):  # the first move is free
        seed(run, cython.address(side), sources, source_count, heading)
    while drop_stale(run, cython.address(side)):
        node: cython.int = visit(run, cython.address(side))
        if is_goal(run, node % run.terrain.size):
            if turn_cost:
                run.cost = cost_at(run.notes, node)
            return run.arrive(node, cost_at(run.notes, node))
        if run.expanded == run.patience:
            break
        expand(run, cython.address(side), node)
    return 0


def bidirectional(run: Run) -> None:
    """Dijkstra from both ends, until no cheaper meeting is possible. The run needs two layers."""
    run.board.build_move_masks()
    sides = cython.declare(Side[2])
    size: cython.int = run.terrain.size
    forward: cython.pointer[Side] = cython.address(sides[0])
    backward: cython.pointer[Side] = cython.address(sides[1])
    with cython.nogil:
        open_side(run, forward, 0, DIJKSTRA, False, INFINITY, 0)
        open_side(run, backward, 1, DIJKSTRA, True, INFINITY, 0)
        forward.opposite = size
        backward.opposite = -size
        seed(run, forward, cython.address(run.start), 1, 0)
        seed(run, backward, run.goals, run.goal_count, 1)
        while drop_stale(run, forward) and drop_stale(run, backward):
            ahead: cython.double = cost_at(run.notes, top(cython.address(forward.frontier)).node)
            behind: cython.double = cost_at(run.notes, top(cython.address(backward.frontier)).node)
            if run.expanded and ahead + behind >= min(forward.meeting_cost, backward.meeting_cost):
                break
            side = forward if forward.frontier.size <= backward.frontier.size else backward
            expand(run, side, visit(run, side))
        side = forward if forward.meeting_cost <= backward.meeting_cost else backward
        if side.meeting != NOWHERE:
            join(run, side.meeting, side.meeting_cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def join(run: Run, meeting: cython.int, cost: cython.double) -> cython.int:
    """Hand the goal's half of the route to the start's side, so that one chain holds it all."""
    size: cython.int = run.terrain.size
    record(run, FOUND, meeting, parent_of(run, meeting), cost, 0)
    cell: cython.int = meeting
    while parent_of(run, cell + size) != NOWHERE:
        following: cython.int = parent_of(run, cell + size) - size
        mark_leap(run.notes, following, cell)
        cell = following
    run.found = True
    return run.retrace(cell)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def open_side(
    run: Run,
    side: cython.pointer[Side],
    layer: cython.int,
    strategy: Strategy,
    backward: cython.bint,
    max_cost: cython.double,
    turn_cost: cython.double,
) -> cython.int:
    run.scratch.need_costs()
    if backward or turn_cost:
        run.scratch.need_parents()
    side.frontier = Heap(cython.address(run.scratch.frontier[layer]), 0)
    goal_count: cython.int = 0 if strategy == DIJKSTRA else run.goal_count
    point(cython.address(side.compass), run.terrain, run.goals, goal_count, backward)
    side.strategy = strategy
    side.backward = backward
    side.max_cost = max_cost
    side.turn_cost = turn_cost
    side.opposite = 0
    side.meeting = NOWHERE
    side.meeting_cost = INFINITY
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def seed(
    run: Run,
    side: cython.pointer[Side],
    cells: cython.p_const_int,
    count: cython.int,
    layer: cython.int,
) -> cython.int:
    i: cython.int
    for i in range(count):
        node: cython.int = cells[i] + layer * run.terrain.size
        enqueue(run, side, cells[i], node, NOWHERE, 0)
        mark_source(run.notes, node)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def drop_stale(run: Run, side: cython.pointer[Side]) -> cython.bint:
    """An improved node is pushed again, which leaves its old entry behind. True if any remain."""
    frontier = cython.address(side.frontier)
    while frontier.size and run.notes.marks[top(frontier).node] & CLOSED:
        pop(frontier)
    return frontier.size != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def visit(run: Run, side: cython.pointer[Side]) -> cython.int:
    node: cython.int = pop(cython.address(side.frontier))
    run.notes.marks[node] |= CLOSED
    count_visit(run)
    if run.tracing:
        cost: cython.double = cost_at(run.notes, node)
        priority: cython.double = priority_of(run, side, node % run.terrain.size, cost)
        record(run, VISIT, node, parent_of(run, node), cost, priority)
    return node


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def expand(run: Run, side: cython.pointer[Side], node: cython.int) -> cython.int:
    terrain = run.terrain
    layer: cython.int = node // terrain.size
    cell: cython.int = node - layer * terrain.size
    cost_so_far: cython.double = cost_at(run.notes, node)
    link: cython.int
    for link in range(link_count(terrain, cell, side.backward)):
        neighbour: cython.int = follow(terrain, cell, link, side.backward)
        if neighbour == NOWHERE:
            if not side.backward:
                record_wall(run, cell, link)
            continue
        cost: cython.double = cost_so_far + link_cost(terrain, cell, link, neighbour, side.backward)
        next_node: cython.int = neighbour + layer * terrain.size
        if side.turn_cost and link != layer and link < terrain.moves.count:  # a portal is no turn
            cost += side.turn_cost
            next_node = neighbour + link * terrain.size
        if run.notes.marks[next_node] & CLOSED:
            record_skip(run, VISITED, next_node, node)
        elif cost >= cost_at(run.notes, next_node):
            record_skip(run, QUEUED, next_node, node)
        elif cost > side.max_cost:
            record_skip(run, LIMIT, next_node, node)
        else:
            enqueue(run, side, neighbour, next_node, node, cost)
            if side.backward or side.turn_cost:
                mark_leap(run.notes, next_node, node)
            else:
                mark_link(run, next_node, link, node)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def enqueue(
    run: Run,
    side: cython.pointer[Side],
    cell: cython.int,
    node: cython.int,
    parent: cython.int,
    cost: cython.double,
) -> cython.int:
    priority: cython.double = priority_of(run, side, cell, cost)
    record(run, IMPROVE if run.notes.marks[node] else DISCOVER, node, parent, cost, priority)
    # The sum's last bits are rounding noise that would spoil ties; a large addend sheds them.
    addend: cython.double = side.compass.scale * 2**18 if side.compass.count else 0
    push(cython.address(side.frontier), node, priority + addend, cost)
    set_cost(run.notes, node, cost)
    if side.opposite and cost + cost_at(run.notes, node + side.opposite) < side.meeting_cost:
        side.meeting = cell
        side.meeting_cost = cost + cost_at(run.notes, node + side.opposite)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def priority_of(
    run: Run, side: cython.pointer[Side], cell: cython.int, cost: cython.double
) -> cython.double:
    if not side.compass.count:
        return cost
    compass = cython.address(side.compass)
    remaining = estimate(compass, row_of(run.terrain, cell), col_of(run.terrain, cell))
    return remaining if side.strategy == GREEDY else cost + remaining
