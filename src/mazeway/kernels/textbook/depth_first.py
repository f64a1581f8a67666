"""Depth-first search, in its two textbook forms: with a stack of cells, and recursive."""

import cython
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.fast.walk import suits_walk, walk
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, follow, link_count
from cython.cimports.mazeway.kernels.runs.recorder import (
    BACKTRACK,
    DEEPEN,
    DISCOVER,
    LIMIT,
    STALE,
    VISIT,
    VISITED,
)
from cython.cimports.mazeway.kernels.runs.run import (
    Run,
    count_visit,
    is_goal,
    mark_link,
    mark_source,
    parent_of,
    record,
    record_skip,
    record_wall,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.depth_first import GO_BACK, UNLIMITED


def with_stack(run: Run, order: bytes, max_depth: cython.int) -> None:
    """Neighbours are pushed in `order`, so the last is tried first."""
    if max_depth == UNLIMITED and suits_walk(run):
        walk(run, order[::-1])
        return
    get_ready(run, max_depth != UNLIMITED)
    moves: cython.p_const_uchar = order
    with cython.nogil:
        stack_search(run, moves, max_depth)


def recursive(run: Run, order: bytes, max_depth: cython.int) -> None:
    """The first neighbour in `order` is tried first."""
    if max_depth == UNLIMITED and suits_walk(run):
        walk(run, order)
        return
    get_ready(run, max_depth != UNLIMITED)
    moves: cython.p_const_uchar = order
    with cython.nogil:
        recursive_search(run, moves, max_depth)


def deepening(run: Run, order: bytes, max_depth: cython.int) -> None:
    """`recursive` with a limit of 0, 1, 2... until a round reaches no new cell."""
    get_ready(run, True)
    moves: cython.p_const_uchar = order
    limit: cython.int = 0
    reached_before: cython.int = 0
    with cython.nogil:
        while True:
            record(run, DEEPEN, run.start, NOWHERE, limit, 0)
            reached: cython.int = recursive_search(run, moves, limit)
            if run.found or reached == reached_before or limit == max_depth:
                break
            reached_before = reached
            limit += 1
            run.scratch.wipe()
            run.scratch.need_costs()


@cython.cfunc
def get_ready(run: Run, limited: cython.bint) -> None:
    run.board.build_move_masks()
    if limited:
        run.scratch.need_costs()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def stack_search(run: Run, order: cython.p_const_uchar, max_depth: cython.int) -> cython.int:
    """The stack holds each neighbour as the number of the link to it, which takes two bytes."""
    terrain = run.terrain
    cell: cython.int = run.start
    depth: cython.int = 0
    size: cython.size_t = 0
    i: cython.int
    record(run, DISCOVER, cell, NOWHERE, 0, 0)
    enter(run, cell, 0, NOWHERE, 0, max_depth)
    while not is_goal(run, cell):
        links: cython.int = link_count(terrain, cell, False)
        stack = room_for(run, size + links + 1)
        stack[size] = GO_BACK
        size += 1
        for i in range(links):
            link: cython.int = order[i] if i < terrain.moves.count else i
            neighbour: cython.int = worth_entering(run, cell, link, depth, max_depth)
            if neighbour != NOWHERE:
                stack[size] = link
                size += 1
                record(run, DISCOVER, neighbour, cell, depth + 1, 0)
        while True:  # pop until a cell is still unvisited
            size -= 1
            link = stack[size]
            if link == GO_BACK:
                if not size:
                    return 0
                cell = parent_of(run, cell)
                depth -= 1
                continue
            neighbour = follow(terrain, cell, link, False)
            if not is_spent(run, neighbour, depth + 1, max_depth):
                break
            record_skip(run, STALE, neighbour, cell)
        depth += 1
        enter(run, neighbour, link, cell, depth, max_depth)
        cell = neighbour
    return run.arrive(cell, depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def recursive_search(run: Run, order: cython.p_const_uchar, max_depth: cython.int) -> cython.int:
    """A call is only a count of the links tried, on our own stack. Returns the cells reached."""
    terrain = run.terrain
    cell: cython.int = run.start
    depth: cython.int = 0
    reached: cython.int = 1
    tried = room_for(run, 1)
    tried[0] = 0
    enter(run, cell, 0, NOWHERE, 0, max_depth)
    while depth >= 0:
        if is_goal(run, cell):
            run.arrive(cell, depth)
            break
        i: cython.int = tried[depth]
        if i == link_count(terrain, cell, False):
            record(run, BACKTRACK, cell, parent_of(run, cell), depth, 0)
            cell = parent_of(run, cell)
            depth -= 1
            continue
        tried[depth] += 1
        link: cython.int = order[i] if i < terrain.moves.count else i
        neighbour: cython.int = worth_entering(run, cell, link, depth, max_depth)
        if neighbour != NOWHERE:
            reached += not run.notes.marks[neighbour]
            depth += 1
            tried = room_for(run, depth + 1)
            tried[depth] = 0
            enter(run, neighbour, link, cell, depth, max_depth)
            cell = neighbour
    return reached


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_spent(run: Run, cell: cython.int, depth: cython.int, max_depth: cython.int) -> cython.bint:
    """Under a limit, a cell is worth entering again in fewer steps: more lies within reach."""
    if max_depth == UNLIMITED:
        return run.notes.marks[cell]
    return cost_at(run.notes, cell) <= depth


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def worth_entering(
    run: Run, cell: cython.int, link: cython.int, depth: cython.int, max_depth: cython.int
) -> cython.int:
    """The neighbour along a link; NOWHERE, with the reason recorded, if it is to be skipped."""
    neighbour: cython.int = follow(run.terrain, cell, link, False)
    if neighbour == NOWHERE:
        record_wall(run, cell, link)
    elif is_spent(run, neighbour, depth + 1, max_depth):
        record_skip(run, VISITED, neighbour, cell)
    elif depth == max_depth:
        record_skip(run, LIMIT, neighbour, cell)
    else:
        return neighbour
    return NOWHERE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def enter(
    run: Run,
    cell: cython.int,
    link: cython.int,
    parent: cython.int,
    depth: cython.int,
    max_depth: cython.int,
) -> cython.int:
    if parent == NOWHERE:
        mark_source(run.notes, cell)
    else:
        mark_link(run, cell, link, parent)
    if max_depth != UNLIMITED:
        set_cost(run.notes, cell, depth)
    record(run, VISIT, cell, parent, depth, 0)
    return count_visit(run)


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, links: cython.size_t) -> cython.p_ushort:
    stack = reserve(cython.address(run.scratch.frontier[0]), links * cython.sizeof(cython.ushort))
    return cython.cast(cython.p_ushort, stack)
