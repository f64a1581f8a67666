from mazeway.kernels.runs.run cimport Run

cdef int stack_search(Run run) except -1 nogil
cdef int mark_on_push_search(Run run) except -1 nogil
cdef int recursive_search(Run run) except -1 nogil
cdef int deepening_search(Run run) except -1 nogil
