from mazeway.kernels.runs.run cimport Run

# What a loop may need of the question, beside the grid's `survey.Trait`s.
cdef enum Circumstance:
    UNTRACED = 1 << 20
    ONE_GOAL = 1 << 21
    SOME_GOALS = 1 << 22
    FAR = 1 << 23  # the first goal is not at hand
    NO_DEPTH_LIMIT = 1 << 25
    NO_TURNS = 1 << 26
    FORWARD = 1 << 27
    FREE_SOURCES = 1 << 28  # all start at cost 0
    WHOLE_FIELD = 1 << 29  # the answer is an array of every cell's cost
    TWO_WAY = 1 << 30  # every move, portals aside, has a way back

ctypedef int (*Loop)(Run run) except -1 nogil

cdef struct Row:
    int job
    unsigned needs
    Loop loop

cdef int run_job(Run run, int job) except -1 nogil
cdef int find_cheapest(Run run) except -1 nogil
