from libc.stdint cimport uint8_t

from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.model.move_table cimport Point
from mazeway.kernels.model.terrain cimport Lines
from mazeway.kernels.runs.heuristic cimport MOST_TARGETS, Heuristic
from mazeway.kernels.runs.run cimport Run

cdef enum:
    SLACK = 24  # how far a sweep runs away from the goal before it waits for its turn

# Rows and columns here count the ring, as the jump tables do.
cdef struct Jumper:
    Heap frontier
    Heuristic heuristic
    Lines lines[2]
    const uint8_t* obstacles
    int stride
    uint8_t* quiet_steps
    int goal_count  # 0 if there are too many to list
    Point goals[MOST_TARGETS]
    uint8_t goal_lines[256]  # by row or column modulo 256: 1 if a goal may be in that row, 2 column
    int open_sides
    bint diagonals
    bint is_simple  # no stops, no cut corners and no trace
    double straight  # the costs of moves on plain ground
    double diagonal
    double scale  # what one unit of those really costs
    double tolerance
    size_t swept  # cells since the last check-in
    int origin  # the jump point being expanded

cdef int jump_point_search(Run run) except -1 nogil
