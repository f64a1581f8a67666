"""A* and Dijkstra with a ring of unsorted buckets in place of the heap.

A bucket holds a narrow band of priorities and is expanded as one batch, in loops with no branch
to mispredict. Within a band a cell may be expanded too soon; it is then expanded again at its
lower cost, so the answer is exact once the goal's band is empty. Where that happens too often,
the heap takes over.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer
from cython.cimports.mazeway.kernels.basics.intrinsics import (
    fetch_early,
    highest_bit,
    load_word,
    lowest_bit,
    unlikely,
)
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
from cython.cimports.mazeway.kernels.model.move_table import OCTILE, Point
from cython.cimports.mazeway.kernels.model.survey import (
    DIAGONALS,
    EQUAL_COSTS,
    LOCAL,
    MANY_TIES,
    ONLY_WALLS,
    typical_cost,
)
from cython.cimports.mazeway.kernels.model.terrain import (
    BY_ENTRY,
    BY_LENGTH,
    BY_MEAN,
    BY_MOVE,
    NOWHERE,
    Pricing,
    Terrain,
    follow,
    link_cost,
    link_count,
    point_of,
    price,
    steps_from,
)
from cython.cimports.mazeway.kernels.runs.heuristic import (
    Heuristic,
    aim_heuristic,
    estimate,
    finest_difference,
)
from cython.cimports.mazeway.kernels.runs.run import (
    LINKED,
    SOURCE,
    Run,
    count_visits,
    is_goal,
    need_move_masks,
    source_cost,
)
from cython.cimports.mazeway.kernels.runs.scratch import (
    BUCKETS,
    NodeStates,
    borrow_nodes,
    lower_cost,
    set_cost,
    stored,
    touch,
)
from cython.cimports.mazeway.kernels.textbook.best_first import astar_search


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def band_width(run: Run) -> cython.double:
    """The ring spans what one move can add to a priority, unless a few very dear cells would then
    put all the others in one band. Nor do a few very cheap cells make the batches tiny."""
    terrain = run.terrain
    least: cython.double = terrain.moves.shortest * terrain.lowest_cost
    width: cython.double = terrain.moves.longest * (terrain.highest_cost + terrain.lowest_cost)
    width /= BUCKETS - 3
    if width <= least and terrain.highest_cost <= 3 * terrain.lowest_cost:
        return least
    typical: cython.double = terrain.moves.shortest * typical_cost(terrain)
    return max(least, typical / 3, min(width, typical))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def bucket_search(run: Run) -> cython.int:
    terrain = run.terrain
    need_move_masks(run)
    run.scratch.need_costs()
    heuristic = cython.declare(Heuristic)
    guide = cython.address(heuristic)
    aim_heuristic(guide, run, True)
    state = cython.declare(BucketQueue)
    queue = cython.address(state)
    # Where many routes tie, a narrow band holds little else, and its newest lead to the goal.
    has_ties: cython.bint = heuristic.count and terrain.traits & MANY_TIES
    is_fine: cython.bint = has_ties and terrain.traits & DIAGONALS
    dives: cython.bint = is_fine or (has_ties and terrain.moves.longest == terrain.moves.shortest)
    most: cython.size_t = 16 if dives else 1 << 16
    width: cython.double = band_width(run) / (8 if is_fine else 1)
    clear(queue, run.scratch.buckets, estimate(guide, run.sources[0]), width)
    if terrain.traits & LOCAL and not run.source_costs:
        span: cython.double = terrain.moves.longest * (terrain.highest_cost + terrain.lowest_cost)
        queue.count = 2 << highest_bit(cython.cast(cython.int, min(span * queue.per_cost + 2, 255)))
    nodes: NodeStates = borrow_nodes(run.nodes)
    fresh = room_for(cython.address(run.scratch.frontier[0]), run.source_count)
    i: cython.Py_ssize_t
    for i in range(run.source_count):
        fresh[i] = Label(source_cost(run, i), run.sources[i], SOURCE)
        set_cost(cython.address(nodes), run.sources[i], source_cost(run, i))
    put_all(queue, guide, cython.address(nodes), fresh, run.source_count, run.max_cost)

    # The best way to a goal. Until there is one, no band past `max_cost` is of use.
    best: Label = Label(
        max(run.max_cost, queue.origin) * (1 + 1e-9) + 1 / queue.per_cost, NOWHERE, 0
    )
    spare_work: cython.longlong = 1000 + 4 * cython.cast(cython.longlong, run.source_count)
    while queue.size:
        bucket: cython.int = next_bucket(queue)
        if band_of(queue, best.cost) <= queue.band:
            break
        taken: cython.Py_ssize_t = (
            queue.sizes[bucket] if bucket == BUCKETS else min(queue.sizes[bucket], most)
        )
        batch = take(queue, bucket, taken)
        size: cython.Py_ssize_t = 0
        for i in range(taken):  # drop the labels that have been bettered
            label: Label = batch[i]
            batch[size] = label
            size += stored(label.cost) == nodes.costs[label.node]
        spare_work -= size // 8 + 1 if bucket == BUCKETS else size
        if unlikely(spare_work < 0):
            run.nodes[0] = nodes
            run.start_over()
            return astar_search(run)
        if unlikely(bucket == BUCKETS):
            put_all(queue, guide, cython.address(nodes), batch, size, INFINITY)
            continue
        for i in range(size):
            spare_work += 3 * (nodes.marks[batch[i].node] == 0)
            nodes.marks[batch[i].node] = batch[i].mark
            if unlikely(batch[i].mark < 0):
                nodes.marks[batch[i].node], nodes.parents[batch[i].node] = LINKED, -batch[i].mark
        if run.goal_count > 1 or nodes.marks[run.goal]:
            size = set_goals_aside(run, guide, batch, size, cython.address(best))
        count_visits(run, size)
        size = relax_all(run, nodes.costs, batch, size)
        if is_fine and not queue.sizes[bucket] and queue.buckets[bucket].capacity > 1 << 16:
            free(queue.buckets[bucket].data)  # or each bucket in turn would stay as large
            queue.buckets[bucket] = Buffer(cython.NULL, 0)
        fresh = cython.cast(cython.pointer[Label], run.scratch.frontier[0].data)
        put_all(queue, guide, cython.address(nodes), fresh, size, min(run.max_cost, best.cost))
    run.nodes[0] = nodes
    if best.node == NOWHERE:
        return 0
    count_visits(run, 1)
    return run.arrive(best.node, best.cost)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_goals_aside(
    run: Run,
    heuristic: cython.pointer[Heuristic],
    batch: cython.pointer[Label],
    size: cython.Py_ssize_t,
    best: cython.pointer[Label],
) -> cython.Py_ssize_t:
    """A goal waits until no cheaper way to one is possible. Keeps the labels that may give one."""
    tie: cython.double = 1e-10 * finest_difference(run.terrain)
    kept: cython.Py_ssize_t = 0
    i: cython.Py_ssize_t
    for i in range(size):
        if is_goal(run, batch[i].node):
            best[0] = batch[i] if batch[i].cost < best.cost else best[0]
        elif not best.node or batch[i].cost + estimate(heuristic, batch[i].node) < best.cost - tie:
            batch[kept] = batch[i]
            kept += 1
    return kept


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def relax_all(
    run: Run, known: cython.pointer[uint64_t], batch: cython.pointer[Label], size: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Try every link from a batch. Returns how many labels, in `frontier[0]`, are improvements."""
    terrain = run.terrain
    moves: cython.int = terrain.moves.count
    pricing: Pricing = terrain.pricing
    count: cython.Py_ssize_t = 0
    if not terrain.traits & LOCAL or (run.backward and not terrain.symmetric):
        kept: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(size):
            if has_only_steps(terrain, batch[i].node, run.backward):
                batch[kept] = batch[i]
                kept += 1
            else:
                count = relax_links(run, known, batch[i], count)
        size = kept
    end = room_for(cython.address(run.scratch.frontier[0]), count + size * moves + 1) + count
    # Given constants, the compiler makes a copy of a loop with no tests of them, and unrolls it.
    if moves > 8:
        if pricing == BY_ENTRY and not run.backward:
            return count + relax_many(terrain, known, batch, size, end, BY_ENTRY, False)
        if pricing == BY_LENGTH and not run.backward:
            return count + relax_many(terrain, known, batch, size, end, BY_LENGTH, False)
        return count + relax_many(terrain, known, batch, size, end, pricing, run.backward)
    if run.backward or moves not in (4, 8):
        return count + relax(terrain, known, batch, size, end, pricing, moves, run.backward)
    if moves == 4:
        if pricing == BY_ENTRY:
            return count + relax(terrain, known, batch, size, end, BY_ENTRY, 4, False)
        return count + relax(terrain, known, batch, size, end, pricing, 4, False)
    if pricing == BY_ENTRY:
        return count + relax(terrain, known, batch, size, end, BY_ENTRY, 8, False)
    if pricing == BY_LENGTH:
        return count + relax(terrain, known, batch, size, end, BY_LENGTH, 8, False)
    if pricing == BY_MEAN:
        return count + relax(terrain, known, batch, size, end, BY_MEAN, 8, False)
    return count + relax(terrain, known, batch, size, end, BY_MOVE, 8, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_only_steps(
    terrain: cython.pointer[Terrain], cell: cython.int, backward: cython.bint
) -> cython.bint:
    """Whether the cell's own move mask and the table of steps tell all its links."""
    if link_count(terrain, cell, backward) > terrain.moves.count or (backward > terrain.symmetric):
        return False
    if not terrain.moves.wrap:
        return True
    at: Point = point_of(terrain, cell)
    margin: cython.int = min(at.row, terrain.rows - 1 - at.row, at.col, terrain.cols - 1 - at.col)
    if terrain.dimensions == 3:
        margin = min(margin, at.level, terrain.levels - 1 - at.level)
    return margin >= terrain.moves.reach


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def relax_links(
    run: Run, known: cython.pointer[uint64_t], label: Label, count: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    terrain = run.terrain
    links: cython.int = link_count(terrain, label.node, run.backward)
    fresh = room_for(cython.address(run.scratch.frontier[0]), count + links)
    link: cython.int
    for link in range(links):
        other: cython.int = follow(terrain, label.node, link, run.backward)
        if other != NOWHERE:
            cost = label.cost + link_cost(terrain, label.node, link, other, run.backward)
            fresh[count] = Label(
                cost, other, link + 1 if link < terrain.moves.count else -label.node
            )
            count += lower_cost(known + other, cost)
    return count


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
    pricing: Pricing,
    moves: cython.int,
    backward: cython.bint,
) -> cython.Py_ssize_t:
    masks = terrain.move_masks
    end = fresh
    i: cython.Py_ssize_t
    move: cython.int
    for i in range(size):
        cell: cython.Py_ssize_t = batch[i].node
        so_far: cython.double = batch[i].cost
        mask: cython.uint = masks[cell]
        steps = steps_from(terrain, cell)
        for move in range(moves):
            # A closed move stays where it is, and so improves nothing.
            other: cython.Py_ssize_t = cell + (
                steps[move] & -cython.cast(cython.int, mask >> move & 1)
            )
            end = offer(terrain, known, end, pricing, cell, so_far, move, other, backward)
    return end - fresh


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def relax_many(
    terrain: cython.pointer[Terrain],
    known: cython.pointer[uint64_t],
    batch: cython.pointer[Label],
    size: cython.Py_ssize_t,
    fresh: cython.pointer[Label],
    pricing: Pricing,
    backward: cython.bint,
) -> cython.Py_ssize_t:
    """With many moves, trying only the useful ones is worth a branch."""
    moves = terrain.moves
    every: cython.uint = (cython.cast(uint64_t, 1) << moves.count) - 1
    plain: cython.uint = ONLY_WALLS | EQUAL_COSTS | DIAGONALS
    prunes: cython.bint = moves.metric == OCTILE and terrain.traits & plain == plain
    prunes &= terrain.lowest_cost > 0
    end = fresh
    i: cython.Py_ssize_t
    for i in range(size):
        if pricing in (BY_ENTRY, BY_MEAN):
            fetch_around(terrain, known, batch[min(i + 4, size - 1)].node)
        cell: cython.Py_ssize_t = batch[i].node
        so_far: cython.double = batch[i].cost
        mask: cython.uint = load_word(terrain.move_masks + cell * terrain.mask_bytes) & every
        if prunes and mask == every and batch[i].mark != SOURCE:
            # In the open, a cheapest route can take its diagonals first, as in jump point search.
            mask = moves.parts[moves.opposite[batch[i].mark - 1] if backward else batch[i].mark - 1]
        while mask:
            move: cython.int = lowest_bit(mask)
            mask &= mask - 1
            other: cython.Py_ssize_t = cell + terrain.step[0][move]
            end = offer(terrain, known, end, pricing, cell, so_far, move, other, backward)
    return end - fresh


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fetch_around(
    terrain: cython.pointer[Terrain], known: cython.pointer[uint64_t], cell: cython.Py_ssize_t
) -> cython.void:
    """Ask early for the costs in the nine rows round a cell."""
    i: cython.int
    for i in range(9):
        step: cython.int = (i // 3 - 1) * terrain.level_stride + (i % 3 - 1) * terrain.stride
        fetch_early(known + cell + step)
        fetch_early(terrain.costs + cell + step)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def fetch_ahead(
    terrain: cython.pointer[cython.const[Terrain]], known: cython.pointer[uint64_t], label: Label
) -> cython.void:
    """While a label waits, fetch the memory that lies before it, which no search has read yet."""
    cell: cython.Py_ssize_t = label.node
    beyond: cython.Py_ssize_t = cell + terrain.step[0][(label.mark - 1) & 31]
    fetch_early(known + beyond)
    fetch_early(terrain.move_masks + cell * terrain.mask_bytes)
    if terrain.costs:
        fetch_early(terrain.costs + beyond)
        return
    move: cython.Py_ssize_t
    for move in range(terrain.moves.count):
        fetch_early(terrain.move_costs + move * terrain.size + cell)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    terrain: cython.pointer[Terrain],
    known: cython.pointer[uint64_t],
    end: cython.pointer[Label],
    pricing: Pricing,
    cell: cython.Py_ssize_t,
    so_far: cython.double,
    move: cython.int,
    other: cython.Py_ssize_t,
    backward: cython.bint,
) -> cython.pointer[Label]:
    """Always write the label, but count it only if it is an improvement."""
    if backward:
        move, cell, other = terrain.moves.opposite[move], other, cell
    cost: cython.double = so_far + price(terrain, pricing, cell, move, other)
    end[0] = Label(cost, cell if backward else other, move + 1)
    return end + lower_cost(known + (cell if backward else other), cost)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def put_all(
    queue: cython.pointer[BucketQueue],
    heuristic: cython.pointer[Heuristic],
    nodes: cython.pointer[NodeStates],
    labels: cython.pointer[Label],
    count: cython.Py_ssize_t,
    max_cost: cython.double,
) -> cython.int:
    log: NodeStates = nodes[0]
    has_costs: cython.bint = heuristic.terrain.pricing != BY_LENGTH
    i: cython.Py_ssize_t
    for i in range(count):
        label: Label = labels[i]
        if unlikely(label.cost > max_cost):
            if log.costs[label.node] == stored(label.cost):
                set_cost(nodes, label.node, INFINITY)
            continue
        touch(cython.address(log), label.node)
        if has_costs:
            fetch_ahead(heuristic.terrain, log.costs, label)
        put(queue, label, label.cost + estimate(heuristic, label.node))
    nodes.touched_count = log.touched_count
    return 0
