from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef void cross_by_table(Searcher searcher) noexcept nogil
cdef int cross_by_search(Searcher searcher) except -1 nogil
