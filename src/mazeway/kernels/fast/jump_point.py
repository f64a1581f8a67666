"""Jump point search: A* that queues only the cells where a cheapest route may have to turn.

On plain ground, any cheapest route can be rearranged to go diagonally first and straight after.
So the search sweeps along diagonals, looks straight out from each cell of the sweep, and stops
only at the corners of obstacles. With 4-way moves the sweeps run up and down, and look sideways.

Other ground, portals and wrapping edges are left to the general rule, one link at a time.
`jump_tables` says how a jump knows to stop for them.
"""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push
from cython.cimports.mazeway.kernels.basics.intrinsics import unlikely
from cython.cimports.mazeway.kernels.fast.jump_cache import (
    Box,
    Expansion,
    Successor,
    depth_in,
    draft,
    keep,
    make_room,
    recall,
)
from cython.cimports.mazeway.kernels.fast.jump_point import SLACK, SWEEP, Jumper
from cython.cimports.mazeway.kernels.model.jump_tables import (
    Sight,
    build_jump_tables,
    is_stop,
    look_along,
)
from cython.cimports.mazeway.kernels.model.move_table import OCTILE, Point
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    follow,
    is_plain,
    link_cost,
    link_count,
)
from cython.cimports.mazeway.kernels.runs.heuristic import (
    MOST_TARGETS,
    aim_heuristic,
    estimate_at,
    finest_difference,
)
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, IMPROVE, SCAN, VISIT, Kind
from cython.cimports.mazeway.kernels.runs.run import (
    CLOSED,
    JUMPED,
    LINKED,
    Run,
    count_visit,
    is_goal,
    mark_parent,
    need_move_masks,
    record,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def jump_point_search(run: Run) -> cython.int:
    return search(run, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def textbook_jump_search(run: Run) -> cython.int:
    """Fewer jump points to watch, but where they lie depends on the goal, so none is cached."""
    return search(run, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def search(run: Run, follows_goal: cython.bint) -> cython.int:
    state = cython.declare(Jumper)
    jumper = cython.address(state)
    set_up(run, jumper, follows_goal)
    marks = run.nodes.marks
    breadth: cython.size_t = run.terrain.rows + run.terrain.cols
    reach(run, jumper, run.start // jumper.stride, run.start % jumper.stride, 0, LINKED)
    while jumper.frontier.size:
        cell: cython.int = pop(cython.address(jumper.frontier))
        mark: cython.int = marks[cell]
        if mark & CLOSED:
            continue
        marks[cell] |= CLOSED
        count_visit(run)
        if jumper.swept * breadth >> 33:  # few visits, but each may look across the whole map
            jumper.swept = 0
            run.check_in()
        cost: cython.double = cost_at(run.nodes, cell)
        parent: cython.int = run.nodes.parents[cell]
        row: cython.int = cell // jumper.stride
        col: cython.int = cell % jumper.stride
        if unlikely(run.tracing):
            note(run, jumper, VISIT, cell, parent, cost, cost + remaining(jumper, row, col))
        if is_goal(run, cell):
            run.cost = -1 if is_plain(run.terrain) else cost
            return run.arrive(cell, cost * jumper.scale)
        jumper.expansion.cell = cell
        if unlikely(jumper.lines[0].stops != cython.NULL) and (
            jumper.obstacles[cell] or is_stop(jumper.lines, row, col)
        ):
            follow_links(run, jumper, cell, cost)
            if jumper.obstacles[cell]:
                continue
        rows: cython.int = row - parent // jumper.stride if mark == JUMPED else 0
        cols: cython.int = col - parent % jumper.stride if mark == JUMPED else 0
        # A jump is a sweep and then a look, and the last part of it gives its direction.
        height: cython.int = abs(rows)
        width: cython.int = abs(cols)
        down: cython.int = ((rows > 0) - (rows < 0)) * (
            height >= width if jumper.diagonals else width == 0
        )
        right: cython.int = ((cols > 0) - (cols < 0)) * (width >= height * jumper.diagonals)
        expand(run, jumper, row, col, down, right, cost)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def expand(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    """Queue the jump points that follow one. The cache gives just what scanning would."""
    expansion = cython.address(jumper.expansion)
    expansion.way = 3 * down + right + 4
    known: cython.pointer[Expansion] = (
        recall(run.scratch, expansion) if jumper.caches else cython.NULL
    )
    i: cython.int
    if known and is_reusable(jumper, known.box):
        successors = cython.cast(cython.pointer[Successor], known + 1)
        for i in range(known.count):
            reach(
                run, jumper, successors[i].row, successors[i].col, cost + successors[i].cost, JUMPED
            )
        return 0
    expansion.count = 0
    expansion.box = Box(row, row, col, col)
    jumper.base = 0 if jumper.follows_goal else cost
    if down or right:
        carry_on(run, jumper, row, col, down, right, cost - jumper.base)
    else:
        set_out(run, jumper, row, col, cost - jumper.base)
    if jumper.caches and expansion.cell != run.start and is_reusable(jumper, expansion.box):
        keep(run.scratch, expansion)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_reusable(jumper: cython.pointer[Jumper], box: Box) -> cython.bint:
    """Whether jumps within a box find the same on any query: no goal is in it, no change near."""
    is_special: cython.bint = False
    i: cython.int
    for i in range(jumper.goal_count):
        is_special |= depth_in(box, jumper.goals[i]) >= 0
    for i in range(jumper.change_count):
        is_special |= depth_in(box, jumper.changes[i]) >= -2
    return not is_special


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def land(
    run: Run, jumper: cython.pointer[Jumper], row: cython.int, col: cython.int, cost: cython.double
) -> cython.int:
    """A jump has found a jump point."""
    if jumper.caches:
        count: cython.int = jumper.expansion.count
        draft(run.scratch, count + 1)[count] = Successor(cost, row, col)
        jumper.expansion.count += 1
    return reach(run, jumper, row, col, jumper.base + cost, JUMPED)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_up(run: Run, jumper: cython.pointer[Jumper], follows_goal: cython.bint) -> cython.int:
    terrain = run.terrain
    if not terrain.edition:
        with cython.gil:
            build_jump_tables(run.board)
    run.scratch.expect_scatter()
    run.scratch.need_costs()
    run.scratch.need_parents()
    aim_heuristic(cython.address(jumper.heuristic), run, True)
    jumper.straight = terrain.lowest_cost * terrain.moves.unit
    jumper.scale = 1
    jumper.tolerance = finest_difference(terrain)
    if is_plain(terrain):  # count in steps, which also serves if all costs are 0
        jumper.scale = jumper.straight
        jumper.straight = jumper.heuristic.scale = jumper.tolerance = 1
    else:
        need_move_masks(run)
    jumper.diagonals = terrain.moves.metric == OCTILE
    jumper.diagonal = terrain.moves.diagonal * jumper.straight
    jumper.open_sides = terrain.moves.open_sides if jumper.diagonals else 2
    jumper.frontier = Heap(cython.address(run.scratch.frontier[0]), 0)
    jumper.lines = terrain.lines
    jumper.obstacles = terrain.obstacles
    jumper.stride = terrain.stride
    jumper.goal_count = run.goal_count if run.goal_count <= MOST_TARGETS else 0
    memset(jumper.goal_lines, 0, 256)
    i: cython.int
    for i in range(run.goal_count):
        goal = Point(0, run.goals[i] // terrain.stride, run.goals[i] % terrain.stride)
        jumper.goal_lines[goal.row & 255] |= 1
        jumper.goal_lines[goal.col & 255] |= 2
        if i < MOST_TARGETS:
            jumper.goals[i] = goal
    jumper.is_simple = not (terrain.lines[0].stops or run.tracing) and jumper.open_sides == 2
    jumper.swept = jumper.expansion.cell = NOWHERE
    jumper.follows_goal = follows_goal
    jumper.expansion.edition = terrain.edition
    jumper.caches = terrain.edition != 0 and jumper.goal_count != 0 and not follows_goal
    if jumper.caches:
        make_room(run.scratch)
        jumper.change_count = terrain.change_count
        for i in range(terrain.change_count):
            cell: cython.int = terrain.changes[i].cell
            jumper.changes[i] = Point(0, cell // terrain.stride, cell % terrain.stride)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def follow_links(
    run: Run, jumper: cython.pointer[Jumper], cell: cython.int, cost: cython.double
) -> cython.int:
    """Take each link that no jump does."""
    terrain = run.terrain
    here = jumper.obstacles + cell
    link: cython.int
    for link in range(link_count(terrain, cell, False)):
        other: cython.int = follow(terrain, cell, link, False)
        if other == NOWHERE:
            continue
        if link < terrain.moves.count and other == cell + terrain.step[0][link] and not here[0]:
            way: Point = terrain.moves.offset[0][link]
            if may_sweep(jumper, here, way.row * jumper.stride, way.col):
                continue
        total: cython.double = cost + link_cost(terrain, cell, link, other, False)
        reach(run, jumper, other // jumper.stride, other % jumper.stride, total, LINKED)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_sweep(
    jumper: cython.pointer[Jumper], here: cython.p_const_uchar, down: cython.int, right: cython.int
) -> cython.bint:
    return 4 * here[down + right] + here[down] + here[right] <= 2 - jumper.open_sides


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_out(
    run: Run, jumper: cython.pointer[Jumper], row: cython.int, col: cython.int, cost: cython.double
) -> cython.int:
    """From the start, or after a link, every direction is worth trying."""
    way: cython.int
    for way in range(-1, 2, 2):
        look(run, jumper, row, col, 0, way, cost, False)
        if jumper.diagonals:
            look(run, jumper, row, col, way, 0, cost, False)
            sweep(run, jumper, row, col, way, -1, cost)
        sweep(run, jumper, row, col, way, jumper.diagonals, cost)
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
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    """After a jump in this direction: go on, and round any obstacle that just ended."""
    stride: cython.int = jumper.stride
    here = jumper.obstacles + row * stride + col
    cuts_corners: cython.bint = jumper.open_sides < 2
    if down and (right != 0) == jumper.diagonals:  # it was sweeping
        look_out(run, jumper, row, col, down, right, cost, False)
        if cuts_corners and here[-right]:
            sweep(run, jumper, row, col, down, -right, cost)
        if cuts_corners and here[-down * stride]:
            sweep(run, jumper, row, col, -down, right, cost)
        return sweep(run, jumper, row, col, down, right, cost)
    look(run, jumper, row, col, down, right, cost, False)
    way: cython.int
    for way in range(-1, 2, 2):
        side_down: cython.int = way * right
        side_right: cython.int = way * down
        side = here + side_down * stride + side_right
        wall_ends: cython.bint = side[0] < side[-down * stride - right]
        if (cuts_corners and side[0]) or (not cuts_corners and wall_ends):
            if jumper.diagonals and not cuts_corners:
                look(run, jumper, row, col, side_down, side_right, cost, False)
            across: cython.int = (right + side_right) * jumper.diagonals
            sweep(run, jumper, row, col, down + side_down, across, cost)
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
    if not may_sweep(
        jumper, jumper.obstacles + row * jumper.stride + col, down * jumper.stride, right
    ):
        return 0
    # Given constants, the compiler makes a copy of the loop for each direction.
    if not right:
        return sweep_on(run, jumper, row, col, down, 0, cost)
    if down > 0:
        if right > 0:
            return sweep_on(run, jumper, row, col, 1, 1, cost)
        return sweep_on(run, jumper, row, col, 1, -1, cost)
    if right > 0:
        return sweep_on(run, jumper, row, col, -1, 1, cost)
    return sweep_on(run, jumper, row, col, -1, -1, cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def sweep_on(
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    cost: cython.double,
) -> cython.int:
    step_down: cython.int = down * jumper.stride
    first: cython.int = row * jumper.stride + col
    here = jumper.obstacles + first
    length: cython.double = jumper.diagonal if right else jumper.straight
    most_steps: cython.int = SWEEP
    if jumper.follows_goal:
        most_steps = max(steps_to(jumper.goals[0], row, col, down, right), 0) + SLACK
    watched: cython.int = next_goal_line(jumper, row, col, down, right, most_steps)
    steps: cython.int = 0
    while may_sweep(jumper, here, step_down, right):
        cuts_a_corner: cython.bint = here[step_down] | here[right]
        here += step_down + right
        row, col, cost, steps = row + down, col + right, cost + length, steps + 1
        if jumper.is_simple and steps != watched:
            look_out(run, jumper, row, col, down, right, cost, True)
        elif (
            steps == most_steps
            or cuts_a_corner
            or is_stop(jumper.lines, row, col)
            or (steps == watched and is_goal(run, here - jumper.obstacles))
        ):
            land(run, jumper, row, col, cost)
            break
        else:
            look_out(run, jumper, row, col, down, right, cost, False)
            if steps == watched:
                watched += next_goal_line(jumper, row, col, down, right, most_steps - steps)
    box = cython.address(jumper.expansion.box)
    box.top, box.bottom = min(box.top, row), max(box.bottom, row)
    box.left, box.right = min(box.left, col), max(box.right, col)
    jumper.swept += steps
    return note(run, jumper, SCAN, here - jumper.obstacles, first, cost, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def steps_to(
    goal: Point, row: cython.int, col: cython.int, down: cython.int, right: cython.int
) -> cython.int:
    """How far a sweep must go to have a goal in its row or column; 0 or less if it is behind."""
    rows: cython.int = (goal.row - row) * down
    return min(rows, (goal.col - col) * right) if right else rows


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_goal_line(
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    down: cython.int,
    right: cython.int,
    most: cython.int,
) -> cython.int:
    """The next step of a sweep from which a goal may be in sight, or else `most`."""
    i: cython.int
    for i in range(jumper.goal_count):
        steps: cython.int = steps_to(jumper.goals[i], row, col, down, right)
        most = steps if 0 < steps < most else most
    return most if jumper.goal_count else 1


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
    is_simple: cython.bint,
) -> cython.int:
    """The two looks from a cell of a sweep."""
    if right:
        look(run, jumper, row, col, down, 0, cost, is_simple)
    else:
        look(run, jumper, row, col, 0, -1, cost, is_simple)
    return look(run, jumper, row, col, 0, right | 1, cost, is_simple)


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
    is_simple: cython.bint,
) -> cython.int:
    """Look along a row or a column, and queue the first jump point or goal in sight.

    `is_simple`, a constant, lets the compiler leave out all but the obstacles.
    """
    is_column: cython.int = down != 0
    line: cython.int = col if is_column else row
    early: cython.int = not is_simple and jumper.open_sides < 2
    sight: Sight = look_along(
        jumper.lines + is_column,
        line,
        row if is_column else col,
        down + right,
        early,
        not is_simple,
    )
    if not is_simple and jumper.goal_lines[line & 255] >> is_column & 1:
        sight = stop_at_goals(run, row, col, down, right, sight)
    row += down * sight.reach
    col += right * sight.reach
    if not is_simple and sight.reach:
        last: cython.int = row * jumper.stride + col
        note(run, jumper, SCAN, last, last - (down * jumper.stride + right) * sight.reach, cost, 0)
    box = cython.address(jumper.expansion.box)
    if down > 0:
        box.bottom = max(box.bottom, row)
    elif down:
        box.top = min(box.top, row)
    elif right > 0:
        box.right = max(box.right, col)
    else:
        box.left = min(box.left, col)
    if sight.is_jump_point:
        land(run, jumper, row, col, cost + sight.reach * jumper.straight)
    return 0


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
    run: Run,
    jumper: cython.pointer[Jumper],
    row: cython.int,
    col: cython.int,
    cost: cython.double,
    mark: cython.uchar,
) -> cython.int:
    """Queue a cell, unless it is known at no higher cost."""
    cell: cython.int = row * jumper.stride + col
    if cost + 1e-9 * jumper.tolerance >= cost_at(run.nodes, cell):
        return 0
    priority: cython.double = cost + remaining(jumper, row, col)
    if priority * jumper.scale > run.max_cost:
        return 0
    kind: Kind = IMPROVE if run.nodes.marks[cell] else DISCOVER
    note(run, jumper, kind, cell, jumper.expansion.cell, cost, priority)
    mark_parent(run.nodes, cell, jumper.expansion.cell, mark)
    set_cost(run.nodes, cell, cost)
    # The last bits of the sum are rounding noise that would spoil ties. Adding this sheds them.
    return push(cython.address(jumper.frontier), cell, priority + jumper.tolerance * 2**18, cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def remaining(jumper: cython.pointer[Jumper], row: cython.int, col: cython.int) -> cython.double:
    return estimate_at(cython.address(jumper.heuristic), Point(0, row - 1, col - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def note(
    run: Run,
    jumper: cython.pointer[Jumper],
    kind: Kind,
    cell: cython.int,
    parent: cython.int,
    cost: cython.double,
    priority: cython.double,
) -> cython.int:
    """Record an event, at its true cost."""
    return record(run, kind, cell, parent, cost * jumper.scale, priority * jumper.scale)
