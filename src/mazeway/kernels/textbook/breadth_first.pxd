from mazeway.kernels.runs.run cimport Run

cdef int breadth_first_search(Run run, const unsigned char* order, int max_depth, bint straight) except -1 nogil
