from mazeway.kernels.hierarchy.path cimport Place
from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef struct Leg:
    int arc
    bint backward  # from its target to its owner

cdef int draw_route(Searcher searcher, Place start, Place goal) except -1 nogil
cdef int begin_path(Searcher searcher, Place start) except -1 nogil
cdef int draw_line(Searcher searcher, Place to) except -1 nogil
