from mazeway.kernels.runs.run cimport Run

cdef int branchless_bfs(Run run) except -1 nogil
cdef int cheapest_by_bfs(Run run) except -1 nogil
