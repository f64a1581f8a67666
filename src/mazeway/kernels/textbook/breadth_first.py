"""Breadth-first search: the frontier is a queue, so cells are visited in order of depth."""

import cython
from cython.cimports.mazeway.kernels.runs.recorder import LIMIT, QUEUED, VISITED, WALL
from cython.cimports.mazeway.kernels.runs.run import Run, is_goal, need_move_masks
from cython.cimports.mazeway.kernels.textbook.steps import (
    dequeue,
    discover,
    empty_frontier,
    first_step,
    is_blocked,
    is_marked,
    is_visited,
    mark,
    neighbour_count,
    neighbour_of,
    skip,
    visit,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def breadth_first_search(run: Run) -> cython.int:
    need_move_masks(run)
    frontier = empty_frontier(run)
    queue = cython.address(frontier)
    mark(run, first_step(run))
    discover(run, queue, first_step(run))
    while queue.size:
        here = dequeue(queue)
        visit(run, here)
        if is_goal(run, here.cell):
            return run.arrive(here.cell, here.depth)
        for i in range(neighbour_count(run, here)):
            neighbour = neighbour_of(run, here, i)
            if is_blocked(neighbour):
                skip(run, neighbour, WALL)
            elif is_marked(run, neighbour):
                skip(run, neighbour, VISITED if is_visited(run, neighbour) else QUEUED)
            elif neighbour.depth > run.max_depth:
                skip(run, neighbour, LIMIT)
            else:
                mark(run, neighbour)
                discover(run, queue, neighbour)
    return 0
