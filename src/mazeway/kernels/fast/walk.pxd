from mazeway.kernels.runs.run cimport Run

cdef int walk_as_stack(Run run) except -1 nogil
cdef int walk_as_recursion(Run run) except -1 nogil
