"""Breadth-first search: the frontier is a queue, so cells are visited in order of depth."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.basics.intrinsics import unlikely
from cython.cimports.mazeway.kernels.model.terrain import NOWHERE, follow, is_straight, link_count
from cython.cimports.mazeway.kernels.runs.recorder import DISCOVER, LIMIT, QUEUED, VISIT, VISITED
from cython.cimports.mazeway.kernels.runs.run import (
    BY_BIRTH,
    BY_LEAP,
    CLOSED,
    Run,
    count_visits,
    is_goal,
    parent_of,
    record,
    record_skip,
    record_wall,
)
from cython.cimports.mazeway.kernels.runs.scratch import Notes, borrow_notes, touch


def breadth_first(run: Run, order: bytes, max_depth: cython.int) -> None:
    """`order` holds the numbers of the moves. Portals come after them."""
    straight: cython.bint = is_straight(run.terrain)
    if not straight:
        run.board.build_move_masks()
    moves: cython.p_const_uchar = order
    with cython.nogil:
        breadth_first_search(run, moves, max_depth, straight)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def breadth_first_search(
    run: Run, order: cython.p_const_uchar, max_depth: cython.int, straight: cython.bint
) -> cython.int:
    """`straight` promises four moves that only walls can stop."""
    # Given constants, the compiler makes a copy of the loop with all the rest left out.
    if straight and run.goal and max_depth < 0 and not run.tracing:
        return search(run, order, -1, True, run.goal, False)
    return search(run, order, max_depth, straight, NOWHERE, run.tracing)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def search(
    run: Run,
    order: cython.p_const_uchar,
    max_depth: cython.int,
    straight: cython.bint,
    only_goal: cython.int,
    tracing: cython.bint,
) -> cython.int:
    terrain = run.terrain
    blocked = terrain.blocked
    notes: Notes = borrow_notes(run.notes)
    straight_links = cython.declare(cython.int[4])
    straight_steps = cython.declare(cython.int[4])
    i: cython.int
    for i in range(4 if straight else 0):
        straight_links[i] = order[i]
        straight_steps[i] = terrain.step[0][order[i]]
    queue = room_for(run, 1)
    queue[0] = run.start
    notes.marks[run.start] = BY_BIRTH
    touch(cython.address(notes), run.start)
    record(run, DISCOVER, run.start, NOWHERE, 0, 0)
    depth: cython.int = 0
    size: cython.Py_ssize_t = 1
    head: cython.Py_ssize_t = 0
    while size and not run.found:
        at_this_depth: cython.Py_ssize_t = size
        queue = room_for(run, 5 * size + 1)
        for head in range(at_this_depth):
            cell: cython.int = queue[head]
            if tracing:
                notes.marks[cell] |= CLOSED
                record(run, VISIT, cell, parent_of(run, cell), depth, 0)
            if unlikely(cell == only_goal if only_goal else is_goal(run, cell)):
                run.arrive(cell, depth)
                break
            links: cython.int = 4 if straight else link_count(terrain, cell, False)
            if not straight:
                queue = room_for(run, size + links + 1)
            for i in range(links):
                if straight:
                    link: cython.int = straight_links[i]
                    neighbour: cython.int = cell + straight_steps[i]
                else:
                    link = order[i] if i < terrain.moves.count else i
                    neighbour = follow(terrain, cell, link, False)
                # Always write the neighbour, but count it only if it is new: no branch to guess.
                mark: uint8_t = notes.marks[neighbour]
                is_new: cython.int = ((mark | blocked[neighbour]) == 0) & (depth != max_depth)
                queue[size] = neighbour
                size += is_new
                if straight or link < terrain.moves.count:
                    notes.marks[neighbour] = mark | (link + 1) & -is_new
                elif is_new:
                    notes.marks[neighbour] = BY_LEAP
                    notes.parents[neighbour] = cell
                if tracing:
                    narrate(run, cell, link, neighbour, mark, is_new, depth + 1)
        count_visits(run, head + 1)
        # Dropping each finished depth keeps the queue as small as the frontier.
        size -= at_this_depth
        for head in range(size):
            queue[head] = queue[at_this_depth + head]
            touch(cython.address(notes), queue[head])
        depth += 1
    run.notes[0] = notes
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def narrate(
    run: Run,
    cell: cython.int,
    link: cython.int,
    neighbour: cython.int,
    mark: uint8_t,
    is_new: cython.bint,
    depth: cython.int,
) -> cython.int:
    if is_new:
        return record(run, DISCOVER, neighbour, cell, depth, 0)
    if run.terrain.blocked[neighbour]:
        return record_wall(run, cell, link)
    return record_skip(
        run, VISITED if mark & CLOSED else QUEUED if mark else LIMIT, neighbour, cell
    )


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, cells: cython.size_t) -> cython.p_int:
    queue = reserve(cython.address(run.scratch.frontier[0]), cells * cython.sizeof(cython.int))
    return cython.cast(cython.p_int, queue)
