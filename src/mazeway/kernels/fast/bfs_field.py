"""The field of a grid with straight moves and equal costs: breadth-first, a depth at a time."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import int64_t, uint8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.terrain import flat_index
from cython.cimports.mazeway.kernels.runs.run import SOURCE, Run, count_visits, most_steps
from cython.cimports.mazeway.kernels.runs.scratch import borrow_nodes


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def bfs_field(run: Run) -> cython.int:
    """Writes straight into `run.field`."""
    # Given constants, the compiler makes a copy of the loop with all the rest left out.
    if run.terrain.dimensions == 3:
        return spread(run, True, True)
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
    ring = room_for(run, 0, size)
    for i in range(size):
        ring[i] = (cython.cast(int64_t, flat_index(terrain, run.sources[i])) << 32) + run.sources[i]
        marks[run.sources[i]] = SOURCE
    last: cython.int = most_steps(run)
    steps: cython.int = 0
    while size and steps <= last:
        cost: cython.double = terrain.lowest_cost * terrain.moves.unit * steps
        steps += 1
        following = room_for(run, steps & 1, 6 * size + 1)
        end = following
        for i in range(size):
            entry: int64_t = ring[i]
            field[entry >> 32] = cost
            here = marks + (entry & 0x7FFFFFFF)
            # A mark names the move back to this cell, as a backward search needs.
            end = offer(end, entry - down, here - stride, 2 * keeps_moves)
            end = offer(end, entry - across, here - 1, 4 * keeps_moves)
            end = offer(end, entry + across, here + 1, 3 * keeps_moves)
            end = offer(end, entry + down, here + stride, 1 * keeps_moves)
            if has_levels:
                end = offer(end, entry - deeper, here - level_stride, 6)
                end = offer(end, entry + deeper, here + level_stride, 5)
        count_visits(run, size)
        ring, size = following, end - following
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def offer(
    end: cython.pointer[int64_t], entry: int64_t, mark: cython.p_uchar, move: uint8_t
) -> cython.pointer[int64_t]:
    """Always write the entry, but count it only if it is new: there is no branch to mispredict."""
    is_new: cython.int = mark[0] == 0
    mark[0] = mark[0] | move & -is_new if move else 1
    end[0] = entry
    return end + is_new


@cython.cfunc
@cython.inline
@cython.nogil
def room_for(run: Run, which: cython.int, entries: cython.size_t) -> cython.pointer[int64_t]:
    data = reserve(cython.address(run.scratch.frontier[which]), entries * cython.sizeof(int64_t))
    return cython.cast(cython.pointer[int64_t], data)
