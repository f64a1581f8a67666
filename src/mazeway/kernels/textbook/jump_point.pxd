from libc.stdint cimport uint8_t

from mazeway.kernels.runs.compass cimport Compass
from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.runs.run cimport Run
from mazeway.kernels.model.terrain cimport Lines

cdef enum:
    SLACK = 24  # how far a sweep runs away from the goal before it waits for its turn

# Rows and columns here count the ring, as the bit lines do.
cdef struct Jumper:
    Heap frontier
    Compass compass
    Lines rows
    Lines cols
    const uint8_t* blocked
    int stride
    int goal_row  # of the first goal
    int goal_col
    int open_sides
    bint diagonals
    double diagonal
    size_t swept  # cells since the last check-in
    int origin  # the jump point being expanded

cdef int jump_point_search(Run run) except -1 nogil
