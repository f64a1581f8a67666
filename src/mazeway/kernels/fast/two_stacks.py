"""A* for 4-way moves, equal costs and one goal, with no heap.

A step towards the goal leaves the priority as it is, and a step away adds 2. So the frontier is
one stack for now and one for later. Here CLOSED means that a cell's cost is final, which it is
as soon as the cell is on the stack for now.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.fast.two_stacks import Spot, Stacks
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, col_of, row_of
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, IMPROVE, QUEUED, VISIT, VISITED
from cython.cimports.mazeway.kernels.runs.run import (
    BY_BIRTH,
    CLOSED,
    Run,
    count_visit,
    parent_of,
    record,
    record_skip,
    record_wall,
)
from cython.cimports.mazeway.kernels.runs.scratch import (
    borrow_notes,
    cost_at,
    set_cost,
    touch,
    touch_if,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def two_stack_search(run: Run) -> cython.int:
    stride: cython.int = run.terrain.stride
    goal: cython.int = run.goal
    goal_col: cython.int = col_of(run.terrain, goal)
    goal_row_begins: cython.int = goal - goal_col
    goal_row_ends: cython.int = goal_row_begins + run.terrain.cols
    priority: cython.int = steps_to_goal(run, run.start)
    tracing: cython.bint = run.tracing
    if tracing:
        run.scratch.need_costs()
        record(run, DISCOVER, run.start, NOWHERE, 0, priority)

    stacks = cython.declare(Stacks)
    stacks.notes = borrow_notes(run.notes)
    stacks.blocked = run.terrain.blocked
    now = stacks.now = room_for(run, 0, 1)
    later = stacks.later = room_for(run, 1, 1)
    stacks.now[0] = Spot(run.start, col_of(run.terrain, run.start))
    stacks.now += 1
    stacks.notes.marks[run.start] = BY_BIRTH | CLOSED
    touch(cython.address(stacks.notes), run.start)
    room: cython.Py_ssize_t = 0  # how many more visits the stacks are sure to hold
    while True:
        if stacks.now == now:
            if stacks.later == later:
                break
            priority += 2
            stacks.now = promote(stacks.notes.marks, later, stacks.later, now)
            stacks.later = later
            continue
        if not room:
            room = 256
            held_now: cython.Py_ssize_t = stacks.now - now
            held_later: cython.Py_ssize_t = stacks.later - later
            now = room_for(run, 0, held_now + held_later + 4 * room + 1)
            later = room_for(run, 1, held_later + 4 * room + 1)
            stacks.now = now + held_now
            stacks.later = later + held_later
        room -= 1
        stacks.now -= 1
        cell: cython.int = stacks.now.cell
        col: cython.int = stacks.now.col
        count_visit(run)
        if tracing:
            narrate(run, cell, priority)
        if cell == goal:
            break
        offer(cython.address(stacks), cell - stride, col, 1, cell >= goal_row_ends)
        offer(cython.address(stacks), cell + stride, col, 2, cell < goal_row_begins)
        offer(cython.address(stacks), cell - 1, col - 1, 3, col > goal_col)
        offer(cython.address(stacks), cell + 1, col + 1, 4, col < goal_col)
    run.notes[0] = stacks.notes
    return run.arrive(goal, priority) if stacks.notes.marks[goal] else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    stacks: cython.pointer[Stacks],
    cell: cython.int,
    col: cython.int,
    mark: uint8_t,
    is_closer: cython.bint,
) -> cython.void:
    """Push a neighbour if this way to it is the best so far."""
    old: uint8_t = stacks.notes.marks[cell]
    if is_closer:
        if not (stacks.blocked[cell] | old >> 7):
            stacks.notes.marks[cell] = mark | CLOSED
            touch(cython.address(stacks.notes), cell)
            stacks.now[0] = Spot(cell, col)
            stacks.now += 1
    else:  # the next visit does not wait on this, so it is quicker with no branch to guess
        is_new: cython.int = (stacks.blocked[cell] | old) == 0
        stacks.notes.marks[cell] = old | mark & -is_new
        touch_if(cython.address(stacks.notes), cell, is_new)
        stacks.later[0] = Spot(cell, col)
        stacks.later += is_new


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def promote(
    marks: cython.p_uchar,
    spot: cython.pointer[Spot],
    end: cython.pointer[Spot],
    top: cython.pointer[Spot],
) -> cython.pointer[Spot]:
    """Later becomes now, less the cells that a better way has reached since. Returns the top."""
    while spot != end:
        top[0] = spot[0]
        top += marks[spot.cell] < CLOSED
        marks[spot.cell] |= CLOSED
        spot += 1
    return top


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, stack: cython.int, spots: cython.size_t) -> cython.pointer[Spot]:
    data = reserve(cython.address(run.scratch.frontier[stack]), spots * cython.sizeof(Spot))
    return cython.cast(cython.pointer[Spot], data)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def steps_to_goal(run: Run, cell: cython.int) -> cython.int:
    rows: cython.int = row_of(run.terrain, cell) - row_of(run.terrain, run.goal)
    cols: cython.int = col_of(run.terrain, cell) - col_of(run.terrain, run.goal)
    return abs(rows) + abs(cols)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def narrate(run: Run, cell: cython.int, priority: cython.int) -> cython.int:
    """Record a visit, and what the four offers are about to do."""
    cost: cython.int = priority - steps_to_goal(run, cell)
    set_cost(run.notes, cell, cost)
    record(run, VISIT, cell, parent_of(run, cell), cost, priority)
    move: cython.int
    for move in range(0 if cell == run.goal else 4):
        neighbour: cython.int = cell + run.terrain.step[0][move]
        mark: uint8_t = run.notes.marks[neighbour]
        offered: cython.int = cost + 1 + steps_to_goal(run, neighbour)
        if run.terrain.blocked[neighbour]:
            record_wall(run, cell, move)
        elif mark < (CLOSED if offered == priority else 1):
            record(run, IMPROVE if mark else DISCOVER, neighbour, cell, cost + 1, offered)
        else:
            is_visited: cython.bint = cost_at(run.notes, neighbour) < INFINITY
            record_skip(run, VISITED if is_visited else QUEUED, neighbour, cell)
    return 0
