from mazeway.kernels.hierarchy.layout cimport Hierarchy
from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef class Index:
    cdef const int[::1] regions  # for each cell
    cdef readonly Hierarchy hierarchy
    cdef list spare_searchers

    cdef Searcher borrow(self)


cdef inline bint are_apart(Index index, int start, int goal) noexcept nogil:
    return index.regions[start] != index.regions[goal]
