"""What jump point search reads: the map as bits, so that one load looks along dozens of cells.

Plain ground is open, costs the least, and has every exit. Any other cell is an *obstacle* to a
jump, just as a wall is. A *stop* is plain ground with a link that no jump takes: a portal, a move
across a wrapping edge, or a move into or past an open obstacle. The search tries those one by one.
Lines and positions here count the ring.
"""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.basics.intrinsics import gather_16, load_word
from cython.cimports.mazeway.kernels.model.board import Board, data_of
from cython.cimports.mazeway.kernels.model.jump_tables import ground_at
from cython.cimports.mazeway.kernels.model.move_table import OCTILE, Point
from cython.cimports.mazeway.kernels.model.terrain import (
    MOST_CHANGES,
    Change,
    Lines,
    Terrain,
    beside,
    cell_at,
    is_plain,
    link_count,
    step_by,
)

cnp.import_array()

editions = cython.declare(cython.ulonglong, 0)


@cython.cfunc
@cython.exceptval(-1, check=False)
def build_jump_tables(board: Board) -> cython.int:
    """The second time, the grid is in steady use, and gets an edition for `jump_cache`."""
    global editions
    if board.terrain.obstacles:
        editions += 1
        board.terrain.edition, board.terrain.change_count = editions, 0
        return 0
    draft: Terrain = board.terrain  # other threads see the tables only once they are whole
    terrain = cython.address(draft)
    arrays: list[object] = []
    has_stops: cython.bint = not is_plain(terrain)
    terrain.obstacles = zeros(arrays, terrain.size) if has_stops else terrain.blocked
    axis: cython.int
    for axis in range(2 if terrain.moves.metric == OCTILE else 1):
        lines = cython.address(terrain.lines[axis])
        lines.pitch = ((terrain.rows if axis else terrain.cols) + 2 + 63) // 64 * 8
        size: cython.Py_ssize_t = ((terrain.cols if axis else terrain.rows) + 2) * lines.pitch
        lines.obstacles = zeros(arrays, size)
        lines.stops = zeros(arrays, size) if has_stops else cython.NULL
    cell: cython.int
    for cell in range(terrain.size if has_stops else 0):
        terrain.obstacles[cell] = is_obstacle(terrain, cell)
    pack_rows(terrain, terrain.lines[0])
    if terrain.moves.metric == OCTILE:
        transpose(terrain.lines[0], terrain.rows + 2, terrain.lines[1], terrain.stride)
    if has_stops:
        find_stops(terrain)
    if not board.terrain.obstacles:
        board.jump_arrays = arrays
        board.terrain.lines = terrain.lines
        board.terrain.obstacles = terrain.obstacles
    return 0


@cython.cfunc
@cython.exceptval(check=False)
def drop_jump_tables(board: Board) -> cython.void:
    board.terrain.obstacles, board.terrain.edition = cython.NULL, 0
    memset(board.terrain.lines, 0, cython.sizeof(board.terrain.lines))
    board.jump_arrays = None


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def repair_jump_tables(
    terrain: cython.pointer[Terrain], cell: cython.int, old_ground: cython.int
) -> cython.void:
    """After a cell has changed."""
    if terrain.lines[0].stops:  # or else `obstacles` is `blocked` itself
        terrain.obstacles[cell] = is_obstacle(terrain, cell)
        mark_stops_around(terrain, cell)
    set_bits(terrain, cell, False, terrain.obstacles[cell])
    if terrain.edition and ground_at(terrain, cell) != old_ground:
        note_change(terrain, Change(cell, old_ground))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_change(terrain: cython.pointer[Terrain], change: Change) -> cython.void:
    """An edition outlives a few changes, since the jumps that pass far from them still hold."""
    i: cython.int
    for i in range(terrain.change_count):
        if terrain.changes[i].cell == change.cell:
            if terrain.changes[i].ground == ground_at(terrain, change.cell):  # it is undone
                terrain.change_count -= 1
                terrain.changes[i] = terrain.changes[terrain.change_count]
            return
    if terrain.change_count == MOST_CHANGES or terrain.moves.wrap:  # with wrap, far may be near
        terrain.edition = 0
    else:
        terrain.changes[terrain.change_count] = change
        terrain.change_count += 1


