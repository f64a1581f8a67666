"""Dial's algorithm for straight moves, which settles each cell the first time it is touched.

A cell costs the same from every side, so its cheapest way in is from its cheapest neighbour.
Cells are expanded in buckets as wide as the lowest cost. By the time a bucket touches a cell, every
neighbour that could be the cheapest has its final cost, so nothing is ever improved or stale.
"""

import cython
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import fetch_early
from cython.cimports.mazeway.kernels.model.terrain import BY_ENTRY, NOWHERE, price
from cython.cimports.mazeway.kernels.runs.run import SOURCE, Run, count_visits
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
def dial_search(run: Run) -> cython.int:
    """Search until `run.goal` is reached, or everything is. It keeps no parents."""
    # Given a constant, the compiler makes a copy of the loop without the levels.
    search(run, run.terrain.level_stride) if run.terrain.level_stride else search(run, 0)
    if run.goal and cost_at(run.nodes, run.goal) <= run.max_cost and run.nodes.marks[run.goal]:
        finish(run)
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def search(run: Run, level_stride: cython.Py_ssize_t) -> cython.int:
    run.scratch.need_costs()
    nodes: NodeStates = borrow_nodes(run.nodes)
    terrain = run.terrain
    stride: cython.Py_ssize_t = terrain.stride
    blocked = terrain.blocked
    per_cost: cython.double = 1 / (terrain.lowest_cost * terrain.moves.shortest)
    last_band: cython.double = run.max_cost * per_cost
    buckets = run.scratch.buckets
    sizes = cython.declare(cython.Py_ssize_t[256])
    memset(sizes, 0, cython.sizeof(sizes))
    i: cython.Py_ssize_t
    for i in range(run.source_count):
        room_for(buckets, i + 1)[i] = run.sources[i]
        touch(cython.address(nodes), run.sources[i])
        nodes.marks[run.sources[i]] = SOURCE
        set_cost(cython.address(nodes), run.sources[i], 0)
    sizes[0] = run.source_count
    waiting: cython.Py_ssize_t = run.source_count
    band: cython.longlong = 0
    while waiting and not nodes.marks[run.goal] and band <= last_band:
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
            end = offer(end, cell - stride, blocked, nodes.marks)
            end = offer(end, cell - 1, blocked, nodes.marks)
            end = offer(end, cell + 1, blocked, nodes.marks)
            end = offer(end, cell + stride, blocked, nodes.marks)
            if level_stride:
                end = offer(end, cell - level_stride, blocked, nodes.marks)
                end = offer(end, cell + level_stride, blocked, nodes.marks)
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
    marks[cell] = mark | is_new
    end[0] = cell
    return end + is_new


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def finish(run: Run) -> cython.int:
    """Go back from the goal, each time to the cheapest neighbour."""
    steps = run.terrain.step[0]
    cell: cython.int = run.goal
    move: cython.int
    while run.nodes.marks[cell] != SOURCE:
        best: cython.int = 0
        for move in range(1, run.terrain.moves.count):
            if cost_at(run.nodes, cell - steps[move]) < cost_at(run.nodes, cell - steps[best]):
                best = move
        run.nodes.marks[cell] = best + 1
        cell -= steps[best]
    count_visits(run, 1)
    run.cost = cost_at(run.nodes, run.goal)
    return run.arrive(run.goal, run.cost)


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(buffer: cython.pointer[Buffer], cells: cython.size_t) -> cython.p_int:
    return cython.cast(cython.p_int, reserve(buffer, cells * cython.sizeof(cython.int)))
