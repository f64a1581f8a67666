"""Pick the fastest exact search for a board and a question."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.mazeway.kernels.fast.buckets import bucket_search, suits_buckets
from cython.cimports.mazeway.kernels.fast.fastest import (
    BUCKET_RING,
    HEAP,
    JUMPS,
    QUEUE,
    TWO_STACKS,
    WAVEFRONT,
    Method,
)
from cython.cimports.mazeway.kernels.fast.pocket import goal_is_shut_in
from cython.cimports.mazeway.kernels.fast.two_stacks import two_stack_search
from cython.cimports.mazeway.kernels.fast.wavefront import suits_wavefront, wavefront_search
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.move_table import MANHATTAN, OCTILE
from cython.cimports.mazeway.kernels.model.survey import survey
from cython.cimports.mazeway.kernels.model.terrain import (
    LEVEL,
    MAZE,
    NARROW,
    OPEN,
    ROUGH,
    UNSURVEYED,
    col_of,
    has_only_walls,
    is_plain,
    is_square,
    row_of,
)
from cython.cimports.mazeway.kernels.runs.outcome import outcome
from cython.cimports.mazeway.kernels.runs.run import Run
from cython.cimports.mazeway.kernels.textbook.best_first import ASTAR, best_first_search
from cython.cimports.mazeway.kernels.textbook.breadth_first import breadth_first_search
from cython.cimports.mazeway.kernels.textbook.jump_point import jump_point_search

Answer = tuple[bool, Any, float, int]


def route(board: Board, start: Any, goal: Any) -> Answer | None:
    """(found, path, cost, expanded) in one call; None unless both ends are plain open cells."""
    first: cython.int = board.open_cell(start)
    last: cython.int = board.open_cell(goal)
    if not first or not last:
        return None
    answer: Answer | None = None if board.index is None else board.index.route(board, first, last)
    if answer is None:
        run: Run = Run.__new__(Run)
        run.begin(board, 1)
        run.aim(first, last)
        with cython.nogil:
            fastest_search(run, INFINITY)
        answer = outcome(run)
    return answer


def fastest(run: Run, max_cost: cython.double) -> str:
    """Search, and name the textbook search that it was; "auto" if it worked in bands."""
    with cython.nogil:
        method: cython.int = fastest_search(run, max_cost)
    return {JUMPS: "jps", QUEUE: "bfs", TWO_STACKS: "astar", HEAP: "astar"}.get(method, "auto")


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def fastest_search(run: Run, max_cost: cython.double) -> cython.int:
    """Returns the `Method` that ran."""
    start = cython.address(run.start)
    may_probe: cython.bint = is_square(run.terrain) and not run.tracing
    if may_probe and run.goal and goal_is_shut_in(run, gap(run) // 8 + 4):  # little, by comparison
        return QUEUE
    method: Method = method_for(run, max_cost)
    if method in (BUCKET_RING, HEAP) and not run.terrain.ways:
        with cython.gil:
            run.board.build_move_masks()
    if method == JUMPS:
        jump_point_search(run)
    elif method == QUEUE:
        breadth_first_search(run, b"\0\1\2\3", -1, True)
    elif method == TWO_STACKS:
        two_stack_search(run)
    elif method == WAVEFRONT:
        wavefront_search(run, start, 1)
    elif method == HEAP:
        best_first_search(run, start, 1, ASTAR, False, max_cost, 0)
    elif dash(run, max_cost):
        return HEAP
    else:
        bucket_search(run, start, 1, False, max_cost)
    return method


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def dash(run: Run, max_cost: cython.double) -> cython.bint:
    """Give the heap a short try on open 8-way ground. Returns whether it reached a goal.

    Where the way is clear, it follows one of the many equal routes, and buckets would try all.
    """
    is_open: cython.bint = run.terrain.landscape in (OPEN, LEVEL)
    if not (is_open and run.terrain.moves.metric == OCTILE and run.goal_count and gap(run) > 32):
        return False
    run.patience = 2 * cython.cast(cython.longlong, gap(run))
    best_first_search(run, cython.address(run.start), 1, ASTAR, False, max_cost, 0)
    run.patience = 0
    if not run.found:
        run.start_over()
    return run.found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def method_for(run: Run, max_cost: cython.double) -> Method:
    terrain = run.terrain
    if terrain.landscape == UNSURVEYED and (terrain.costs or has_only_walls(terrain)):
        terrain.landscape = survey(terrain)  # threads that race here agree
    if run.goal and max_cost == INFINITY and has_only_walls(terrain):
        if is_plain(terrain):
            # A jump looks across the whole map, which is a waste when the goal is at hand.
            if terrain.landscape == OPEN and gap(run) > 8:
                return JUMPS
            if terrain.landscape == MAZE:
                return QUEUE
            if terrain.moves.metric == MANHATTAN or terrain.landscape == NARROW:
                return TWO_STACKS
            if terrain.size < 1000:  # the buckets would take longer to set up than to search
                return JUMPS
        elif terrain.landscape == ROUGH and suits_wavefront(terrain):
            return WAVEFRONT
    return BUCKET_RING if suits_buckets(run, False) else HEAP


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def gap(run: Run) -> cython.int:
    """The rows plus the columns between the start and the first goal."""
    rows: cython.int = row_of(run.terrain, run.start) - row_of(run.terrain, run.goals[0])
    cols: cython.int = col_of(run.terrain, run.start) - col_of(run.terrain, run.goals[0])
    return abs(rows) + abs(cols)
