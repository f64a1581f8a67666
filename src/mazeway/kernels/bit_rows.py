"""Pack a board's walls into bits, so that one load looks along dozens of cells."""

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.mazeway.kernels.board import Board
from cython.cimports.mazeway.kernels.intrinsics import load_word
from cython.cimports.mazeway.kernels.terrain import Lines, Terrain

cnp.import_array()


@cython.cfunc
@cython.exceptval(-1, check=False)
def pack_lines(board: Board, transposed: cython.bint) -> cython.int:
    """Fill in `terrain.lines[transposed]`, whose lines and positions include the ring."""
    terrain = cython.address(board.terrain)
    if terrain.lines[transposed].bits:
        return 0
    count: cython.int = terrain.stride if transposed else terrain.rows + 2
    length: cython.int = terrain.rows + 2 if transposed else terrain.stride
    lines = Lines(cython.NULL, (length + 7) // 8)
    size: cnp.npy_intp = count * lines.pitch + 16  # a word may be loaded from just outside
    memory = cnp.PyArray_ZEROS(1, cython.address(size), cnp.NPY_UINT8, False)
    lines.bits = cython.cast(cython.p_uchar, cnp.PyArray_DATA(memory)) + 8
    if transposed:
        pack_columns(terrain, lines)
    else:
        pack_rows(terrain, lines)
    board.line_arrays = (board.line_arrays, memory)
    terrain.lines[transposed] = lines
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack_rows(terrain: cython.pointer[Terrain], lines: Lines) -> cython.void:
    gather: uint64_t = 0x0102040810204080  # multiplying lines up eight low bits in the top byte
    words: cython.Py_ssize_t = terrain.stride // 8
    row: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for row in range(terrain.rows + 2):
        cells = terrain.blocked + row * terrain.stride
        bits = lines.bits + row * lines.pitch
        for i in range(words):
            bits[i] = load_word(cells + 8 * i) * gather >> 56
        for i in range(8 * words, terrain.stride):
            bits[words] |= cells[i] << (i & 7)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pack_columns(terrain: cython.pointer[Terrain], lines: Lines) -> cython.void:
    stride: cython.Py_ssize_t = terrain.stride
    band: cython.Py_ssize_t
    word: cython.Py_ssize_t
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    for band in range(lines.pitch):  # eight rows, which give each column one byte
        cells = terrain.blocked + 8 * band * stride
        height: cython.Py_ssize_t = min(8, terrain.rows + 2 - 8 * band)
        words: cython.Py_ssize_t = stride // 8 if height == 8 else 0
        for word in range(words):
            columns: uint64_t = 0
            for row in range(8):
                columns |= load_word(cells + row * stride + 8 * word) << row
            for col in range(8):
                lines.bits[(8 * word + col) * lines.pitch + band] = columns >> 8 * col
        for col in range(8 * words, stride):
            column: uint8_t = 0
            for row in range(height):
                column |= cells[row * stride + col] << row
            lines.bits[col * lines.pitch + band] = column
