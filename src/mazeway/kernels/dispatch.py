"""Which loop serves which case. This table is the only place that decides."""

from typing import Any

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.mazeway.kernels.dispatch import (
    FAR,
    FORWARD,
    FREE_SOURCES,
    NO_DEPTH_LIMIT,
    NO_TURNS,
    ONE_GOAL,
    SOME_GOALS,
    TWO_WAY,
    UNTRACED,
    WHOLE_FIELD,
    Loop,
    Row,
)
from cython.cimports.mazeway.kernels.fast.beeline import make_beeline
from cython.cimports.mazeway.kernels.fast.bfs_field import bfs_field
from cython.cimports.mazeway.kernels.fast.breadth_first import branchless_bfs, cheapest_by_bfs
from cython.cimports.mazeway.kernels.fast.buckets import bucket_search
from cython.cimports.mazeway.kernels.fast.corridors import corridor_search
from cython.cimports.mazeway.kernels.fast.dial import dial_field, dial_route
from cython.cimports.mazeway.kernels.fast.jump_point import jump_point_search, textbook_jump_search
from cython.cimports.mazeway.kernels.fast.sealed import is_sealed_off, note_failure
from cython.cimports.mazeway.kernels.fast.turns import turn_search
from cython.cimports.mazeway.kernels.fast.two_stacks import two_stack_search
from cython.cimports.mazeway.kernels.fast.walk import walk_as_recursion, walk_as_stack
from cython.cimports.mazeway.kernels.model.survey import (
    CORRIDORS,
    EIGHT_WAY,
    EQUAL_COSTS,
    FEW_CORNERS,
    FEW_MOVES,
    JUMPABLE,
    LOCAL,
    NARROW_RANGE,
    NO_DIAGONALS,
    ONLY_WALLS,
    REGULAR,
    ROUGH,
    STRAIGHT,
    TINY,
    traits_of,
)
from cython.cimports.mazeway.kernels.model.terrain import is_plain
from cython.cimports.mazeway.kernels.runs.run import UNLIMITED, Run, gap
from cython.cimports.mazeway.kernels.textbook.best_first import (
    astar_search,
    bidirectional_search,
    dijkstra_search,
    greedy_search,
)
from cython.cimports.mazeway.kernels.textbook.breadth_first import breadth_first_search
from cython.cimports.mazeway.kernels.textbook.depth_first import (
    deepening_search,
    mark_on_push_search,
    recursive_search,
    stack_search,
)

Answer = tuple[bool, Any, float, int]

JOBS: list[str] = []  # a job is an algorithm's name, or "field"
LOOPS: list[str] = []
NO_SEARCH = "auto: no search"
rows = cython.declare(Row[40])
row_count = cython.declare(cython.int, 0)


@cython.cfunc
def fill_table() -> None:
    """For each job, the first row whose needs are all met runs."""
    plain: cython.uint = ONLY_WALLS | EQUAL_COSTS
    route: cython.uint = UNTRACED | NO_TURNS
    pair: cython.uint = route | ONE_GOAL
    # A jump looks across the whole map, which is a waste when the goal is at hand.
    add("auto", "jumps", jump_point_search, route | SOME_GOALS | JUMPABLE | FEW_CORNERS | FAR)
    add("auto", "bfs", cheapest_by_bfs, route | SOME_GOALS | plain | NO_DIAGONALS | CORRIDORS)
    add(
        "auto",
        "corridors",
        corridor_search,
        UNTRACED | SOME_GOALS | CORRIDORS | TWO_WAY | FEW_MOVES,
    )
    add("auto", "two stacks", two_stack_search, pair | plain | NO_DIAGONALS)
    add("auto", "tiny jumps", jump_point_search, pair | plain | EIGHT_WAY | TINY)
    add("auto", "dial", dial_route, pair | ONLY_WALLS | STRAIGHT | NARROW_RANGE | ROUGH)
    add("auto", "buckets", bucket_search, route | FEW_MOVES)
    add("auto", "turns", turn_search, UNTRACED | SOME_GOALS | LOCAL | FEW_MOVES)
    add("auto", "astar", astar_search, 0)

    field: cython.uint = FREE_SOURCES | ONLY_WALLS | STRAIGHT
    add("field", "bfs", bfs_field, field | EQUAL_COSTS | WHOLE_FIELD)
    add("field", "dial", dial_field, field | NARROW_RANGE | FORWARD)
    add("field", "buckets", bucket_search, FEW_MOVES)
    add("field", "dijkstra", dijkstra_search, 0)

    walk: cython.uint = UNTRACED | LOCAL | REGULAR | FEW_MOVES | NO_DEPTH_LIMIT
    add("bfs", "branchless", branchless_bfs, UNTRACED | LOCAL | FEW_MOVES)
    add("bfs", "textbook", breadth_first_search, 0)
    add("dfs", "walk", walk_as_stack, walk)
    add("dfs", "textbook", stack_search, 0)
    add("dfs-recursive", "walk", walk_as_recursion, walk)
    add("dfs-recursive", "textbook", recursive_search, 0)
    add("dfs-on-push", "textbook", mark_on_push_search, 0)
    add("iddfs", "textbook", deepening_search, 0)
    add("dijkstra", "textbook", dijkstra_search, 0)
    add("astar", "textbook", astar_search, 0)
    add("greedy", "textbook", greedy_search, 0)
    add("bidirectional", "textbook", bidirectional_search, 0)
    add("jps", "jumps", textbook_jump_search, 0)


@cython.cfunc
def add(job: str, name: str, loop: Loop, needs: cython.uint) -> None:
    global row_count
    JOBS.append(job)
    LOOPS.append(f"{job}: {name}")
    rows[row_count] = Row(JOBS.index(job), needs, loop)
    row_count += 1


fill_table()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def run_job(run: Run, job: cython.int) -> cython.int:
    """`job` is the number of its first row. Returns the row that ran."""
    distance: cython.int = gap(run) if run.goal_count else 0
    # Other ground makes the jump tables dear to build, which only a long way repays.
    near: cython.double = 8 if is_plain(run.terrain) else max(8, sqrt(run.terrain.size) / 16)
    met: cython.uint = traits_of(run.terrain)
    met |= UNTRACED * (not run.tracing) | FORWARD * (not run.backward)
    met |= ONE_GOAL * (run.goal_count == 1) | SOME_GOALS * (run.goal_count > 0)
    met |= FAR * (distance > near)
    met |= NO_DEPTH_LIMIT * (run.max_depth == UNLIMITED) | NO_TURNS * (not run.turn_cost)
    met |= FREE_SOURCES * (not run.source_costs) | WHOLE_FIELD * (run.field != cython.NULL)
    met |= TWO_WAY * run.terrain.symmetric
    row: cython.int = job
    while rows[row].needs & ~met:
        row += 1
    rows[row].loop(run)
    return row


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def find_cheapest(run: Run) -> cython.int:
    """The job "auto", which needs no search if the way is clear or the goals are sealed off.

    Returns the row that ran, or else `row_count`.
    """
    if make_beeline(run):
        return row_count
    traits_of(run.terrain)
    if is_sealed_off(run):
        return row_count
    row: cython.int = run_job(run, 0)
    if not run.found:
        note_failure(run, 256 if rows[row].loop == jump_point_search else 8)
    return row


def search(run: Run, job: str) -> str:
    """Run a job, and name the loop that served it."""
    first: cython.int = JOBS.index(job)
    with cython.nogil:
        row: cython.int = run_job(run, first) if first else find_cheapest(run)
    name: str = LOOPS[row] if row < row_count else NO_SEARCH
    return name
