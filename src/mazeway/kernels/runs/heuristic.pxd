# Estimates of the cost still to pay. The grid's own never overstate, and fall by at most a move's cost.

from libc.math cimport sqrt
from libc.stdlib cimport abs

from mazeway.kernels.model.move_table cimport Point
from mazeway.kernels.model.terrain cimport Terrain, point_of
from mazeway.kernels.runs.run cimport Run

cdef enum:
    MOST_TARGETS = 32  # past this, estimating costs more than it saves

cdef enum Formula:  # after the grid's own, in the order of `algorithms.HEURISTICS`
    OWN, SUM, STRAIGHT_LINE, DIAGONALS, LARGEST, ZERO, HEX_STEPS, FACE_DIAGONALS, LOOKUP

cdef struct Target:  # a goal, or the entrance to a portal
    Point at
    double onward  # the least that remains to pay from here

cdef struct Heuristic:
    const Terrain* terrain
    Formula formula
    bint is_simple  # one target, no wrap, and in 3D cubic cells
    double scale  # the least that one unit of length costs
    double spans[8]  # the length of one move along a set of axes: level 4, row 2, column 1
    Point period  # of each axis that wraps
    double ceiling  # no estimate is higher
    const double* estimates  # for LOOKUP
    int count
    Target* targets  # in order of `onward`

cdef int aim_heuristic(Heuristic* heuristic, Run run, bint is_tight) except -1 nogil


cdef inline double flat_distance(const Heuristic* heuristic, int rows, int cols) noexcept nogil:
    cdef double length = heuristic.spans[1 + (rows > cols)]
    return length * max(rows, cols) + (heuristic.spans[3] - length) * min(rows, cols)


cdef inline double distance(const Heuristic* heuristic, Point a, Point b) noexcept nogil:
    """The length of the shortest way if there were no walls."""
    cdef const double* spans = &heuristic.spans[0]
    cdef int levels = abs(a.level - b.level)
    cdef int rows = abs(a.row - b.row)
    cdef int cols = abs(a.col - b.col)
    cdef int half_cols, most, least, middle
    cdef double length
    levels = min(levels, heuristic.period.level - levels)
    rows = min(rows, heuristic.period.row - rows)
    cols = min(cols, heuristic.period.col - cols)
    if heuristic.formula == STRAIGHT_LINE:
        return sqrt((spans[4] * levels) ** 2 + (spans[2] * rows) ** 2 + (spans[1] * cols) ** 2)
    if heuristic.formula == HEX_STEPS:  # each row crossed is half a column for free
        half_cols = abs(2 * (a.col - b.col) + (a.row & 1) - (b.row & 1))
        half_cols = min(half_cols, 2 * <long long>heuristic.period.col - half_cols)
        return spans[1] * (rows + max(half_cols - rows, 0) // 2)
    if heuristic.terrain.dimensions == 2:
        return flat_distance(heuristic, rows, cols)
    # Move along all three axes while that helps, then along two, then along one.
    most = max(levels, rows, cols)
    least = min(levels, rows, cols)
    middle = levels + rows + cols - most - least
    length = spans[7] * least + spans[4 * (levels > least) + 2 * (rows > least) + (cols > least)] * (middle - least)
    length += spans[4 * (levels > middle) + 2 * (rows > middle) + (cols > middle)] * (most - middle)
    if heuristic.formula == FACE_DIAGONALS:  # a move covers two axes at most
        return max(length + (2 * spans[3] - spans[1] - spans[7]) * least, spans[3] * (most + middle + least) / 2)
    return length


cdef inline double estimate_at(const Heuristic* heuristic, Point at) noexcept nogil:
    cdef const Terrain* terrain = heuristic.terrain
    cdef const Target* target = heuristic.targets
    cdef int levels, rows, cols, most, fewest, i
    if heuristic.is_simple:  # the usual case, kept short
        rows = abs(at.row - target.at.row)
        cols = abs(at.col - target.at.col)
        if terrain.dimensions == 2:
            return heuristic.scale * flat_distance(heuristic, rows, cols)
        levels = abs(at.level - target.at.level)
        most, fewest = max(levels, rows, cols), min(levels, rows, cols)
        return heuristic.scale * (
            most
            + (heuristic.spans[3] - 1) * (levels + rows + cols - most - fewest)
            + (heuristic.spans[7] - heuristic.spans[3]) * fewest
        )
    if heuristic.formula == LOOKUP:
        return heuristic.estimates[(at.level * terrain.rows + at.row) * terrain.cols + at.col]
    cdef double least = heuristic.ceiling
    for i in range(heuristic.count):
        if target[i].onward >= least:
            break
        least = min(least, heuristic.scale * distance(heuristic, at, target[i].at) + target[i].onward)
    return least


cdef inline double estimate(const Heuristic* heuristic, int cell) noexcept nogil:
    return 0 if heuristic.formula == ZERO else estimate_at(heuristic, point_of(heuristic.terrain, cell))


cdef inline double finest_difference(const Terrain* terrain) noexcept nogil:
    """The scale on which costs differ. Sums that agree to nine digits of it count as a tie."""
    cdef double spread = terrain.highest_cost - terrain.lowest_cost
    cdef double scale = min(terrain.lowest_cost, 1024 * spread) if spread else terrain.lowest_cost
    return min(scale * terrain.moves.shortest, 4096)
