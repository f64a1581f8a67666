from mazeway.kernels.hierarchy.path cimport Place
from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef void cross_by_table(Searcher searcher) noexcept nogil
cdef int cross_by_search(Searcher searcher, Place goal, double rate) except -1 nogil
