"""A* for straight moves, equal costs and one goal, with no heap.

A step towards the goal leaves the priority as it is, and a step away adds 2. So the frontier is
one stack for now and one for later. Here CLOSED means that a cell's cost is final, which it is
as soon as the cell is on the stack for now.
"""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.fast.breadth_first import cheapest_by_bfs
from cython.cimports.mazeway.kernels.fast.two_stacks import Spot, Stacks
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import cell_at, col_of, point_of
from cython.cimports.mazeway.kernels.runs.run import CLOSED, SOURCE, Run, count_visit, most_steps
from cython.cimports.mazeway.kernels.runs.scratch import borrow_nodes, touch, touch_if


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def two_stack_search(run: Run) -> cython.int:
    # Given a constant, the compiler makes a copy of the loop without the levels.
    return search(run, run.terrain.level_stride) if run.terrain.level_stride else search(run, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def search(run: Run, level_stride: cython.uint) -> cython.int:
    stride: cython.int = run.terrain.stride
    goal: cython.int = run.goal
    start: Point = point_of(run.terrain, run.start)
    end: Point = point_of(run.terrain, goal)
    goal_row_begins: cython.int = cell_at(run.terrain, end.row, 0)  # within a level
    goal_row_ends: cython.int = goal_row_begins + run.terrain.cols
    goal_level_begins: cython.int = (end.level + 1) * level_stride
    goal_level_ends: cython.int = goal_level_begins + level_stride
    fewest: cython.int = abs(start.level - end.level) + abs(start.row - end.row)
    slack: cython.int = most_steps(run) - fewest - abs(start.col - end.col)
    if slack < 0:
        return 0

    stacks = cython.declare(Stacks)
    stacks.nodes = borrow_nodes(run.nodes)
    stacks.blocked = run.terrain.blocked
    now = stacks.now = room_for(run, 0, 1)
    later = stacks.later = room_for(run, 1, 1)
    stacks.now[0] = Spot(run.start, col_of(run.terrain, run.start))
    stacks.now += 1
    stacks.nodes.marks[run.start] = SOURCE | CLOSED
    touch(cython.address(stacks.nodes), run.start)
    room: cython.Py_ssize_t = 0  # how many more visits the stacks are sure to hold
    while True:
        if stacks.now == now:
            slack -= 2
            if stacks.later == later or slack < 0:
                break
            stacks.now = promote(stacks.nodes.marks, later, stacks.later, now)
            stacks.later = later
            continue
        if not room:
            room = 256
            held_now: cython.Py_ssize_t = stacks.now - now
            held_later: cython.Py_ssize_t = stacks.later - later
            if held_now + held_later > run.terrain.size // 32 + 2**17:
                run.nodes[0] = stacks.nodes
                run.start_over()
                return cheapest_by_bfs(run)  # whose frontier is only a surface
            now = room_for(run, 0, held_now + held_later + 6 * room + 1)
            later = room_for(run, 1, held_later + 6 * room + 1)
            stacks.now = now + held_now
            stacks.later = later + held_later
        room -= 1
        stacks.now -= 1
        cell: cython.int = stacks.now.cell
        col: cython.int = stacks.now.col
        count_visit(run)
        if cell == goal:
            run.arrive(goal, 0)
            break
        place: cython.int = cython.cast(cython.uint, cell) % level_stride if level_stride else cell
        if level_stride:
            offer(cython.address(stacks), cell - level_stride, col, 5, cell >= goal_level_ends)
            offer(cython.address(stacks), cell + level_stride, col, 6, cell < goal_level_begins)
        offer(cython.address(stacks), cell - stride, col, 1, place >= goal_row_ends)
        offer(cython.address(stacks), cell + stride, col, 2, place < goal_row_begins)
        offer(cython.address(stacks), cell - 1, col - 1, 3, col > end.col)
        offer(cython.address(stacks), cell + 1, col + 1, 4, col < end.col)
    run.nodes[0] = stacks.nodes
    return 0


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
    old: uint8_t = stacks.nodes.marks[cell]
    if is_closer:
        if not (stacks.blocked[cell] | old >> 7):
            stacks.nodes.marks[cell] = mark | CLOSED
            touch(cython.address(stacks.nodes), cell)
            stacks.now[0] = Spot(cell, col)
            stacks.now += 1
    else:  # the next visit does not wait on this, so it is quicker with no branch to guess
        is_new: cython.int = (stacks.blocked[cell] | old) == 0
        stacks.nodes.marks[cell] = old | mark & -is_new
        touch_if(cython.address(stacks.nodes), cell, is_new)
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
