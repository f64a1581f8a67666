"""A* for mazes, which runs along each corridor and queues only the junctions.

In a winding maze the frontier is a few cells, and a queue would be all overhead. Only the cells
where a walk ends get a cost, a mark and a parent. Every move must have a way back. With a turn
cost, layer `n` of the nodes holds the cells entered by move `n`.

A junction a little way ahead is expanded at once, without its turn in the heap. If a cheaper way
to it turns up, which is rare in a maze, it is expanded a second time, in its turn.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.basics.intrinsics import (
    double_of,
    load_word,
    lowest_bit,
    unlikely,
)
from cython.cimports.mazeway.kernels.fast.corridors import LONGEST_WALK, STACK_SIZE, Frontier
from cython.cimports.mazeway.kernels.model.survey import typical_cost
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    Terrain,
    ahead,
    follow,
    link_cost,
    link_count,
    price,
)
from cython.cimports.mazeway.kernels.runs.heuristic import aim_heuristic, estimate
from cython.cimports.mazeway.kernels.runs.run import (
    CLOSED,
    LINKED,
    SOURCE,
    Run,
    count_visits,
    is_goal,
    mark_parent,
    need_move_masks,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost

STEPS_AHEAD = cython.declare(cython.double, 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def corridor_search(run: Run) -> cython.int:
    terrain = run.terrain
    need_move_masks(run)
    run.scratch.need_costs()
    run.scratch.need_parents()
    state = cython.declare(Frontier)
    frontier = cython.address(state)
    aim_heuristic(cython.address(frontier.heuristic), run, True)
    frontier.heap = Heap(cython.address(run.scratch.frontier[0]), 0)
    frontier.horizon = frontier.stacked = 0
    lead: cython.double = STEPS_AHEAD * terrain.moves.shortest * typical_cost(terrain)
    link: cython.int
    for link in range(terrain.moves.count if run.turn_cost else 1):
        if run.heading < 0 or run.heading == link:  # with none given, the first move is free
            offer(run, frontier, run.start, link, NOWHERE, SOURCE, 0)
    while frontier.stacked or frontier.heap.size:
        if frontier.stacked:
            frontier.stacked -= 1
            node: cython.int = frontier.stack[frontier.stacked]
        else:
            frontier.horizon = double_of(top(cython.address(frontier.heap)).priority) + lead
            node = pop(cython.address(frontier.heap))
        mark: cython.int = run.nodes.marks[node]
        if mark & CLOSED:
            continue
        run.nodes.marks[node] = mark | CLOSED
        heading: cython.int = node // terrain.size if run.turn_cost else 0
        cell: cython.int = node - heading * terrain.size
        if is_goal(run, cell):
            return arrive(run, node)
        moves: cython.uint = moves_from(terrain, cell)
        if mark < LINKED:
            moves = onward(terrain, cell, mark - 1)
        while moves:
            walk(run, frontier, node, heading, lowest_bit(moves))
            moves &= moves - 1
        for link in range(terrain.moves.count, link_count(terrain, cell, False)):
            other: cython.int = follow(terrain, cell, link, False)
            if other != NOWHERE:  # A portal is no turn.
                cost = cost_at(run.nodes, node) + link_cost(terrain, cell, link, other, False)
                offer(run, frontier, other, heading, node, LINKED, cost)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def walk(
    run: Run,
    frontier: cython.pointer[Frontier],
    origin: cython.int,
    heading: cython.int,
    move: cython.int,
) -> cython.int:
    """Follow a corridor and queue its end, unless that is a dead end."""
    terrain = run.terrain
    cell: cython.int = origin - heading * terrain.size
    cost: cython.double = cost_at(run.nodes, origin)
    steps: cython.int = 0
    while True:
        following: cython.int = step(terrain, cell, move)
        turn: cython.double = run.turn_cost * (move != heading)
        cost += price(terrain, terrain.pricing, cell, move, following) + turn
        cell, heading = following, move
        steps += 1
        moves: cython.uint = onward(terrain, cell, move)
        has_portal: cython.bint = link_count(terrain, cell, False) > terrain.moves.count
        if unlikely(is_goal(run, cell) or has_portal or steps == LONGEST_WALK):
            break
        if moves ^ (moves - 1) <= moves - 1:  # there is not exactly one
            if moves:
                break
            return count_visits(run, steps)
        move = lowest_bit(moves)
    count_visits(run, steps)
    return offer(run, frontier, cell, move, origin, move + 1, cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def offer(
    run: Run,
    frontier: cython.pointer[Frontier],
    cell: cython.int,
    heading: cython.int,
    parent: cython.int,
    mark: cython.int,
    cost: cython.double,
) -> cython.int:
    node: cython.int = cell + heading * run.terrain.size if run.turn_cost else cell
    known: cython.double = cost_at(run.nodes, node)
    if cost >= known or cost > run.max_cost:
        return 0
    mark_parent(run.nodes, node, parent, mark)
    set_cost(run.nodes, node, cost)
    priority: cython.double = cost + estimate(cython.address(frontier.heuristic), cell)
    is_early: cython.bint = priority < frontier.horizon and frontier.stacked < STACK_SIZE
    if is_early and known == INFINITY and not is_goal(run, cell):
        frontier.stack[frontier.stacked] = node
        frontier.stacked += 1
        return 0
    return push(cython.address(frontier.heap), node, priority, cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def arrive(run: Run, node: cython.int) -> cython.int:
    """Walk each corridor again, back to the parent."""
    terrain = run.terrain
    run.found, run.cost = True, cost_at(run.nodes, node)
    while node != NOWHERE:
        cell: cython.int = node % terrain.size
        mark: cython.int = run.nodes.marks[node] & ~CLOSED
        node = run.nodes.parents[node]
        run.add_to_trail(cell)
        if mark < LINKED:
            parent: cython.int = node % terrain.size
            move: cython.int = terrain.moves.opposite[mark - 1]
            cell = step(terrain, cell, move)
            while cell != parent:
                run.add_to_trail(cell)
                move = lowest_bit(onward(terrain, cell, move))
                cell = step(terrain, cell, move)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def step(terrain: cython.pointer[Terrain], cell: cython.int, move: cython.int) -> cython.int:
    return cell + terrain.step[0][move] if terrain.regular else ahead(terrain, cell, move)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def moves_from(terrain: cython.pointer[Terrain], cell: cython.size_t) -> cython.uint:
    if terrain.mask_bytes == 1:
        return terrain.move_masks[cell]
    word = load_word(terrain.move_masks + cell * terrain.mask_bytes)
    return word & (cython.cast(cython.ulonglong, 1) << terrain.moves.count) - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def onward(terrain: cython.pointer[Terrain], cell: cython.int, arrival: cython.int) -> cython.uint:
    """The moves from a cell, less the one straight back."""
    return moves_from(terrain, cell) & ~(
        cython.cast(cython.uint, 1) << terrain.moves.opposite[arrival]
    )
