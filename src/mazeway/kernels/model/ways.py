"""Boil walls, corner rules and thin walls down to which moves leave each cell."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.mazeway.kernels.model.move_table import HEX
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    Terrain,
    ahead,
    behind,
    cell_at,
    row_of,
    shifted,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def pave_rows(terrain: cython.pointer[Terrain], first: cython.int, end: cython.int) -> cython.int:
    """Fill in `ways`, which starts as zeros, for a range of rows."""
    moves = terrain.moves
    # Away from the edges and without thin walls, whole runs of cells can go at once.
    margin: cython.int = moves.reach - (0 if moves.wrap else 1)
    row: cython.int
    col: cython.int
    for row in range(first, end):
        in_bulk: cython.int = 0
        if terrain.exits == cython.NULL and margin <= row < terrain.rows - margin:
            in_bulk = max(terrain.cols - 2 * margin, 0)
        if in_bulk:
            pave_run(terrain, cell_at(terrain, row, margin), in_bulk)
        for col in range(terrain.cols - in_bulk):
            pave_cell(terrain, cell_at(terrain, row, col if col < margin else col + in_bulk))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pave_around(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    """Bring `ways` up to date after a cell was opened or blocked."""
    move: cython.int
    for move in range(terrain.moves.count):
        pave_cell(terrain, behind(terrain, cell, move))
    for move in range(9):  # the cell itself, and the diagonals that pass its corners
        pave_cell(terrain, shifted(terrain, cell, move // 3 - 1, move % 3 - 1))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pave_cell(terrain: cython.pointer[Terrain], cell: cython.int) -> cython.void:
    if cell == NOWHERE:
        return
    move: cython.int
    for move in range(terrain.moves.count):
        ways = terrain.ways + cython.cast(cython.size_t, move >> 3) * terrain.size + cell
        ways[0] = ways[0] & ~(1 << (move & 7)) | is_legal(terrain, cell, move) << (move & 7)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_legal(terrain: cython.pointer[Terrain], cell: cython.int, move: cython.int) -> cython.bint:
    if terrain.blocked[cell] or terrain.blocked[ahead(terrain, cell, move)]:
        return False
    rows: cython.int = terrain.moves.rows[move]
    cols: cython.int = terrain.moves.cols[0][move]
    if not is_diagonal(terrain, move):
        return has_exit(terrain, cell, rows, cols)
    # A diagonal stands for two straight moves, by one side cell or by the other.
    above: cython.int = shifted(terrain, cell, rows, 0)
    beside: cython.int = shifted(terrain, cell, 0, cols)
    by_above: cython.int = has_exit(terrain, cell, rows, 0) and has_exit(terrain, above, 0, cols)
    by_beside: cython.int = has_exit(terrain, cell, 0, cols) and has_exit(terrain, beside, rows, 0)
    open_sides: cython.int = (by_above > terrain.blocked[above]) + (
        by_beside > terrain.blocked[beside]
    )
    return by_above + by_beside > 0 and open_sides >= terrain.moves.open_sides


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_diagonal(terrain: cython.pointer[Terrain], move: cython.int) -> cython.bint:
    moves = terrain.moves
    return moves.metric != HEX and abs(moves.rows[move]) == 1 and abs(moves.cols[0][move]) == 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_exit(
    terrain: cython.pointer[Terrain], cell: cython.int, rows: cython.int, cols: cython.int
) -> cython.bint:
    side: cython.int = 1 if rows < 0 else 2 if rows > 0 else 4 if cols < 0 else 8
    return terrain.exits == cython.NULL or terrain.exits[cell] & side != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pave_run(terrain: cython.pointer[Terrain], first: cython.int, count: cython.int) -> cython.void:
    """`is_legal` for a run of cells in one row, written so that the compiler uses SIMD."""
    here = terrain.blocked + first
    move: cython.int
    i: cython.Py_ssize_t
    for move in range(terrain.moves.count):
        ways = terrain.ways + cython.cast(cython.size_t, move >> 3) * terrain.size + first
        there = here + terrain.step[row_of(terrain, first) & 1][move]
        bit: uint8_t = 1 << (move & 7)
        if is_diagonal(terrain, move):
            above = here + terrain.moves.rows[move] * terrain.stride
            beside = here + terrain.moves.cols[0][move]
            allowance: uint8_t = 2 - terrain.moves.open_sides
            for i in range(count):
                hindrance: uint8_t = 4 * (here[i] | there[i]) + above[i] + beside[i]
                ways[i] |= bit if hindrance <= allowance else 0
        else:
            for i in range(count):
                ways[i] |= bit & ((here[i] | there[i]) - 1)
