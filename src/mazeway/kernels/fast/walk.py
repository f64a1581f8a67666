"""Depth-first search with no stack at all.

Whatever a stack would hold is the unvisited neighbours of the cells on the way back to the start.
So step to the first unvisited neighbour, and where there is none, step back to the parent.
"""

import cython
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.model.move_table import MANHATTAN
from cython.cimports.mazeway.kernels.model.terrain import has_move, has_only_walls
from cython.cimports.mazeway.kernels.runs.run import (
    SOURCE,
    Run,
    count_visit,
    is_goal,
    need_move_masks,
)
from cython.cimports.mazeway.kernels.runs.scratch import NodeStates, borrow_nodes, touch


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def walk_as_stack(run: Run) -> cython.int:
    return start_walk(run, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def walk_as_recursion(run: Run) -> cython.int:
    return start_walk(run, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def start_walk(run: Run, last_first: cython.bint) -> cython.int:
    if run.terrain.moves.metric != MANHATTAN or not has_only_walls(run.terrain):
        need_move_masks(run)
        return walk(run, run.terrain.moves.count, True, last_first)
    if run.terrain.dimensions == 2:
        return walk(run, 4, False, last_first)
    return walk(run, 6, False, last_first)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def walk(run: Run, moves: cython.int, by_masks: cython.bint, last_first: cython.bint) -> cython.int:
    """Unless `by_masks`, only a wall can stop a move."""
    terrain = run.terrain
    order = cython.declare(cython.int[32])
    steps = cython.declare(cython.Py_ssize_t[32])
    i: cython.int
    for i in range(moves):
        order[i] = run.order[moves - 1 - i if last_first else i]
        steps[i] = terrain.step[0][order[i]]
    blocked = terrain.blocked
    only_goal: cython.int = run.goal
    cell: cython.Py_ssize_t = run.start
    nodes: NodeStates = borrow_nodes(run.nodes)
    nodes.marks[cell] = SOURCE
    touch(cython.address(nodes), cell)
    count_visit(run)
    while not (cell == only_goal if only_goal else is_goal(run, cell)):
        unvisited: cython.uint = 0
        for i in range(moves):
            if by_masks:  # a closed move stays where it is
                is_open: cython.Py_ssize_t = has_move(terrain, terrain.move_masks, cell, order[i])
                seen: cython.uint = nodes.marks[cell + (steps[i] & -is_open)]
            else:
                seen = blocked[cell + steps[i]] | nodes.marks[cell + steps[i]]
            unvisited |= cython.cast(cython.uint, seen == 0) << i
        if unvisited:
            i = lowest_bit(unvisited)
            cell += steps[i]
            nodes.marks[cell] = order[i] + 1
            touch(cython.address(nodes), cell)
            count_visit(run)
        elif nodes.marks[cell] == SOURCE:
            run.nodes[0] = nodes
            return 0
        else:
            cell -= terrain.step[0][nodes.marks[cell] - 1]
    run.nodes[0] = nodes
    return run.arrive(cell, 0)
