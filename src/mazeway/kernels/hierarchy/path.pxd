# A growing list of (row, col) cells.

from libc.string cimport memcpy

from mazeway.kernels.basics.buffer cimport Buffer, reserve

cdef struct Place:
    int row
    int col

cdef struct Path:
    Buffer buffer
    size_t length


cdef inline Place* cells_of(const Path* path) noexcept nogil:
    return <Place*>path.buffer.data


cdef inline Place* extend(Path* path, size_t count) except NULL nogil:
    """Room for so many more cells at the end."""
    reserve(&path.buffer, (path.length + count + 1) * sizeof(Place))
    path.length += count
    return cells_of(path) + path.length - count


cdef inline void copy_cells(const Path* path, void* to) noexcept nogil:
    if path.length:
        memcpy(to, cells_of(path), path.length * sizeof(Place))
