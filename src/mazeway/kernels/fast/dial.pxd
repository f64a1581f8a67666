from mazeway.kernels.runs.run cimport Run

cdef int dial_search(Run run) except -1 nogil
