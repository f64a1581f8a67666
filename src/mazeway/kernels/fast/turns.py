"""The bucket search with a cost for turning, where a state is a cell and a heading.

Only the cheapest arrival at a cell needs to turn there. Any other goes straight on, and only while
it costs less than that one would after a turn. So a cell has two or three live states, not one for
every move. The first layer of nodes holds each cell's cheapest cost, and the states come after it.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.mazeway.kernels.basics.intrinsics import load_word, unlikely
from cython.cimports.mazeway.kernels.fast.bucket_queue import (
    BucketQueue,
    Label,
    band_of,
    clear,
    next_bucket,
    put,
    room_for,
    take,
)
from cython.cimports.mazeway.kernels.fast.buckets import band_width
from cython.cimports.mazeway.kernels.fast.turns import BEFORE_SHIFT, HEADING, WAS_BEST
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import (
    BY_LENGTH,
    NOWHERE,
    Pricing,
    behind,
    has_move,
    point_of,
    price,
    steps_from,
)
from cython.cimports.mazeway.kernels.runs.heuristic import (
    Heuristic,
    aim_heuristic,
    estimate,
    estimate_at,
)
from cython.cimports.mazeway.kernels.runs.run import (
    Run,
    count_visits,
    is_goal,
    need_move_masks,
)
from cython.cimports.mazeway.kernels.runs.scratch import (
    BUCKETS,
    NodeStates,
    borrow_nodes,
    lower_cost,
    stored,
    touch_if,
    unstored,
)
from cython.cimports.mazeway.kernels.textbook.best_first import astar_search


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def turn_search(run: Run) -> cython.int:
    terrain = run.terrain
    need_move_masks(run)
    run.scratch.need_costs()
    heuristic = cython.declare(Heuristic)
    guide = cython.address(heuristic)
    aim_heuristic(guide, run, True)
    state = cython.declare(BucketQueue)
    queue = cython.address(state)
    # On open ground many routes are equally long. However little a turn costs, let the first band
    # end before those with a second turn.
    width: cython.double = band_width(run)
    origin: cython.double = estimate(guide, run.start) + min(0, 1.5 * run.turn_cost - width)
    clear(queue, run.scratch.buckets, origin, width)
    nodes: NodeStates = borrow_nodes(run.nodes)
    fresh = room_for(cython.address(run.scratch.frontier[0]), terrain.moves.count)
    size: cython.Py_ssize_t = terrain.moves.count if run.heading < 0 else 1
    i: cython.Py_ssize_t
    for i in range(size):  # With no heading given, the first move is free.
        fresh[i] = Label(0, run.start, max(run.heading, i) | HEADING << BEFORE_SHIFT)
    put_all(run, queue, guide, cython.address(nodes), fresh, size, INFINITY)

    # The best way to a goal. Until there is one, no band past `max_cost` is of use.
    past_limit: cython.double = max(run.max_cost, queue.origin) * (1 + 1e-9) + 1 / queue.per_cost
    best: Label = Label(past_limit, NOWHERE, 0)
    spare_work: cython.longlong = 1000
    while queue.size:
        bucket: cython.int = next_bucket(queue)
        if band_of(queue, best.cost) <= queue.band:
            break
        size = queue.sizes[bucket]
        batch = take(queue, bucket, size)
        spare_work -= size // 8 + 1 if bucket == BUCKETS else size
        if unlikely(spare_work < 0):  # States are being expanded again too often.
            run.nodes[0] = nodes
            run.start_over()
            return astar_search(run)
        if unlikely(bucket == BUCKETS):
            for i in range(size):
                put(queue, batch[i], priority_of(run, guide, batch[i]))
            continue
        for i in range(size):
            spare_work += 4 * terrain.moves.count * (nodes.marks[batch[i].node] == 0)
            nodes.marks[batch[i].node] = 1
            if unlikely(is_goal(run, batch[i].node)) and batch[i].cost < best.cost:
                best = batch[i]
        count_visits(run, size)
        fresh = room_for(cython.address(run.scratch.frontier[0]), size * terrain.moves.count + 1)
        # Given constants, the compiler unrolls the loop over the moves.
        if terrain.pricing == BY_LENGTH and terrain.moves.count == 4:
            size = relax(run, nodes.costs, batch, size, fresh, BY_LENGTH, 4)
        elif terrain.pricing == BY_LENGTH and terrain.moves.count == 8:
            size = relax(run, nodes.costs, batch, size, fresh, BY_LENGTH, 8)
        else:
            size = relax(run, nodes.costs, batch, size, fresh, terrain.pricing, terrain.moves.count)
        put_all(run, queue, guide, cython.address(nodes), fresh, size, min(run.max_cost, best.cost))
    run.nodes[0] = nodes
    return 0 if best.node == NOWHERE else arrive(run, best)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def relax(
    run: Run,
    cheapest: cython.pointer[uint64_t],
    batch: cython.pointer[Label],
    size: cython.Py_ssize_t,
    fresh: cython.pointer[Label],
    pricing: Pricing,
    moves: cython.int,
) -> cython.Py_ssize_t:
    """Every label goes straight on, and those still best turn. Returns how many may live.

    Each new label is written, but counted only if it may: there is no branch to mispredict.
    """
    terrain = run.terrain
    masks = terrain.move_masks
    turn: cython.double = run.turn_cost
    end: cython.pointer[Label] = fresh
    turning: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    move: cython.int
    for i in range(size):
        label: Label = batch[i]
        cell: cython.Py_ssize_t = label.node
        move = label.mark & HEADING
        is_open: cython.int = has_move(terrain, masks, cell, move)
        other: cython.Py_ssize_t = cell + (steps_from(terrain, cell)[move] & -is_open)
        cost: cython.double = label.cost + price(terrain, pricing, cell, move, other)
        end[0] = Label(cost, other, move | move << BEFORE_SHIFT)
        end += is_open & (cost < unstored(cheapest[other]) + turn)
        batch[turning] = label
        turning += (label.mark >= WAS_BEST) & (stored(label.cost) == cheapest[cell])
    for i in range(turning):
        label = batch[i]
        cell = label.node
        mask: cython.uint = (
            masks[cell] if moves <= 8 else load_word(masks + cell * terrain.mask_bytes)
        )
        mask &= ~(cython.cast(cython.uint, 1) << (label.mark & HEADING))
        steps = steps_from(terrain, cell)
        for move in range(moves):
            # A closed move stays where it is, and so improves nothing.
            other = cell + (steps[move] & -cython.cast(cython.int, mask >> move & 1))
            cost = label.cost + price(terrain, pricing, cell, move, other)
            end[0] = Label(cost + turn, other, move | (label.mark & HEADING) << BEFORE_SHIFT)
            end += stored(cost) > cheapest[other]
    return end - fresh


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def put_all(
    run: Run,
    queue: cython.pointer[BucketQueue],
    heuristic: cython.pointer[Heuristic],
    nodes: cython.pointer[NodeStates],
    labels: cython.pointer[Label],
    count: cython.Py_ssize_t,
    max_cost: cython.double,
) -> cython.int:
    """Queue the labels that improve their states.

    A state keeps the heading before it in the last bits of its cost, which are only rounding.
    """
    log: NodeStates = nodes[0]
    states = log.costs + run.terrain.size
    moves: cython.Py_ssize_t = run.terrain.moves.count
    kept: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(count):
        label: Label = labels[i]
        is_best: cython.int = lower_cost(log.costs + label.node, label.cost)
        touch_if(cython.address(log), label.node, is_best)
        state = states + label.node * moves + (label.mark & HEADING)
        old: uint64_t = state[0]
        is_lower: cython.int = is_best | (stored(label.cost) > old | HEADING)
        new: uint64_t = (
            stored(label.cost) & ~cython.cast(uint64_t, HEADING) | label.mark >> BEFORE_SHIFT
        )
        state[0] = old ^ (old ^ new) & -cython.cast(uint64_t, is_lower)
        touch_if(cython.address(log), state - log.costs, old == 0)
        labels[kept] = Label(label.cost, label.node, label.mark | is_best * WAS_BEST)
        kept += is_lower & (label.cost <= max_cost)
    for i in range(kept):
        put(queue, labels[i], priority_of(run, heuristic, labels[i]))
    nodes.touched_count = log.touched_count
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def arrive(run: Run, goal: Label) -> cython.int:
    terrain = run.terrain
    states = run.nodes.costs + terrain.size
    cell: cython.int = goal.node
    heading: cython.int = goal.mark & HEADING
    while heading != HEADING:
        run.add_to_trail(cell)
        before: cython.int = states[cell * terrain.moves.count + heading] & HEADING
        cell, heading = behind(terrain, cell, heading), before
    run.found, run.cost = True, goal.cost
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def priority_of(run: Run, heuristic: cython.pointer[Heuristic], label: Label) -> cython.double:
    """Unless the only goal is in line with the heading, at least one more turn is to come."""
    at: Point = point_of(run.terrain, label.node)
    priority: cython.double = label.cost + estimate_at(heuristic, at)
    if not run.goal or not run.terrain.regular:
        return priority
    goal: Point = heuristic.targets[0].at
    facing: Point = run.terrain.moves.offset[0][label.mark & HEADING]
    rows: cython.longlong = goal.row - at.row
    cols: cython.longlong = goal.col - at.col
    return priority + run.turn_cost * (rows * facing.col != cols * facing.row)
