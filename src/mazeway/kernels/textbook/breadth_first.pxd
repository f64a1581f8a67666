from mazeway.kernels.runs.run cimport Run

cdef int breadth_first_search(Run run) except -1 nogil
