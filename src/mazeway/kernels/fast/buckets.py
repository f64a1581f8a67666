"""A* and Dijkstra with a ring of unsorted buckets in place of the heap.

A bucket holds a narrow band of priorities and is expanded as one batch, in loops with no branch
to mispredict. Within a band a cell may be expanded too soon; it is then expanded again at its
lower cost, so the answer is exact once the goal's band is empty. Where that happens too often,
the heap takes over.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import unlikely
from cython.cimports.mazeway.kernels.fast.buckets import WAITING, Label, Ring
from cython.cimports.mazeway.kernels.model.move_table import HEX, MANHATTAN, OCTILE, Metric
from cython.cimports.mazeway.kernels.model.survey import typical_cost
from cython.cimports.mazeway.kernels.model.terrain import LEVEL, NOWHERE, Terrain, cell_at, row_of
from cython.cimports.mazeway.kernels.runs.compass import estimate, point
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, IMPROVE, VISIT
from cython.cimports.mazeway.kernels.runs.run import (
    BY_BIRTH,
    CLOSED,
    Run,
    count_visits,
    is_goal,
    parent_by,
    parent_of,
    record,
)
from cython.cimports.mazeway.kernels.runs.scratch import (
    BUCKETS,
    Notes,
    borrow_notes,
    lower_cost,
    set_cost,
    stored,
    touch,
)
from cython.cimports.mazeway.kernels.textbook.best_first import ASTAR, best_first_search


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def suits_buckets(run: Run, backward: cython.bint) -> cython.bint:
    terrain = run.terrain
    is_local: cython.bint = not terrain.moves.wrap and not terrain.portals[0].first
    return is_local and terrain.moves.count <= 8 and (terrain.symmetric or not backward)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def bucket_search(
    run: Run,
    sources: cython.p_const_int,
    source_count: cython.int,
    backward: cython.bint,
    max_cost: cython.double,
) -> cython.int:
    """The board must be paved. With goals, there is one source."""
    terrain = run.terrain
    state = cython.declare(Ring)
    ring = cython.address(state)
    set_up(run, ring, sources[0])
    # With whole-number priorities a bucket is all ties, and the newest lead straight to the goal.
    is_level: cython.bint = (
        terrain.lowest_cost == terrain.highest_cost or terrain.landscape == LEVEL
    )
    dives: cython.bint = terrain.moves.longest == 1 and is_level
    notes: Notes = borrow_notes(run.notes)
    fresh = room_for(cython.address(run.scratch.frontier[0]), source_count)
    i: cython.Py_ssize_t
    for i in range(source_count):
        fresh[i] = Label(0, sources[i], CLOSED | BY_BIRTH)
        set_cost(cython.address(notes), sources[i], 0)
    file_away(run, ring, cython.address(notes), fresh, source_count, max_cost)

    # The best way to a goal. Until there is one, no band past `max_cost` is of use.
    best: Label = Label(max(max_cost, ring.origin) * (1 + 1e-9) + 1 / ring.per_cost, NOWHERE, 0)
    distinct: cython.longlong = 0
    while ring.waiting and (best.cost - ring.origin) * ring.per_cost > ring.current:
        bucket: cython.int = ring.current & (BUCKETS - 1)
        taken: cython.Py_ssize_t = ring.sizes[bucket]
        if not taken:
            ring.current += 1
            continue
        taken = min(taken, 16) if dives and run.goal_count else taken
        ring.sizes[bucket] -= taken
        ring.waiting -= taken
        batch = cython.cast(cython.pointer[Label], run.scratch.buckets[bucket].data)
        batch += ring.sizes[bucket]
        size: cython.Py_ssize_t = 0
        for i in range(taken):  # drop the labels that have been bettered
            label: Label = batch[i]
            batch[size] = label
            size += stored(label.cost) == notes.costs[label.cell]
        for i in range(size):
            distinct += notes.marks[batch[i].cell] & ~WAITING == 0
            notes.marks[batch[i].cell] = batch[i].mark
        if run.goal_count > 1 or notes.marks[run.goal]:
            size = set_goals_aside(run, batch, size, cython.address(best))
        if run.tracing:
            record_visits(run, ring, batch, size)
        count_visits(run, size)
        if run.expanded > 3 * distinct + 1000:
            run.notes[0] = notes
            run.start_over()
            return best_first_search(run, sources, source_count, ASTAR, backward, max_cost, 0)
        fresh = room_for(cython.address(run.scratch.frontier[0]), size * terrain.moves.count + 1)
        # With constant arguments the compiler unrolls the loop over the moves.
        if terrain.moves.metric == MANHATTAN and terrain.costs and not backward:
            size = relax(terrain, notes.costs, batch, size, fresh, MANHATTAN, 4, False)
        elif terrain.moves.metric == OCTILE and not backward:
            size = relax(terrain, notes.costs, batch, size, fresh, OCTILE, 8, False)
        else:
            moves = terrain.moves
            size = relax(
                terrain, notes.costs, batch, size, fresh, moves.metric, moves.count, backward
            )
        file_away(run, ring, cython.address(notes), fresh, size, min(max_cost, best.cost))
    run.notes[0] = notes
    if best.cell == NOWHERE:
        return 0
    count_visits(run, 1)
    record_visits(run, ring, cython.address(best), 1)
    return run.arrive(best.cell, best.cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_goals_aside(
    run: Run, batch: cython.pointer[Label], size: cython.Py_ssize_t, best: cython.pointer[Label]
) -> cython.Py_ssize_t:
    """A goal waits until no cheaper way to one is possible. Returns the size of the rest."""
    kept: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(size):
        if is_goal(run, batch[i].cell):
            run.notes.marks[batch[i].cell] &= ~CLOSED
            if batch[i].cost < best.cost:
                best[0] = batch[i]
        else:
            batch[kept] = batch[i]
            kept += 1
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def set_up(run: Run, ring: cython.pointer[Ring], source: cython.int) -> cython.int:
    terrain = run.terrain
    run.scratch.need_costs()
    point(cython.address(ring.compass), terrain, run.goals, run.goal_count, False)
    # The ring spans what one move can add to a priority, unless a few very dear cells would then
    # put all the others in one bucket. Their labels wait at the ring's far end instead.
    span: cython.double = terrain.moves.longest * (terrain.highest_cost + terrain.lowest_cost)
    width: cython.double = span / (BUCKETS - 3)
    if terrain.costs and width > terrain.lowest_cost:
        width = min(width, typical_cost(terrain))
    ring.per_cost = 1 / max(terrain.lowest_cost, width, 1e-300)
    ring.origin = priority_of(terrain, ring, source, 0)
    ring.current = 0
    ring.waiting = 0
    memset(ring.sizes, 0, cython.sizeof(ring.sizes))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def relax(
    terrain: cython.pointer[Terrain],
    known: cython.pointer[uint64_t],
    batch: cython.pointer[Label],
    size: cython.Py_ssize_t,
    fresh: cython.pointer[Label],
    metric: Metric,
    moves: cython.int,
    backward: cython.bint,
) -> cython.Py_ssize_t:
    """Try every move from a batch, and list the labels that improve on what is known."""
    lengths = terrain.moves.length
    costs = terrain.costs
    all_ways = terrain.ways
    end = fresh
    i: cython.Py_ssize_t
    move: cython.int
    for i in range(size):
        cell: cython.Py_ssize_t = batch[i].cell
        cost_so_far: cython.double = batch[i].cost
        ways: cython.uint = all_ways[cell]
        steps = terrain.step[row_of(terrain, cell) & 1 if metric == HEX else 0]
        for move in range(moves):
            # A closed move stays where it is, and so improves nothing.
            neighbour: cython.Py_ssize_t = cell + (
                steps[move] & -cython.cast(cython.int, ways >> move & 1)
            )
            cost: cython.double = 1 if metric == MANHATTAN else lengths[move]
            if costs:
                cost *= costs[cell if backward else neighbour]
            cost += cost_so_far
            end[0] = Label(cost, neighbour, CLOSED | move + 1)
            end += lower_cost(known + neighbour, cost)
    return end - fresh


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def file_away(
    run: Run,
    ring: cython.pointer[Ring],
    notes: cython.pointer[Notes],
    labels: cython.pointer[Label],
    count: cython.Py_ssize_t,
    max_cost: cython.double,
) -> cython.int:
    terrain = run.terrain
    buckets = run.scratch.buckets
    origin: cython.double = ring.origin
    per_cost: cython.double = ring.per_cost
    current: cython.longlong = ring.current
    far_end: cython.double = current + BUCKETS - 1
    log: Notes = notes[0]
    ring.waiting += count
    i: cython.Py_ssize_t
    for i in range(count):
        label: Label = labels[i]
        if unlikely(label.cost > max_cost):
            if log.costs[label.cell] == stored(label.cost):
                set_cost(notes, label.cell, INFINITY)
            ring.waiting -= 1
            continue
        touch(cython.address(log), label.cell)
        priority: cython.double = priority_of(terrain, ring, label.cell, label.cost)
        band = cython.cast(cython.longlong, min((priority - origin) * per_cost + 1e-9, far_end))
        bucket: cython.int = max(band, current) & (BUCKETS - 1)
        size: cython.size_t = ring.sizes[bucket]
        room_for(buckets + bucket, size + 1)[size] = label
        ring.sizes[bucket] = size + 1
        if unlikely(run.tracing):
            record_label(run, label, priority)
    notes.touched_count = log.touched_count
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def priority_of(
    terrain: cython.pointer[Terrain],
    ring: cython.pointer[Ring],
    cell: cython.int,
    cost: cython.double,
) -> cython.double:
    if not ring.compass.count:
        return cost
    row: cython.int = row_of(terrain, cell)
    return cost + estimate(cython.address(ring.compass), row, cell - cell_at(terrain, row, 0))


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(buffer: cython.pointer[Buffer], labels: cython.size_t) -> cython.pointer[Label]:
    return cython.cast(cython.pointer[Label], reserve(buffer, labels * cython.sizeof(Label)))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def record_visits(
    run: Run, ring: cython.pointer[Ring], batch: cython.pointer[Label], size: cython.Py_ssize_t
) -> cython.int:
    i: cython.Py_ssize_t
    for i in range(size):
        priority: cython.double = priority_of(run.terrain, ring, batch[i].cell, batch[i].cost)
        record(run, VISIT, batch[i].cell, parent_of(run, batch[i].cell), batch[i].cost, priority)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def record_label(run: Run, label: Label, priority: cython.double) -> cython.int:
    """Only a trace marks a cell before its visit, to tell who is on the frontier."""
    mark = run.notes.marks + label.cell
    is_waiting: cython.bint = 0 < mark[0] < CLOSED
    mark[0] = mark[0] & ~CLOSED or WAITING
    parent: cython.int = parent_by(run, label.cell, label.mark & ~CLOSED)
    return record(
        run, IMPROVE if is_waiting else DISCOVER, label.cell, parent, label.cost, priority
    )
