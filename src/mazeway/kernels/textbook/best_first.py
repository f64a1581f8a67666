"""Best-first search: the frontier is a heap. Dijkstra, A* and greedy differ only in priority.

These loops honour every movement rule. With a turn cost, a node is a cell and a heading:
layer `n` holds the cells entered by move `n`.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, follow, link_cost, link_count
from cython.cimports.mazeway.kernels.runs.heuristic import (
    LOOKUP,
    ZERO,
    aim_heuristic,
    estimate,
    finest_difference,
)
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
    LINKED,
    Run,
    count_visit,
    is_goal,
    mark_link,
    mark_parent,
    mark_source,
    need_move_masks,
    parent_of,
    record,
    record_skipped,
    record_wall,
    source_cost,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.best_first import Search


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def dijkstra_search(run: Run) -> cython.int:
    return best_first_search(run, 1, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def astar_search(run: Run) -> cython.int:
    return best_first_search(run, 1, run.weight)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def greedy_search(run: Run) -> cython.int:
    return best_first_search(run, 0, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def best_first_search(
    run: Run, cost_weight: cython.double, estimate_weight: cython.double
) -> cython.int:
    """A node's priority is its cost and its estimate, each times its weight."""
    state = cython.declare(Search)
    search = cython.address(state)
    set_up(run, search, 0, cost_weight, estimate_weight)
    heading: cython.int
    for heading in range(run.terrain.moves.count if run.turn_cost else 1):
        if run.heading < 0 or run.heading == heading:  # with none given, the first move is free
            add_sources(run, search, run.sources, run.source_count, heading)
    while has_nodes(run, search):
        node: cython.int = visit_best(run, search)
        if is_goal(run, node % run.terrain.size):
            run.cost = cost_at(run.nodes, node) if run.turn_cost and not search.reopens else -1
            return run.arrive(node, cost_at(run.nodes, node))
        expand(run, search, node)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def expand(run: Run, search: cython.pointer[Search], node: cython.int) -> cython.int:
    terrain = run.terrain
    layer: cython.int = node // terrain.size
    cell: cython.int = node - layer * terrain.size
    so_far = cost_at(run.nodes, node)
    link: cython.int
    for link in range(link_count(terrain, cell, search.backward)):
        neighbour: cython.int = follow(terrain, cell, link, search.backward)
        if neighbour == NOWHERE:
            if not search.backward:
                record_wall(run, cell, link)
            continue
        cost: cython.double = so_far + link_cost(terrain, cell, link, neighbour, search.backward)
        next_node: cython.int = neighbour + layer * terrain.size
        if run.turn_cost and link != layer and link < terrain.moves.count:  # a portal is no turn
            cost += run.turn_cost
            next_node = neighbour + link * terrain.size
        is_visited: cython.bint = run.nodes.marks[next_node] & CLOSED
        if (is_visited and not search.reopens) or cost >= cost_at(run.nodes, next_node):
            record_skipped(run, VISITED if is_visited else QUEUED, next_node, node, cost)
        elif cost > run.max_cost:
            record_skipped(run, LIMIT, next_node, node, cost)
        else:
            enqueue(run, search, neighbour, next_node, node, cost)
            if search.twin < 0 or run.turn_cost:  # a mark alone cannot name another layer's node
                mark_parent(run.nodes, next_node, node, LINKED)
            else:
                mark_link(run, next_node, link, node)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def bidirectional_search(run: Run) -> cython.int:
    """Dijkstra from both ends, until no cheaper meeting is possible. The run needs two layers."""
    sides = cython.declare(Search[2])
    forward = cython.address(sides[0])
    backward = cython.address(sides[1])
    run.scratch.need_parents()
    set_up(run, forward, 0, 1, 0)
    set_up(run, backward, 1, 1, 0)
    forward.twin, backward.twin, backward.backward = run.terrain.size, -run.terrain.size, True
    add_sources(run, forward, run.sources, 1, 0)
    add_sources(run, backward, run.goals, run.goal_count, 1)
    while has_nodes(run, forward) and has_nodes(run, backward):
        ahead = cost_at(run.nodes, top(cython.address(forward.frontier)).node)
        behind = cost_at(run.nodes, top(cython.address(backward.frontier)).node)
        if run.expanded and ahead + behind >= min(forward.meeting_cost, backward.meeting_cost):
            break
        side = forward if forward.frontier.size <= backward.frontier.size else backward
        expand(run, side, visit_best(run, side))
    side = forward if forward.meeting_cost <= backward.meeting_cost else backward
    return 0 if side.meeting == NOWHERE else join(run, side.meeting, side.meeting_cost)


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
        mark_parent(run.nodes, following, cell, LINKED)
        cell = following
    run.found = True
    return run.retrace(cell)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_up(
    run: Run,
    search: cython.pointer[Search],
    side: cython.int,
    cost_weight: cython.double,
    estimate_weight: cython.double,
) -> cython.int:
    need_move_masks(run)
    run.scratch.need_costs()
    if run.turn_cost:
        run.scratch.need_parents()
    search.frontier = Heap(cython.address(run.scratch.frontier[side]), 0)
    search.heuristic.formula = ZERO
    if estimate_weight:
        aim_heuristic(cython.address(search.heuristic), run, False)
    is_blind: cython.bint = search.heuristic.formula == ZERO
    search.cost_weight = 1 if is_blind and not run.metric else cost_weight
    search.estimate_weight = estimate_weight
    # The last bits of g + h are rounding noise that would spoil ties. Adding this sheds them.
    search.rounding = 0 if is_blind else finest_difference(run.terrain) * 2**18
    search.reopens = search.heuristic.formula == LOOKUP and cost_weight > 0
    search.backward = run.backward
    search.twin = search.meeting = NOWHERE
    search.meeting_cost = INFINITY
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def add_sources(
    run: Run,
    search: cython.pointer[Search],
    cells: cython.p_const_int,
    count: cython.int,
    layer: cython.int,
) -> cython.int:
    i: cython.int
    for i in range(count):
        node: cython.int = cells[i] + layer * run.terrain.size
        if source_cost(run, i) <= run.max_cost:
            enqueue(run, search, cells[i], node, NOWHERE, source_cost(run, i))
            mark_source(run.nodes, node)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_nodes(run: Run, search: cython.pointer[Search]) -> cython.bint:
    """An improved node is pushed again, which leaves its old entry behind. Drop those first."""
    frontier = cython.address(search.frontier)
    while frontier.size and run.nodes.marks[top(frontier).node] & CLOSED:
        pop(frontier)
    return frontier.size != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def visit_best(run: Run, search: cython.pointer[Search]) -> cython.int:
    node: cython.int = pop(cython.address(search.frontier))
    run.nodes.marks[node] |= CLOSED
    count_visit(run)
    if run.tracing:
        cost = cost_at(run.nodes, node)
        priority = priority_of(search, node % run.terrain.size, cost)
        record(run, VISIT, node, parent_of(run, node), cost, priority)
    return node


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def enqueue(
    run: Run,
    search: cython.pointer[Search],
    cell: cython.int,
    node: cython.int,
    parent: cython.int,
    cost: cython.double,
) -> cython.int:
    priority = priority_of(search, cell, cost)
    is_queued: cython.bint = 0 < run.nodes.marks[node] < CLOSED
    record(run, IMPROVE if is_queued else DISCOVER, node, parent, cost, priority)
    push(cython.address(search.frontier), node, priority + search.rounding, cost)
    set_cost(run.nodes, node, cost)
    if search.twin and cost + cost_at(run.nodes, node + search.twin) < search.meeting_cost:
        search.meeting = cell
        search.meeting_cost = cost + cost_at(run.nodes, node + search.twin)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def priority_of(
    search: cython.pointer[Search], cell: cython.int, cost: cython.double
) -> cython.double:
    remaining = estimate(cython.address(search.heuristic), cell)
    return search.cost_weight * cost + search.estimate_weight * remaining
