from mazeway.kernels.runs.run cimport Run

cdef enum:
    LARGEST_POCKET = 1024

cdef bint goal_is_shut_in(Run run, int patience) noexcept nogil
