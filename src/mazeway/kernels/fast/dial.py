"""Dial's algorithm for straight moves, which settles each cell the first time it is touched.

A cell costs the same from every side, so its cheapest way in is from its cheapest neighbour.
Cells are expanded in buckets as wide as the lowest cost. By the time a bucket touches a cell, every
neighbour that could be the cheapest has its final cost, so nothing is ever improved or stale.

For a route, one flood spreads from both ends, and a cell's mark says which end is nearer. The
route joins the cheapest two neighbours that differ. Each side then goes only half of the way.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import fetch_early, unlikely
from cython.cimports.mazeway.kernels.fast.dial import FROM_GOAL, FROM_START, TOUCHED, Meeting
from cython.cimports.mazeway.kernels.model.terrain import BY_ENTRY, NOWHERE, price
from cython.cimports.mazeway.kernels.runs.run import Run, count_visits
from cython.cimports.mazeway.kernels.runs.scratch import (
    BUCKETS,
    NodeStates,
    borrow_nodes,
    cost_at,
    set_cost,
    touch,
    unstored,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def dial_field(run: Run) -> cython.int:
    """Price every cell in reach of the sources. It keeps no parents."""
    # Given a constant, the compiler makes a copy of the loop without the levels.
    if run.terrain.level_stride:
        return flood(run, run.sources, run.source_count, cython.NULL, run.terrain.level_stride)
    return flood(run, run.sources, run.source_count, cython.NULL, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def dial_route(run: Run) -> cython.int:
    ends = cython.declare(cython.int[2], [run.start, run.goal])
    meeting: Meeting = Meeting(INFINITY, NOWHERE, NOWHERE)
    if run.start == run.goal:
        run.found, run.expanded = True, 1
        return run.add_to_trail(run.start)
    if run.terrain.level_stride:
        flood(run, ends, 2, cython.address(meeting), run.terrain.level_stride)
    else:
        flood(run, ends, 2, cython.address(meeting), 0)
    arrival: cython.double = price(run.terrain, BY_ENTRY, NOWHERE, 0, run.goal)
    if not meeting.start_side or meeting.cost + arrival > run.max_cost:
        return 0
    run.found = True
    descend(run, meeting.goal_side)
    trail = cython.cast(cython.p_int, run.scratch.trail.data)
    i: cython.int
    for i in range(run.trail_length // 2):  # a trail begins at the goal
        trail[i], trail[run.trail_length - 1 - i] = trail[run.trail_length - 1 - i], trail[i]
    return descend(run, meeting.start_side)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def flood(
    run: Run,
    sources: cython.p_const_int,
    source_count: cython.int,
    meeting: cython.pointer[Meeting],
    level_stride: cython.Py_ssize_t,
) -> cython.int:
    """With a `meeting` to fill in, the sources are the start and the goal."""
    run.scratch.need_costs()
    nodes: NodeStates = borrow_nodes(run.nodes)
    terrain = run.terrain
    stride: cython.Py_ssize_t = terrain.stride
    blocked, marks = terrain.blocked, nodes.marks
    per_cost: cython.double = 1 / (terrain.lowest_cost * terrain.moves.shortest)
    last_band: cython.double = run.max_cost * per_cost / (2 if meeting else 1)
    buckets = run.scratch.buckets
    sizes = cython.declare(cython.Py_ssize_t[256])
    memset(sizes, 0, cython.sizeof(sizes))
    i: cython.Py_ssize_t
    for i in range(source_count):
        room_for(buckets, i + 1)[i] = sources[i]
        touch(cython.address(nodes), sources[i])
        marks[sources[i]] = FROM_GOAL if meeting and i else FROM_START
        set_cost(cython.address(nodes), sources[i], 0)
    if meeting:
        meet(run, meeting, run.goal)
    sizes[0] = source_count
    waiting: cython.Py_ssize_t = source_count
    waiting_from_goal: cython.Py_ssize_t = 1 if meeting else 0
    band: cython.longlong = 0
    while waiting > waiting_from_goal and (waiting_from_goal or not meeting) and band <= last_band:
        size: cython.Py_ssize_t = sizes[band & (BUCKETS - 1)]
        if not size:
            band += 1
            continue
        sizes[band & (BUCKETS - 1)] = 0
        count_visits(run, size)
        batch = cython.cast(cython.p_int, buckets[band & (BUCKETS - 1)].data)
        fresh = room_for(cython.address(run.scratch.frontier[0]), 6 * size + 1)
        end = fresh
        for i in range(size):
            cell: cython.Py_ssize_t = batch[i]
            if meeting:
                waiting_from_goal -= marks[cell] == FROM_GOAL
            end = offer(end, cell - stride, blocked, marks)
            end = offer(end, cell - 1, blocked, marks)
            end = offer(end, cell + 1, blocked, marks)
            end = offer(end, cell + stride, blocked, marks)
            if level_stride:
                end = offer(end, cell - level_stride, blocked, marks)
                end = offer(end, cell + level_stride, blocked, marks)
        waiting += end - fresh - size
        for i in range(end - fresh):
            soon: cython.Py_ssize_t = fresh[min(i + 12, end - fresh - 1)]
            fetch_early(terrain.costs + soon)  # a batch is scattered all over the map
            fetch_early(nodes.costs + soon - stride)
            fetch_early(nodes.costs + soon + stride)
            if level_stride:
                fetch_early(nodes.costs + soon - level_stride)
                fetch_early(nodes.costs + soon + level_stride)
            cell = fresh[i]
            known = nodes.costs + cell  # the cheapest is stored as the largest
            cheapest: uint64_t = max(known[-stride], (known - 1)[0], known[1], known[stride])
            if level_stride:
                cheapest = max(cheapest, known[-level_stride], known[level_stride])
            cost: cython.double = unstored(cheapest) + price(terrain, BY_ENTRY, NOWHERE, 0, cell)
            set_cost(cython.address(nodes), cell, cost)
            touch(cython.address(nodes), cell)
            if meeting:
                here = marks + cell
                sides: uint8_t = here[-stride] | (here - 1)[0] | here[1] | here[stride]
                if level_stride:
                    sides |= here[-level_stride] | here[level_stride]
                here[0] = sides & ~TOUCHED
                if unlikely(here[0] == FROM_START | FROM_GOAL):
                    here[0] = marks[cheapest_neighbour(run, cell, FROM_START | FROM_GOAL)]
                    meet(run, meeting, cell)
                    last_band = min(last_band, meeting.cost * per_cost / 2)
                waiting_from_goal += here[0] == FROM_GOAL
            bucket: cython.int = cython.cast(cython.longlong, cost * per_cost) & (BUCKETS - 1)
            size = sizes[bucket]
            room_for(buckets + bucket, size + 1)[size] = cell
            sizes[bucket] = size + 1
    run.nodes[0] = nodes
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    end: cython.p_int, cell: cython.Py_ssize_t, blocked: cython.p_uchar, marks: cython.p_uchar
) -> cython.p_int:
    """Always write the cell, but count it only if it is new: there is no branch to mispredict."""
    mark: uint8_t = marks[cell]
    is_new: uint8_t = (mark | blocked[cell]) == 0
    marks[cell] = mark | is_new * TOUCHED
    end[0] = cell
    return end + is_new


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def meet(run: Run, meeting: cython.pointer[Meeting], cell: cython.int) -> cython.void:
    """Note a way from a cell to the other side, if it is the cheapest yet."""
    side: uint8_t = run.nodes.marks[cell]
    other: cython.int = cheapest_neighbour(run, cell, side ^ (FROM_START | FROM_GOAL))
    cost: cython.double = cost_at(run.nodes, cell) + cost_at(run.nodes, other)
    if cost < meeting.cost:
        meeting[0] = Meeting(cost, other, cell) if side == FROM_GOAL else Meeting(cost, cell, other)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def cheapest_neighbour(run: Run, cell: cython.int, sides: uint8_t) -> cython.int:
    """Among those on these sides; NOWHERE, which costs inf, if there is none."""
    best: cython.int = NOWHERE
    move: cython.int
    for move in range(run.terrain.moves.count):
        other: cython.int = cell - run.terrain.step[0][move]
        if run.nodes.marks[other] & sides and run.nodes.costs[other] > run.nodes.costs[best]:
            best = other
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def descend(run: Run, cell: cython.int) -> cython.int:
    """Add to the trail the way from a cell down to the end on its side."""
    run.add_to_trail(cell)
    while cell != run.start and cell != run.goal:
        cell = cheapest_neighbour(run, cell, run.nodes.marks[cell])
        run.add_to_trail(cell)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(buffer: cython.pointer[Buffer], cells: cython.size_t) -> cython.p_int:
    return cython.cast(cython.p_int, reserve(buffer, cells * cython.sizeof(cython.int)))
