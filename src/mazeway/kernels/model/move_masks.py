"""Boil walls, corner rules, thin walls and a user's rule down to which moves leave each cell."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.model.move_table import Point
from cython.cimports.mazeway.kernels.model.terrain import (
    Terrain,
    behind,
    beside,
    has_move,
    line_start,
    offset_of,
    point_of,
    step_by,
    steps_from,
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_legal(terrain: cython.pointer[Terrain], cell: cython.int, move: cython.int) -> cython.bint:
    blocked = terrain.blocked
    if blocked[cell] or blocked[beside(terrain, cell, offset_of(terrain, cell, move, False), 1)]:
        return False
    if terrain.allowed and not has_move(terrain, terrain.allowed, cell, move):
        return False
    sides = terrain.moves.sides[move]
    count: cython.int = terrain.moves.side_count[move]
    if not count:
        return has_exit(terrain, cell, terrain.moves.offset[0][move])
    # A diagonal stands for straight moves through a side cell, so it needs their exits.
    passable: cython.int = 0
    shut: cython.int = 0
    i: cython.int
    for i in range(count):
        side: cython.int = beside(terrain, cell, sides[i], 1)
        has_exits: cython.int = has_exit(terrain, cell, sides[i])
        has_exits &= has_exit(terrain, side, sides[i ^ 1])
        passable += has_exits
        shut += has_exits <= blocked[side]
    return passable > 0 and shut <= most_shut_sides(terrain)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def most_shut_sides(terrain: cython.pointer[Terrain]) -> uint8_t:
    return 2 - terrain.moves.open_sides if terrain.moves.open_sides else 6


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_exit(terrain: cython.pointer[Terrain], cell: cython.int, way: Point) -> cython.bint:
    if terrain.exits == cython.NULL:
        return True
    side: cython.int = 1 if way.row < 0 else 2 if way.row > 0 else 4 if way.col < 0 else 8
    return terrain.exits[cell] & side != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def mask_move(terrain: cython.pointer[Terrain], cell: cython.int, move: cython.int) -> cython.void:
    byte = terrain.move_masks + cython.cast(cython.size_t, cell) * terrain.mask_bytes + (move >> 3)
    byte[0] = byte[0] & ~(1 << (move & 7)) | is_legal(terrain, cell, move) << (move & 7)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def repair_masks(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    """After a cell has changed: look again at each move that leaves, enters or passes it."""
    move: cython.int
    i: cython.int
    for move in range(terrain.moves.count):
        mask_move(terrain, cell, move)
        mask_move(terrain, behind(terrain, cell, move), move)
        for i in range(terrain.moves.side_count[move]):
            mask_move(terrain, beside(terrain, cell, terrain.moves.sides[move][i], -1), move)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mask_lines(terrain: cython.pointer[Terrain], first: cython.int, end: cython.int) -> cython.void:
    """Fill in `move_masks` for a range of rows. Away from the edges, many cells go at once."""
    margin: cython.int = terrain.moves.reach - (0 if terrain.moves.wrap else 1)
    if terrain.regular and not margin and not terrain.exits:  # a run may then cross the ring
        last: cython.int = line_start(terrain, end - 1) + terrain.cols
        cell: cython.int
        for cell in range(line_start(terrain, first), last, 1024):
            mask_run(terrain, cell, min(last - cell, 1024))
        return
    line: cython.int
    col: cython.int
    move: cython.int
    for line in range(first, end):
        start: cython.int = line_start(terrain, line)
        at: Point = point_of(terrain, start)
        is_inner: cython.bint = margin <= at.row < terrain.rows - margin and (
            terrain.dimensions == 2 or margin <= at.level < terrain.levels - margin
        )
        col = 0
        while col < terrain.cols:
            count: cython.int = min(terrain.cols - margin - col, 1024)
            if is_inner and col >= margin and count > 0 and not terrain.exits:
                mask_run(terrain, start + col, count)
                col += count
            else:
                for move in range(terrain.moves.count):
                    mask_move(terrain, start + col, move)
                col += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mask_run(terrain: cython.pointer[Terrain], first: cython.int, count: cython.int) -> cython.void:
    """`is_legal` for a run of cells in one row, written so that the compiler uses SIMD."""
    moves = terrain.moves
    here = terrain.blocked + first
    allowance: uint8_t = most_shut_sides(terrain)
    width: cython.Py_ssize_t = terrain.mask_bytes
    planes = cython.declare(uint8_t[15360])  # 1024 cells for each byte of a mask
    byte: cython.int
    move: cython.int
    pair: cython.int
    i: cython.Py_ssize_t
    for byte in range(width):
        bits: cython.p_uchar = planes + 1024 * byte
        memset(bits, (1 << min(moves.count - 8 * byte, 8)) - 1, count)
        for move in range(8 * byte, min(8 * byte + 8, moves.count)):
            there = here + steps_from(terrain, first)[move]
            others: uint8_t = ~(1 << (move & 7))
            for i in range(count):
                bits[i] &= others | (here[i] | there[i]) - 1
            for pair in range(0, moves.side_count[move] if moves.open_sides else 0, 2):
                one = here + step_by(terrain, moves.sides[move][pair])
                other = here + step_by(terrain, moves.sides[move][pair + 1])
                for i in range(count):
                    shut: uint8_t = one[i] + other[i]
                    bits[i] &= others if shut > allowance else 255
        place: cython.Py_ssize_t = first * width + byte
        for i in range(count if terrain.allowed else 0):
            bits[i] &= terrain.allowed[place + i * width]
    masks = terrain.move_masks + first * width
    if width == 1:
        memcpy(masks, planes, count)
    elif width == 4:  # a constant, for SIMD
        for i in range(count):
            for byte in range(4):
                masks[4 * i + byte] = planes[1024 * byte + i]
    else:
        for byte in range(width):
            for i in range(count):
                masks[width * i + byte] = planes[1024 * byte + i]
