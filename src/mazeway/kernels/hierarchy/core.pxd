from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef enum:
    FEW_PAIRS = 128  # of access nodes: looking them all up is quicker than ruling some out

cdef int cross_core(Searcher searcher) except -1 nogil