@cython.cfunc
def zeros(arrays: list[object], size: cnp.npy_intp) -> cython.p_uchar:
    size += 16  # a word may be loaded from just outside
    array = cnp.PyArray_ZEROS(1, cython.address(size), cnp.NPY_UINT8, False)
    arrays.append(array)
    return cython.cast(cython.p_uchar, data_of(array)) + 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_obstacle(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.bint:
    if terrain.blocked[cell] or (terrain.exits and terrain.exits[cell] != 15):
        return True
    return terrain.costs != cython.NULL and terrain.costs[cell] != terrain.lowest_cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_stops(terrain: cython.pointer[Terrain]) -> cython.void:
    cell: cython.int
    i: cython.int
    for cell in range(terrain.size):
        if terrain.obstacles[cell] > terrain.blocked[cell]:
            mark_stops_around(terrain, cell)
    for i in range(terrain.portals[0].count):
        mark_stop(terrain, terrain.portals[0].end[i])
    for i in range(terrain.rows if terrain.moves.wrap else 0):
        mark_stop(terrain, cell_at(terrain, i, 0))
        mark_stop(terrain, cell_at(terrain, i, terrain.cols - 1))
    for i in range(terrain.cols if terrain.moves.wrap else 0):
        mark_stop(terrain, cell_at(terrain, 0, i))
        mark_stop(terrain, cell_at(terrain, terrain.rows - 1, i))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_stops_around(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    i: cython.int
    for i in range(9):
        mark_stop(terrain, beside(terrain, cell, Point(0, i // 3 - 1, i % 3 - 1), 1))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_stop(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    if terrain.obstacles[cell]:
        return  # a jump ends before it, so its bit is never read
    has_links: cython.bint = link_count(terrain, cell, False) > terrain.moves.count
    move: cython.int
    for move in range(terrain.moves.count):
        offset: Point = terrain.moves.offset[0][move]
        other: cython.int = beside(terrain, cell, offset, 1)
        wraps: cython.bint = other != cell + step_by(terrain, offset)
        has_links |= not terrain.blocked[other] and (terrain.obstacles[other] != 0 or wraps)
    set_bits(terrain, cell, True, has_links)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def set_bits(
    terrain: cython.pointer[Terrain], cell: cython.uint, of_stops: cython.bint, value: cython.bint
) -> cython.void:
    line: cython.int = cell // cython.cast(cython.uint, terrain.stride)
    position: cython.int = cell % cython.cast(cython.uint, terrain.stride)
    axis: cython.int
    for axis in range(2 if terrain.lines[1].obstacles else 1):
        lines = cython.address(terrain.lines[axis])
        byte = (lines.stops if of_stops else lines.obstacles) + line * lines.pitch + (position >> 3)
        byte[0] = byte[0] & ~(1 << (position & 7)) | value << (position & 7)
        line, position = position, line


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack_rows(terrain: cython.pointer[Terrain], lines: Lines) -> cython.void:
    stride: cython.Py_ssize_t = terrain.stride
    row: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for row in range(terrain.rows + 2):
        cells = terrain.obstacles + row * stride
        bits = cython.cast(cython.p_ushort, lines.obstacles + row * lines.pitch)
        for i in range(stride // 16):
            bits[i] = gather_16(cells + 16 * i)
        for i in range(stride & ~15, stride):
            bits[stride // 16] |= cells[i] << (i & 15)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def transpose(
    rows: Lines, row_count: cython.int, cols: Lines, col_count: cython.int
) -> cython.void:
    """In blocks of 64 by 64 bits."""
    block = cython.declare(uint64_t[64])
    down: cython.Py_ssize_t
    across: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for down in range(cols.pitch // 8):
        for across in range(rows.pitch // 8):
            for i in range(64):
                row: cython.Py_ssize_t = min(64 * down + i, row_count - 1)
                block[i] = load_word(rows.obstacles + row * rows.pitch + 8 * across)
            swap_corners(block, 32, 0x00000000FFFFFFFF)
            swap_corners(block, 16, 0x0000FFFF0000FFFF)
            swap_corners(block, 8, 0x00FF00FF00FF00FF)
            swap_corners(block, 4, 0x0F0F0F0F0F0F0F0F)
            swap_corners(block, 2, 0x3333333333333333)
            swap_corners(block, 1, 0x5555555555555555)
            for i in range(min(64, col_count - 64 * across)):
                memcpy(cols.obstacles + (64 * across + i) * cols.pitch + 8 * down, block + i, 8)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def swap_corners(block: cython.pointer[uint64_t], half: cython.int, low: uint64_t) -> cython.void:
    """In each square of side 2 * half, swap the two quarters that lie off the diagonal."""
    square: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for square in range(32 // half):
        upper = block + 2 * half * square
        for i in range(half):
            change: uint64_t = (upper[i] >> half ^ upper[i + half]) & low
            upper[i] ^= change << half
            upper[i + half] ^= change
