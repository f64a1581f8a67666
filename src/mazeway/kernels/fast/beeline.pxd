from mazeway.kernels.runs.run cimport Run

cdef int make_beeline(Run run) except -1 nogil
