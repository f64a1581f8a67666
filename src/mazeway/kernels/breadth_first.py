"""Breadth-first search: the frontier is a queue, so cells are visited in order of depth."""

import cython
from cython.cimports.libc.string import memmove
from cython.cimports.mazeway.kernels.buffer import reserve
from cython.cimports.mazeway.kernels.recorder import DISCOVER, LIMIT, QUEUED, VISIT, VISITED
from cython.cimports.mazeway.kernels.run import (
    CLOSED,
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
from cython.cimports.mazeway.kernels.terrain import NOWHERE, follow, link_count


def breadth_first(run: Run, order: bytes, max_depth: cython.int) -> None:
    """`order` holds the numbers of the moves. Portals come after them."""
    run.board.pave()
    moves: cython.p_const_uchar = order
    with cython.nogil:
        search(run, moves, max_depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def search(run: Run, order: cython.p_const_uchar, max_depth: cython.int) -> cython.int:
    terrain = run.terrain
    marks = run.notes.marks
    queue = room_for(run, 1)
    queue[0] = run.start
    mark_source(run.notes, run.start)
    record(run, DISCOVER, run.start, NOWHERE, 0, 0)
    depth: cython.int = 0
    size: cython.size_t = 1
    head: cython.size_t
    i: cython.int
    while size:
        at_this_depth: cython.size_t = size
        for head in range(at_this_depth):
            cell: cython.int = queue[head]
            marks[cell] |= CLOSED
            count_visit(run)
            if run.tracing:
                record(run, VISIT, cell, parent_of(run, cell), depth, 0)
            if is_goal(run, cell):
                return run.arrive(cell, depth)
            links: cython.int = link_count(terrain, cell, False)
            queue = room_for(run, size + links)
            for i in range(links):
                link: cython.int = order[i] if i < terrain.moves.count else i
                neighbour: cython.int = follow(terrain, cell, link, False)
                if neighbour == NOWHERE:
                    record_wall(run, cell, link)
                elif marks[neighbour]:
                    record_skip(
                        run, VISITED if marks[neighbour] & CLOSED else QUEUED, neighbour, cell
                    )
                elif depth == max_depth:
                    record_skip(run, LIMIT, neighbour, cell)
                else:
                    mark_link(run, neighbour, link, cell)
                    queue[size] = neighbour
                    size += 1
                    record(run, DISCOVER, neighbour, cell, depth + 1, 0)
        # Dropping each finished depth keeps the queue as small as the frontier.
        size -= at_this_depth
        memmove(queue, queue + at_this_depth, size * cython.sizeof(cython.int))
        depth += 1
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, cells: cython.size_t) -> cython.p_int:
    queue = reserve(cython.address(run.scratch.frontier[0]), cells * cython.sizeof(cython.int))
    return cython.cast(cython.p_int, queue)
