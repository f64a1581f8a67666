# Fill in the cells of a jump, as (row, col) pairs after the last that was written.

from libc.stdlib cimport abs


cdef inline int leap_length(int rows, int cols, bint diagonals) noexcept nogil:
    return max(abs(rows), abs(cols)) if diagonals else abs(rows) + abs(cols)


cdef inline int* write_line(int* end, int down, int right, Py_ssize_t count) noexcept nogil:
    cdef int row = (end - 2)[0]
    cdef int col = (end - 2)[1]
    cdef Py_ssize_t i
    for i in range(count):
        row += down
        col += right
        end[2 * i] = row
        end[2 * i + 1] = col
    return end + 2 * count


cdef inline int* write_leap(int* end, int rows, int cols, bint diagonals) noexcept nogil:
    """Diagonally, then up or down, then sideways. Returns the new end."""
    cdef int down = (rows > 0) - (rows < 0)
    cdef int right = (cols > 0) - (cols < 0)
    cdef int both = min(abs(rows), abs(cols)) if diagonals else 0
    end = write_line(end, down, right, both)
    end = write_line(end, down, 0, abs(rows) - both)
    return write_line(end, 0, right, abs(cols) - both)
