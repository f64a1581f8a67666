from mazeway.kernels.runs.run cimport Run

cdef enum Method:
    JUMPS, QUEUE, TWO_STACKS, WAVEFRONT, BUCKET_RING, HEAP

cdef int fastest_search(Run run, double max_cost) except -1 nogil
