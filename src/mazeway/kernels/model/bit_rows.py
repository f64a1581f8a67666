"""Pack a board's walls into bits, so that one load looks along dozens of cells."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.basics.intrinsics import gather_16, load_word
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.terrain import Lines, Terrain

cnp.import_array()


@cython.cfunc
@cython.exceptval(-1, check=False)
def pack_lines(board: Board, transposed: cython.bint) -> cython.int:
    """Fill in `terrain.lines[transposed]`, whose lines and positions include the ring.

    The rows must be packed before their transpose.
    """
    terrain = cython.address(board.terrain)
    if terrain.lines[transposed].bits:
        return 0
    count: cython.int = terrain.stride if transposed else terrain.rows + 2
    length: cython.int = terrain.rows + 2 if transposed else terrain.stride
    lines = Lines(cython.NULL, (length + 63) // 64 * 8)
    size: cnp.npy_intp = count * lines.pitch + 16  # a word may be loaded from just outside
    memory = cnp.PyArray_ZEROS(1, cython.address(size), cnp.NPY_UINT8, False)
    lines.bits = cython.cast(cython.p_uchar, cnp.PyArray_DATA(memory)) + 8
    if transposed:
        transpose(terrain.lines[0], length, lines, count)
    else:
        pack_rows(terrain, lines)
    board.line_arrays = (board.line_arrays, memory)
    terrain.lines[transposed] = lines
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack_rows(terrain: cython.pointer[Terrain], lines: Lines) -> cython.void:
    stride: cython.Py_ssize_t = terrain.stride
    row: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for row in range(terrain.rows + 2):
        cells = terrain.blocked + row * stride
        bits = cython.cast(cython.p_ushort, lines.bits + row * lines.pitch)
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
                block[i] = load_word(rows.bits + row * rows.pitch + 8 * across)
            swap_corners(block, 32, 0x00000000FFFFFFFF)
            swap_corners(block, 16, 0x0000FFFF0000FFFF)
            swap_corners(block, 8, 0x00FF00FF00FF00FF)
            swap_corners(block, 4, 0x0F0F0F0F0F0F0F0F)
            swap_corners(block, 2, 0x3333333333333333)
            swap_corners(block, 1, 0x5555555555555555)
            for i in range(min(64, col_count - 64 * across)):
                memcpy(cols.bits + (64 * across + i) * cols.pitch + 8 * down, block + i, 8)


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
