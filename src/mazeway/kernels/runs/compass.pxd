# Estimates of the cost still to pay. They never overestimate, and fall by at most a move's cost.

from libc.math cimport INFINITY, sqrt
from libc.stdlib cimport abs

from mazeway.kernels.model.move_table cimport HEX, MANHATTAN, OCTILE
from mazeway.kernels.model.terrain cimport Terrain

cdef enum:
    MAX_BEACONS = 32  # past this, estimating costs more than it saves

cdef struct Beacon:  # a goal, or the entrance to a portal
    int row
    int col
    double onward  # the least that remains to pay from here

cdef struct Compass:
    const Terrain* terrain
    double scale  # the least that one unit of distance costs
    double slant  # for one goal on a 4-way or 8-way grid: what a diagonal adds to 1; else -1
    int count  # with no beacons every estimate is 0
    Beacon beacons[MAX_BEACONS]


cdef inline double distance(const Terrain* terrain, int row, int col, const Beacon* to) noexcept nogil:
    """The length of the shortest way if there were no walls."""
    cdef int rows = abs(row - to.row)
    cdef int cols = abs(col - to.col)
    cdef int half_cols
    if terrain.moves.wrap:
        rows = min(rows, terrain.rows - rows)
        cols = min(cols, terrain.cols - cols)
    if terrain.moves.metric == MANHATTAN:
        return rows + cols
    if terrain.moves.metric == OCTILE:
        return max(rows, cols) + (terrain.moves.diagonal - 1) * min(rows, cols)
    if terrain.moves.metric == HEX:  # each row crossed is half a column for free
        half_cols = abs(2 * (col - to.col) + (row & 1) - (to.row & 1))
        if terrain.moves.wrap:
            half_cols = min(half_cols, 2 * terrain.cols - half_cols)
        return rows + max(half_cols - rows, 0) // 2
    return terrain.moves.directness * sqrt(<double>rows * rows + <double>cols * cols)


cdef inline double estimate(const Compass* compass, int row, int col) noexcept nogil:
    cdef const Beacon* beacon = &compass.beacons[0]
    cdef int rows, cols, i
    if compass.slant >= 0:  # the usual case, kept short
        rows = abs(row - beacon.row)
        cols = abs(col - beacon.col)
        return compass.scale * (max(rows, cols) + compass.slant * min(rows, cols))
    cdef double least = INFINITY if compass.count else 0
    for i in range(compass.count):
        beacon = &compass.beacons[i]
        least = min(least, compass.scale * distance(compass.terrain, row, col, beacon) + beacon.onward)
    return least


cdef void point(Compass* compass, const Terrain* terrain, const int* goals, int count, bint backward) noexcept nogil
