from mazeway.kernels.runs.run cimport Run

cdef enum:  # marks
    TOUCHED = 1  # but on no side yet
    FROM_START = 2
    FROM_GOAL = 4

cdef struct Meeting:  # two neighbours on different sides
    double cost  # of both; a route through them also pays to enter the goal
    int start_side
    int goal_side

cdef int dial_field(Run run) except -1 nogil
cdef int dial_route(Run run) except -1 nogil
