"""The textbook's breadth-first search, a depth at a time and with no branch to mispredict."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import load_word, unlikely
from cython.cimports.mazeway.kernels.model.move_table import MANHATTAN
from cython.cimports.mazeway.kernels.model.terrain import has_only_walls, steps_from
from cython.cimports.mazeway.kernels.runs.run import (
    SOURCE,
    Run,
    count_visits,
    is_goal,
    most_steps,
    need_move_masks,
)
from cython.cimports.mazeway.kernels.runs.scratch import NodeStates, borrow_nodes, touch


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def branchless_bfs(run: Run) -> cython.int:
    # Given constants, the compiler makes a copy of the loop with all the rest left out.
    if run.terrain.moves.metric != MANHATTAN or not has_only_walls(run.terrain):
        need_move_masks(run)
        return search(run, run.terrain.moves.count, True, run.max_depth)
    return search_by_walls(run, run.max_depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def search_by_walls(run: Run, max_depth: cython.int) -> cython.int:
    if run.terrain.dimensions == 2:
        return search(run, 4, False, max_depth)
    return search(run, 6, False, max_depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def cheapest_by_bfs(run: Run) -> cython.int:
    """Where only straight moves are possible and all cost the same."""
    return search_by_walls(run, most_steps(run))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def search(run: Run, moves: cython.int, by_masks: cython.bint, max_depth: cython.int) -> cython.int:
    """Unless `by_masks`, only a wall can stop a move."""
    terrain = run.terrain
    blocked = terrain.blocked
    nodes: NodeStates = borrow_nodes(run.nodes)
    order = cython.declare(cython.int[32])
    steps = cython.declare(cython.int[32])
    i: cython.int
    for i in range(moves):
        order[i] = run.order[i]
        steps[i] = terrain.step[0][order[i]]
    queue = room_for(run, 1)
    queue[0] = run.start
    nodes.marks[run.start] = SOURCE
    touch(cython.address(nodes), run.start)
    only_goal: cython.int = run.goal
    depth: cython.int = 0
    size: cython.Py_ssize_t = 1
    head: cython.Py_ssize_t = 0
    while size and depth <= max_depth and not run.found:
        at_this_depth: cython.Py_ssize_t = size
        queue = room_for(run, (moves + 1) * size + 1)
        for head in range(at_this_depth):
            cell: cython.int = queue[head]
            if unlikely(cell == only_goal if only_goal else is_goal(run, cell)):
                run.arrive(cell, depth)
                break
            mask: cython.uint = 0
            if by_masks:
                mask = load_word(
                    terrain.move_masks + cell * cython.cast(cython.size_t, terrain.mask_bytes)
                )
            for i in range(moves):
                neighbour: cython.int = cell + steps[i]
                if by_masks:  # a closed move stays where it is
                    is_open: cython.int = mask >> order[i] & 1
                    neighbour = cell + (steps_from(terrain, cell)[order[i]] & -is_open)
                # Always write the neighbour, but count it only if it is new.
                mark: uint8_t = nodes.marks[neighbour]
                is_new: cython.int = (mark | (0 if by_masks else blocked[neighbour])) == 0
                queue[size] = neighbour
                size += is_new
                nodes.marks[neighbour] = mark | (order[i] + 1) & -is_new
        count_visits(run, head + 1)
        # Dropping each finished depth keeps the queue as small as the frontier.
        size -= at_this_depth
        for head in range(size):
            queue[head] = queue[at_this_depth + head]
            touch(cython.address(nodes), queue[head])
        depth += 1
    run.nodes[0] = nodes
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, cells: cython.size_t) -> cython.p_int:
    queue = reserve(cython.address(run.scratch.frontier[0]), cells * cython.sizeof(cython.int))
    return cython.cast(cython.p_int, queue)
