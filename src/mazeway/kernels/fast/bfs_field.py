"""The field of a grid with straight moves and equal costs: breadth-first, a depth at a time.

Each cell of the frontier first goes on along its row. On open ground that reaches nearly all of the
next depth, so only the few cells that still have a new neighbour in another row need to try more.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t, uint8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.model.terrain import flat_index
from cython.cimports.mazeway.kernels.runs.run import SOURCE, Run, count_visits, most_steps
from cython.cimports.mazeway.kernels.runs.scratch import borrow_nodes

# With fewer cells, as in a winding maze, one loop that tries every move is the quicker.
SMALL_FRONT = cython.declare(cython.int, 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def bfs_field(run: Run) -> cython.int:
    """Writes straight into `run.field`."""
    # Given constants, the compiler makes a copy of the loop with all the rest left out.
    if run.terrain.dimensions == 3:
        return spread(run, True, True) if run.backward else spread(run, True, False)
    return spread(run, False, True) if run.backward else spread(run, False, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def spread(run: Run, has_levels: cython.bint, keeps_moves: cython.bint) -> cython.int:
    terrain = run.terrain
    field = run.field
    run.field = cython.NULL
    i: cython.Py_ssize_t
    for i in range(terrain.levels * terrain.rows * terrain.cols):
        field[i] = INFINITY
    marks = borrow_nodes(run.nodes).marks
    memcpy(marks, terrain.blocked, terrain.size)
    # An entry is a cell in its low half and the cell's place in the field in its high half.
    stride: cython.Py_ssize_t = terrain.stride
    level_stride: cython.Py_ssize_t = terrain.level_stride
    across: int64_t = (cython.cast(int64_t, 1) << 32) + 1
    down: int64_t = (cython.cast(int64_t, terrain.cols) << 32) + stride
    deeper: int64_t = (cython.cast(int64_t, terrain.rows * terrain.cols) << 32) + level_stride
    size: cython.Py_ssize_t = run.source_count
    front = room_for(run.scratch.frontier, size)
    for i in range(size):
        place: int64_t = flat_index(terrain, run.sources[i])
        front[i] = (place << 32) + run.sources[i]
        marks[run.sources[i]] = SOURCE
    # The frontier holds the cells reached leftwards, then rightwards, then in any other way.
    rightward: cython.Py_ssize_t = 0
    turned: cython.Py_ssize_t = 0
    last: cython.int = most_steps(run)
    steps: cython.int = 0
    while size and steps <= last:
        cost: cython.double = terrain.lowest_cost * terrain.moves.unit * steps
        steps += 1
        following = room_for(run.scratch.frontier + (steps & 1), 6 * size + 1)
        end = following
        is_small: cython.bint = size < SMALL_FRONT
        turning: cython.Py_ssize_t = size
        # A mark names the move back to the cell before, as a backward search needs.
        if is_small:
            rightward = turned = 0
        else:
            end = advance(end, front, 0, rightward, -across, marks, 4 * keeps_moves)
            end = advance(end, front, turned, size, -across, marks, 4 * keeps_moves)
            first_rightward: cython.Py_ssize_t = end - following
            end = advance(end, front, rightward, size, across, marks, 3 * keeps_moves)
            rightward, turned = first_rightward, end - following
            turning = 0
            for i in range(size):
                entry: int64_t = front[i]
                field[entry >> 32] = cost
                here = marks + cython.cast(cython.uint, entry)
                least: uint8_t = both(here[-stride], here[stride], keeps_moves)
                if has_levels:
                    least = both(least, here[-level_stride], keeps_moves)
                    least = both(least, here[level_stride], keeps_moves)
                front[turning] = entry
                turning += least == 0
        for i in range(turning):
            entry = front[i]
            if is_small:
                field[entry >> 32] = cost
                end = offer(end, entry - across, marks, 4 * keeps_moves)
                end = offer(end, entry + across, marks, 3 * keeps_moves)
            end = offer(end, entry - down, marks, 2 * keeps_moves)
            end = offer(end, entry + down, marks, 1 * keeps_moves)
            if has_levels:
                end = offer(end, entry - deeper, marks, 6 * keeps_moves)
                end = offer(end, entry + deeper, marks, 5 * keeps_moves)
        count_visits(run, size)
        front, size = following, end - following
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def advance(
    end: cython.pointer[int64_t],
    front: cython.pointer[int64_t],
    first: cython.Py_ssize_t,
    last: cython.Py_ssize_t,
    step: int64_t,
    marks: cython.p_uchar,
    move: uint8_t,
) -> cython.pointer[int64_t]:
    i: cython.Py_ssize_t
    for i in range(first, last):
        end = offer(end, front[i] + step, marks, move)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    end: cython.pointer[int64_t], entry: int64_t, marks: cython.p_uchar, move: uint8_t
) -> cython.pointer[int64_t]:
    """Always write the entry, but count it only if it is new: there is no branch to mispredict."""
    mark = marks + cython.cast(cython.uint, entry)
    is_new: cython.int = mark[0] == 0
    mark[0] = mark[0] | move & -is_new if move else 1
    end[0] = entry
    return end + is_new


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(buffer: cython.pointer[Buffer], entries: cython.size_t) -> cython.pointer[int64_t]:
    return cython.cast(cython.pointer[int64_t], reserve(buffer, entries * cython.sizeof(int64_t)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def both(one: uint8_t, other: uint8_t, keeps_moves: cython.bint) -> uint8_t:
    """0 unless both cells are marked. Marks that name no move all have their lowest bit set."""
    return min(one, other) if keeps_moves else one & other
