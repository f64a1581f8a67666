# A growing list of (row, col) cells.

from libc.string cimport memcpy

from mazeway.kernels.basics.buffer cimport Buffer, reserve

cdef enum:
    BLOCK = 16  # cells that `add_line` writes at a time

cdef struct Position:
    int row
    int col

cdef struct Path:
    Buffer buffer
    size_t length


cdef inline Position* cells_of(const Path* path) noexcept nogil:
    return <Position*>path.buffer.data


cdef inline Position* extend(Path* path, size_t count) except NULL nogil:
    """Room for so many more cells at the end."""
    reserve(&path.buffer, (path.length + count + BLOCK) * sizeof(Position))
    path.length += count
    return cells_of(path) + path.length - count


cdef inline int add_line(Path* path, Position move, int count) except -1 nogil:
    """Repeat a move. Whole blocks overshoot the end, which spares most lines a second round."""
    cdef Position* cells = extend(path, count)
    cdef Position* end = cells + count
    cdef Position here = (cells - 1)[0]
    cdef int i
    while True:
        for i in range(BLOCK):
            here.row += move.row
            here.col += move.col
            cells[i] = here
        cells += BLOCK
        if cells >= end:
            return 0


cdef inline void copy_cells(const Path* path, void* to) noexcept nogil:
    if path.length:
        memcpy(to, cells_of(path), path.length * sizeof(Position))
