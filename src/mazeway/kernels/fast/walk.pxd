from mazeway.kernels.runs.run cimport Run

cdef bint suits_walk(Run run) noexcept
cdef int walk(Run run, bytes order) except -1
