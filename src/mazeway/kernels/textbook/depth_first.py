"""Depth-first search: with a stack of cells, recursive, and iteratively deepened.

Under a depth limit, a cell is entered again if it is reached in fewer steps than before, since
more then lies within the limit.
"""

import cython
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE
from cython.cimports.mazeway.kernels.runs.recorder import (
    BACKTRACK,
    DEEPEN,
    LIMIT,
    QUEUED,
    STALE,
    VISITED,
    WALL,
)
from cython.cimports.mazeway.kernels.runs.run import (
    UNLIMITED,
    Run,
    is_goal,
    need_move_masks,
    record,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.steps import (
    Step,
    discover,
    empty_frontier,
    first_step,
    is_blocked,
    is_marked,
    is_visited,
    mark,
    neighbour_count,
    neighbour_of,
    pop,
    push,
    skip,
    top,
    visit,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def stack_search(run: Run) -> cython.int:
    """A cell is marked when it is popped, so the stack may hold it several times."""
    get_ready(run)
    frontier = empty_frontier(run)
    stack = cython.address(frontier)
    discover(run, stack, first_step(run))
    while stack.size:
        here = pop(stack)
        if was_reached(run, here):
            skip(run, here, STALE)
            continue
        reach(run, here)
        visit(run, here)
        if is_goal(run, here.cell):
            return run.arrive(here.cell, here.depth)
        for i in range(neighbour_count(run, here)):
            neighbour = neighbour_of(run, here, i)
            if is_worth_trying(run, neighbour):
                discover(run, stack, neighbour)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def mark_on_push_search(run: Run) -> cython.int:
    """A cell is marked when it is pushed: breadth-first search, with a stack for the queue."""
    get_ready(run)
    frontier = empty_frontier(run)
    stack = cython.address(frontier)
    reach(run, first_step(run))
    discover(run, stack, first_step(run))
    while stack.size:
        here = pop(stack)
        visit(run, here)
        if is_goal(run, here.cell):
            return run.arrive(here.cell, here.depth)
        for i in range(neighbour_count(run, here)):
            neighbour = neighbour_of(run, here, i)
            if is_worth_trying(run, neighbour):
                reach(run, neighbour)
                discover(run, stack, neighbour)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def recursive_search(run: Run) -> cython.int:
    """Returns the number of cells reached.

    The calls are kept on a stack of our own, so that no maze is too deep. In a call, `link`
    counts the neighbours that it has tried.
    """
    get_ready(run)
    frontier = empty_frontier(run)
    calls = cython.address(frontier)
    reached: cython.int = 0
    here = first_step(run)
    while True:
        reached += not is_marked(run, here)
        reach(run, here)
        visit(run, here)
        if is_goal(run, here.cell):
            run.arrive(here.cell, here.depth)
            return reached
        push(calls, Step(here.cell, here.parent, 0, here.depth))
        while True:  # find the next cell to enter
            call = top(calls)
            if call.link < neighbour_count(run, call[0]):
                here = neighbour_of(run, call[0], call.link)
                call.link += 1
                if is_worth_trying(run, here):
                    break
            else:
                record(run, BACKTRACK, call.cell, call.parent, call.depth, 0)
                pop(calls)
                if not calls.size:
                    return reached


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def deepening_search(run: Run) -> cython.int:
    """The recursive search with a limit of 0, 1, 2... until a round reaches no new cell."""
    last_limit = run.max_depth
    reached_before: cython.int = 0
    run.max_depth = 0
    while True:
        record(run, DEEPEN, run.start, NOWHERE, run.max_depth, 0)
        reached = recursive_search(run)
        if run.found or reached == reached_before or run.max_depth == last_limit:
            return 0
        reached_before = reached
        run.max_depth += 1
        run.scratch.wipe()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def is_worth_trying(run: Run, neighbour: Step) -> cython.int:
    if is_blocked(neighbour):
        skip(run, neighbour, WALL)
    elif was_reached(run, neighbour):
        skip(run, neighbour, VISITED if is_visited(run, neighbour) else QUEUED)
    elif neighbour.depth > run.max_depth:
        skip(run, neighbour, LIMIT)
    else:
        return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def was_reached(run: Run, step: Step) -> cython.bint:
    if run.max_depth == UNLIMITED:
        return is_marked(run, step)
    return cost_at(run.nodes, step.cell) <= step.depth


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def reach(run: Run, step: Step) -> cython.void:
    mark(run, step)
    if run.max_depth != UNLIMITED:
        set_cost(run.nodes, step.cell, step.depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def get_ready(run: Run) -> cython.int:
    need_move_masks(run)
    return run.scratch.need_costs() if run.max_depth != UNLIMITED else 0
