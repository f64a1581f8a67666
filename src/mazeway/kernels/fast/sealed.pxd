from mazeway.kernels.runs.run cimport Run

cdef enum:
    LARGEST_POCKET = 1024

cdef int is_sealed_off(Run run) except -1 nogil
cdef int note_failure(Run run, int work_a_visit) except -1 nogil
