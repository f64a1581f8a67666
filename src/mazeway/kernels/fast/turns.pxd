from mazeway.kernels.runs.run cimport Run

cdef enum:
    # A label's mark holds its heading, the heading before, and whether it was its cell's best.
    HEADING = 63  # a mask; as the heading before, it marks the start
    BEFORE_SHIFT = 6
    WAS_BEST = 1 << 12

cdef int turn_search(Run run) except -1 nogil
