"""Dijkstra for 4-way moves on terrain, which settles each cell the first time it is touched.

A cell costs the same from every side, so its cheapest way in is from its cheapest neighbour.
Cells are expanded in bands as wide as the lowest cost. By the time a band touches a cell, every
neighbour that could be the cheapest has its final cost, so nothing is ever improved or stale.
"""

import cython
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import unlikely
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, Terrain, is_straight
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, VISIT, Kind
from cython.cimports.mazeway.kernels.runs.run import BY_BIRTH, Run, count_visits, record
from cython.cimports.mazeway.kernels.runs.scratch import (
    BUCKETS,
    Notes,
    borrow_notes,
    cost_at,
    set_cost,
    touch,
    unstored,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def suits_wavefront(terrain: cython.pointer[cython.const[Terrain]]) -> cython.bint:
    fits_the_ring: cython.bint = terrain.highest_cost < terrain.lowest_cost * (BUCKETS - 3)
    is_priced: cython.bint = 1e-300 < terrain.lowest_cost < terrain.highest_cost
    return is_straight(terrain) and is_priced and fits_the_ring


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def wavefront_search(run: Run, sources: cython.p_const_int, source_count: cython.int) -> cython.int:
    """Search until `run.goal` is reached, or everything is."""
    run.scratch.need_costs()
    notes: Notes = borrow_notes(run.notes)
    stride: cython.Py_ssize_t = run.terrain.stride
    blocked = run.terrain.blocked
    entry_costs = run.terrain.costs
    per_cost: cython.double = 1 / run.terrain.lowest_cost
    buckets = run.scratch.buckets
    sizes = cython.declare(cython.Py_ssize_t[256])
    memset(sizes, 0, cython.sizeof(sizes))
    i: cython.Py_ssize_t
    for i in range(source_count):
        room_for(buckets, i + 1)[i] = sources[i]
        touch(cython.address(notes), sources[i])
        notes.marks[sources[i]] = BY_BIRTH
        set_cost(cython.address(notes), sources[i], 0)
        record(run, DISCOVER, sources[i], NOWHERE, 0, 0)
    sizes[0] = source_count
    waiting: cython.Py_ssize_t = source_count
    band: cython.int = 0
    while waiting and not notes.marks[run.goal]:
        size: cython.Py_ssize_t = sizes[band]
        if not size:
            band = (band + 1) & (BUCKETS - 1)
            continue
        sizes[band] = 0
        count_visits(run, size)
        batch = cython.cast(cython.p_int, buckets[band].data)
        fresh = room_for(cython.address(run.scratch.frontier[0]), 4 * size + 1)
        end = fresh
        for i in range(size):
            cell: cython.Py_ssize_t = batch[i]
            end = offer(end, cell - stride, blocked, notes.marks)
            end = offer(end, cell - 1, blocked, notes.marks)
            end = offer(end, cell + 1, blocked, notes.marks)
            end = offer(end, cell + stride, blocked, notes.marks)
        if unlikely(run.tracing):
            for i in range(size):
                narrate(run, VISIT, batch[i])
        waiting += end - fresh - size
        for i in range(end - fresh):
            cell = fresh[i]
            known = notes.costs + cell  # the cheapest is stored as the largest
            cheapest: uint64_t = max(known[-stride], (known - 1)[0], known[1], known[stride])
            cost: cython.double = unstored(cheapest) + entry_costs[cell]
            set_cost(cython.address(notes), cell, cost)
            touch(cython.address(notes), cell)
            bucket: cython.int = cython.cast(cython.longlong, cost * per_cost) & (BUCKETS - 1)
            size = sizes[bucket]
            room_for(buckets + bucket, size + 1)[size] = cell
            sizes[bucket] = size + 1
            if unlikely(run.tracing):
                narrate(run, DISCOVER, cell)
    run.notes[0] = notes
    return finish(run) if notes.marks[run.goal] else 0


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
    marks[cell] = mark | is_new
    end[0] = cell
    return end + is_new


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def way_in(run: Run, cell: cython.int) -> cython.int:
    """The move from the cheapest neighbour. No parents are kept, since this finds them."""
    steps = run.terrain.step[0]
    best: cython.int = 0
    move: cython.int
    for move in range(1, 4):
        if cost_at(run.notes, cell - steps[move]) < cost_at(run.notes, cell - steps[best]):
            best = move
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def finish(run: Run) -> cython.int:
    cell: cython.int = run.goal
    while run.notes.marks[cell] != BY_BIRTH:
        move: cython.int = way_in(run, cell)
        run.notes.marks[cell] = move + 1
        cell -= run.terrain.step[0][move]
    count_visits(run, 1)
    narrate(run, VISIT, run.goal)
    run.cost = cost_at(run.notes, run.goal)
    return run.arrive(run.goal, run.cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def narrate(run: Run, kind: Kind, cell: cython.int) -> cython.int:
    cost: cython.double = cost_at(run.notes, cell)
    parent: cython.int = cell - run.terrain.step[0][way_in(run, cell)] if cost else NOWHERE
    return record(run, kind, cell, parent, cost, cost)


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(buffer: cython.pointer[Buffer], cells: cython.size_t) -> cython.p_int:
    return cython.cast(cython.p_int, reserve(buffer, cells * cython.sizeof(cython.int)))
