from libc.stdint cimport uint8_t
from libc.stdlib cimport abs

from mazeway.kernels.basics.intrinsics cimport fetch_early

cdef enum:
    LONG_RUN = 255  # A run of this length may go on from its last cell.


cdef class EntryTable:
    cdef tuple arrays
    cdef const uint8_t* runs  # for each cell and direction, the moves that can be made in a row
    cdef const int* tops  # for each cell and scan, where its list in `jump_points` begins
    cdef const int* jump_points  # lists of nodes, each read downwards as far as a NO_NODE
    cdef int scans  # the directions that come first in a route: 4 diagonals, or up and down
    cdef int stride
    cdef bint diagonals
    cdef double diagonal_length


cdef inline double direct_length(EntryTable table, int rows, int cols) noexcept nogil:
    """The length of a route over open ground."""
    cdef int both = min(abs(rows), abs(cols))
    return abs(rows) + abs(cols) - 2 * both + both * table.diagonal_length


cdef inline bint has_run(EntryTable table, int cell, int down, int right, int moves) noexcept nogil:
    cdef int direction = 3 * down + right + 4  # in reading order, with no place for the centre
    cdef const uint8_t* run = table.runs + <Py_ssize_t>cell * 8 + direction - (direction > 4)
    while moves > LONG_RUN and run[0] == LONG_RUN:
        moves -= LONG_RUN
        run += <Py_ssize_t>(down * table.stride + right) * LONG_RUN * 8
    return run[0] >= moves


cdef inline bint is_direct(EntryTable table, int cell, int rows, int cols) noexcept nogil:
    """Whether the way from a cell to the one at an offset is free, with diagonal moves first.

    Without diagonals, vertical moves come first. The second leg is read from its far end.
    """
    cdef int down = (rows > 0) - (rows < 0)
    cdef int right = (cols > 0) - (cols < 0)
    cdef int other = cell + rows * table.stride + cols
    cdef int excess = abs(rows) - abs(cols)
    if not table.diagonals:
        return has_run(table, cell, down, 0, abs(rows)) and has_run(table, other, 0, -right, abs(cols))
    return has_run(table, cell, down, right, min(abs(rows), abs(cols))) and has_run(
        table, other, -down * (excess > 0), -right * (excess < 0), abs(excess)
    )


cdef inline const int* list_of(EntryTable table, int cell, int scan) noexcept nogil:
    return table.jump_points + table.tops[<Py_ssize_t>cell * table.scans + scan]


cdef inline void fetch_cell(EntryTable table, int cell) noexcept nogil:
    fetch_early(table.runs + <Py_ssize_t>cell * 8)
    fetch_early(table.tops + <Py_ssize_t>cell * table.scans)
