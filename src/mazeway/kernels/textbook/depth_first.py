"""Depth-first search, in its two textbook forms: with a stack of cells, and recursive."""

import cython
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, follow, is_straight, link_count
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
    record,
    record_skip,
    record_wall,
)
from cython.cimports.mazeway.kernels.runs.scratch import cost_at, set_cost
from cython.cimports.mazeway.kernels.textbook.depth_first import UNLIMITED, Frame


def with_stack(run: Run, order: bytes, max_depth: cython.int) -> None:
    """Neighbours are pushed in `order`, so the last is tried first."""
    get_ready(run, max_depth != UNLIMITED)
    moves: cython.p_const_uchar = order
    with cython.nogil:
        stack_search(run, moves, max_depth)


def recursive(run: Run, order: bytes, max_depth: cython.int) -> None:
    """The first neighbour in `order` is tried first."""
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
    run.board.pave()
    if limited:
        run.scratch.need_costs()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def stack_search(run: Run, order: cython.p_const_uchar, max_depth: cython.int) -> cython.int:
    terrain = run.terrain
    may_hurry: cython.bint = is_straight(terrain) and max_depth == UNLIMITED and not run.tracing
    stack = room_for(run, 1)
    stack[0] = Frame(run.start, NOWHERE, 0, 0)
    size: cython.size_t = 1
    record(run, DISCOVER, run.start, NOWHERE, 0, 0)
    i: cython.int
    while size:
        size -= 1
        top: Frame = stack[size]
        if is_spent(run, top.cell, top.depth, max_depth):
            record_skip(run, STALE, top.cell, top.parent)
            continue
        enter(run, top, max_depth)
        if is_goal(run, top.cell):
            return run.arrive(top.cell, top.depth)
        links: cython.int = link_count(terrain, top.cell, False)
        stack = room_for(run, size + links)
        if may_hurry:  # the same pushes, with no branch to guess
            for i in range(4):
                neighbour: cython.int = top.cell + terrain.step[0][order[i]]
                stack[size] = Frame(neighbour, top.cell, order[i], top.depth + 1)
                size += (terrain.blocked[neighbour] | run.notes.marks[neighbour]) == 0
            continue
        for i in range(links):
            link: cython.int = order[i] if i < terrain.moves.count else i
            neighbour = worth_entering(run, top, link, max_depth)
            if neighbour != NOWHERE:
                stack[size] = Frame(neighbour, top.cell, link, top.depth + 1)
                size += 1
                record(run, DISCOVER, neighbour, top.cell, top.depth + 1, 0)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def recursive_search(run: Run, order: cython.p_const_uchar, max_depth: cython.int) -> cython.int:
    """Calls live on our own stack, with no recursion limit. Returns the cells reached."""
    terrain = run.terrain
    calls = room_for(run, 1)
    calls[0] = Frame(run.start, NOWHERE, 0, 0)
    enter(run, calls[0], max_depth)
    depth: cython.int = 0
    reached: cython.int = 1
    while depth >= 0:
        call = calls + depth
        if is_goal(run, call.cell):
            run.arrive(call.cell, depth)
            break
        if call.link == link_count(terrain, call.cell, False):
            record(run, BACKTRACK, call.cell, call.parent, depth, 0)
            depth -= 1
            continue
        link: cython.int = order[call.link] if call.link < terrain.moves.count else call.link
        call.link += 1
        neighbour: cython.int = worth_entering(run, call[0], link, max_depth)
        if neighbour != NOWHERE:
            reached += not run.notes.marks[neighbour]
            depth += 1
            calls = room_for(run, depth + 1)
            calls[depth] = Frame(neighbour, calls[depth - 1].cell, link, depth)
            enter(run, calls[depth], max_depth)
            calls[depth].link = 0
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
def worth_entering(run: Run, here: Frame, link: cython.int, max_depth: cython.int) -> cython.int:
    """The neighbour along a link; NOWHERE, with the reason recorded, if it is to be skipped."""
    neighbour: cython.int = follow(run.terrain, here.cell, link, False)
    if neighbour == NOWHERE:
        record_wall(run, here.cell, link)
    elif is_spent(run, neighbour, here.depth + 1, max_depth):
        record_skip(run, VISITED, neighbour, here.cell)
    elif here.depth == max_depth:
        record_skip(run, LIMIT, neighbour, here.cell)
    else:
        return neighbour
    return NOWHERE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def enter(run: Run, frame: Frame, max_depth: cython.int) -> cython.int:
    if frame.parent == NOWHERE:
        mark_source(run.notes, frame.cell)
    else:
        mark_link(run, frame.cell, frame.link, frame.parent)
    if max_depth != UNLIMITED:
        set_cost(run.notes, frame.cell, frame.depth)
    record(run, VISIT, frame.cell, frame.parent, frame.depth, 0)
    return count_visit(run)


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, frames: cython.size_t) -> cython.pointer[Frame]:
    stack = reserve(cython.address(run.scratch.frontier[0]), frames * cython.sizeof(Frame))
    return cython.cast(cython.pointer[Frame], stack)
