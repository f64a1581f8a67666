from mazeway.kernels.runs.run cimport Run

cdef int bfs_field(Run run) except -1 nogil
