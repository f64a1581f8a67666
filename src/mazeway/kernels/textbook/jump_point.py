"""Jump point search: A* that queues only the cells where a cheapest route may have to turn.

On open ground, any cheapest route can be rearranged to go diagonally first and straight after.
So the search sweeps along diagonals, looks straight out from each cell of the sweep, and stops
only at the corners of walls. With 4-way moves the sweeps run up and down, and look sideways.
Costs here are lengths, since all cells cost the same.
"""

import cython
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push
from cython.cimports.mazeway.kernels.model.bit_rows import Sight, look_along, pack_lines
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, Lines
from cython.cimports.mazeway.kernels.runs.compass import estimate, point
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, IMPROVE, SCAN, VISIT
from cython.cimports.mazeway.kernels.runs.run import (
    CLOSED,
    Run,
    count_visit,
    is_goal,
    mark_leap,
    record,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.jump_point import SLACK, Jumper


def jump_point(run: Run) -> None:
    with cython.nogil:
        jump_point_search(run)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def jump_point_search(run: Run) -> cython.int:
    state = cython.declare(Jumper)
    jumper = cython.address(state)
    set_up(run, jumper)
    marks = run.notes.marks
    breadth: cython.size_t = run.terrain.rows + run.terrain.cols
    reach(run, jumper, run.start // jumper.stride, run.start % jumper.stride, 0)
    while jumper.frontier.size:
        cell: cython.int = pop(cython.address(jumper.frontier))
        if marks[cell] & CLOSED:
            continue
        marks[cell] |= CLOSED
        count_visit(run)
        if jumper.swept * breadth >> 33:  # few visits, but each may look across the whole map
            jumper.swept = 0
            run.check_in()
        cost: cython.double = cost_at(run.notes, cell)
        parent: cython.int = run.notes.parents[cell]
        row: cython.int = cell // jumper.stride
        col: cython.int = cell % jumper.stride
        if run.tracing:
            record(run, VISIT, cell, parent, cost, cost + remaining(jumper, row, col))
        if is_goal(run, cell):
            return run.arrive(cell, cost)
        jumper.origin = cell
        if parent == NOWHERE:
            set_out(run, jumper, row, col)
        else:
            rows: cython.int = row - parent // jumper.stride
            cols: cython.int = col - parent % jumper.stride
            carry_on(run, jumper, row, col, rows, cols, cost)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_up(run: Run, jumper: cython.pointer[Jumper]) -> cython.int:
    terrain = run.terrain
    jumper.diagonals = terrain.moves.metric == OCTILE
    if not terrain.lines[jumper.diagonals].bits:
        with cython.gil:
            pack_lines(run.board, False)
            pack_lines(run.board, jumper.diagonals)
    run.scratch.expect_scatter()
    run.scratch.need_costs()
    run.scratch.need_parents()
    run.trail_leaps = True
    point(cython.address(jumper.compass), terrain, run.goals, run.goal_count, False)
    jumper.compass.scale = 1
    jumper.frontier = Heap(cython.address(run.scratch.frontier[0]), 0)
    jumper.rows = terrain.lines[0]
    jumper.cols = terrain.lines[1] if jumper.diagonals else terrain.lines[0]
    jumper.blocked = terrain.blocked
    jumper.stride = terrain.stride
    jumper.goal_row = run.goals[0] // terrain.stride
    jumper.goal_col = run.goals[0] % terrain.stride
    jumper.open_sides = terrain.moves.open_sides if jumper.diagonals else 2
    jumper.diagonal = terrain.moves.diagonal if jumper.diagonals else 2
    jumper.swept = 0
    jumper.origin = NOWHERE
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_out(
    run: Run, jumper: cython.pointer[Jumper], row: cython.int, col: cython.int
) -> cython.int:
    """From the start, every direction is worth trying."""
    way: cython.int
    for way in range(-1, 2, 2):
        look(run, jumper, row, col, 0, way, 0)
        if jumper.diagonals:
            look(run, jumper, row, col, way, 0, 0)
            sweep(run, jumper, row, col, way, -1, 0)
        sweep(run, jumper, row, col, way, jumper.diagonals, 0)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def carry_on(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    rows: cython.int,
    cols: cython.int,
    cost: cython.double,
) -> cython.int:
    """After a jump of so many rows and columns: go on, and round any wall that just ended."""
    stride: cython.int = jumper.stride
    here = jumper.blocked + row * stride + col
    cuts_corners: cython.bint = jumper.open_sides < 2
    down: cython.int = (rows > 0) - (rows < 0)
    right: cython.int = (cols > 0) - (cols < 0)
    height: cython.int = abs(rows)
    width: cython.int = abs(cols)
    if width == (height if jumper.diagonals else 0):  # it was sweeping
        look_out(run, jumper, row, col, down, right, cost)
        if cuts_corners and here[-right]:
            sweep(run, jumper, row, col, down, -right, cost)
        if cuts_corners and here[-down * stride]:
            sweep(run, jumper, row, col, -down, right, cost)
        return sweep(run, jumper, row, col, down, right, cost)
    if jumper.diagonals and height > width:
        right = 0
    else:
        down = 0
    look(run, jumper, row, col, down, right, cost)
    way: cython.int
    for way in range(-1, 2, 2):
        side_down: cython.int = way * right
        side_right: cython.int = way * down
        side = here + side_down * stride + side_right
        wall_ends: cython.bint = side[0] < side[-down * stride - right]
        if (cuts_corners and side[0]) or (not cuts_corners and wall_ends):
            if jumper.diagonals and not cuts_corners:
                look(run, jumper, row, col, side_down, side_right, cost)
            sweep(
                run,
                jumper,
                row,
                col,
                down + side_down,
                (right + side_right) * jumper.diagonals,
                cost,
            )
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def sweep(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    """Step along a diagonal, or a column if `right` is 0, and look out from each cell."""
    stride: cython.int = jumper.stride
    step_down: cython.int = down * stride
    length: cython.double = jumper.diagonal if right else 1
    allowance: cython.int = 2 - jumper.open_sides
    towards: cython.int = (jumper.goal_row - row) * down
    if right:
        towards = min(towards, (jumper.goal_col - col) * right)
    steps_left: cython.int = max(towards, 0) + SLACK
    first: cython.int = row * stride + col
    here = jumper.blocked + first
    # Most looks meet only a wall. This shortcut tells so, and leaves the rest to `look_out`.
    may_hurry: cython.bint = not run.tracing and run.goal_count == 1 and not allowance
    rows: Lines = jumper.rows
    cols: Lines = jumper.cols
    goal_row: cython.int = jumper.goal_row
    goal_col: cython.int = jumper.goal_col
    while 4 * here[step_down + right] + here[step_down] + here[right] <= allowance:
        cuts_a_corner: cython.bint = here[step_down] | here[right]
        here += step_down + right
        row += down
        col += right
        cost += length
        steps_left -= 1
        if may_hurry and steps_left and row != goal_row and (col != goal_col or not right):
            if right:
                along: Sight = look_along(cython.address(cols), col, row, down, 0)
                if along.is_jump_point:
                    reach(run, jumper, row + down * along.reach, col, cost + along.reach)
            else:
                along = look_along(cython.address(rows), row, col, -1, 0)
                if along.is_jump_point:
                    reach(run, jumper, row, col - along.reach, cost + along.reach)
            along = look_along(cython.address(rows), row, col, right | 1, 0)
            if along.is_jump_point:
                reach(run, jumper, row, col + (right | 1) * along.reach, cost + along.reach)
        elif not steps_left or cuts_a_corner or is_goal(run, row * stride + col):
            reach(run, jumper, row, col, cost)
            break
        else:
            look_out(run, jumper, row, col, down, right, cost)
    steps: cython.int = max(towards, 0) + SLACK - steps_left
    jumper.swept += steps
    return record(run, SCAN, row * stride + col, first, cost, 0) if steps else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def look_out(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    """The two looks from a cell of a sweep."""
    if right:
        look(run, jumper, row, col, down, 0, cost)
        return look(run, jumper, row, col, 0, right, cost)
    look(run, jumper, row, col, 0, -1, cost)
    return look(run, jumper, row, col, 0, 1, cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def look(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    """Look along a row or a column, and queue the first jump point or goal in sight."""
    lines = cython.address(jumper.cols) if down else cython.address(jumper.rows)
    line: cython.int = col if down else row
    position: cython.int = row if down else col
    way: cython.int = down + right
    early: cython.int = jumper.open_sides < 2
    sight: Sight = look_along(lines, line, position, way, early)
    if line == (jumper.goal_col if down else jumper.goal_row) or run.goal_count > 1:
        sight = stop_at_goals(run, row, col, down, right, sight)
    row += down * sight.reach
    col += right * sight.reach
    if run.tracing and sight.reach:
        last: cython.int = row * jumper.stride + col
        record(run, SCAN, last, last - (down * jumper.stride + right) * sight.reach, cost, 0)
    return reach(run, jumper, row, col, cost + sight.reach) if sight.is_jump_point else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stop_at_goals(
    run: Run, row: cython.int, col: cython.int, down: cython.int, right: cython.int, sight: Sight
) -> Sight:
    """Cut a look short at a goal, by trying its cells or the goals, whichever are fewer."""
    i: cython.int
    if sight.reach < run.goal_count:
        for i in range(1, sight.reach + 1):
            if is_goal(run, (row + i * down) * run.terrain.stride + col + i * right):
                return Sight(i, True)
        return sight
    for i in range(run.goal_count):
        rows: cython.int = run.goals[i] // run.terrain.stride - row
        cols: cython.int = run.goals[i] % run.terrain.stride - col
        if not (cols if down else rows) and 0 < rows * down + cols * right <= sight.reach:
            sight = Sight(rows * down + cols * right, True)
    return sight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def reach(
    run: Run, jumper: cython.pointer[Jumper], row: cython.int, col: cython.int, cost: cython.double
) -> cython.int:
    """Queue a jump point, unless it is known at no higher cost."""
    cell: cython.int = row * jumper.stride + col
    if cost + 1e-9 >= cost_at(run.notes, cell):
        return 0
    priority: cython.double = cost + remaining(jumper, row, col)
    record(run, IMPROVE if run.notes.marks[cell] else DISCOVER, cell, jumper.origin, cost, priority)
    mark_leap(run.notes, cell, jumper.origin)
    set_cost(run.notes, cell, cost)
    return push(cython.address(jumper.frontier), cell, priority + 2**18, cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def remaining(jumper: cython.pointer[Jumper], row: cython.int, col: cython.int) -> cython.double:
    return estimate(cython.address(jumper.compass), row - 1, col - 1)
