from libc.stdint cimport uint8_t

from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.fast.jump_cache cimport Expansion
from mazeway.kernels.model.move_table cimport Point
from mazeway.kernels.model.terrain cimport MOST_CHANGES, Lines
from mazeway.kernels.runs.heuristic cimport MOST_TARGETS, Heuristic
from mazeway.kernels.runs.run cimport Run

cdef enum:
    SWEEP = 40  # how far a sweep runs before it waits for its turn
    SLACK = 24  # in the textbook's search, the same, but counted once it no longer nears the goal

# Rows and columns here count the ring, as the jump tables do.
cdef struct Jumper:
    Heap frontier
    Heuristic heuristic
    Lines lines[2]
    const uint8_t* obstacles
    int stride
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
    bint follows_goal  # a sweep runs on for as long as it nears the goal, as the textbook's does
    bint caches
    int change_count
    Point changes[MOST_CHANGES]  # the cells that differ from what the cache knows
    Expansion expansion  # the one under way
    double base  # what to add to its costs

cdef int jump_point_search(Run run) except -1 nogil
cdef int textbook_jump_search(Run run) except -1 nogil
