from mazeway.kernels.hierarchy.path cimport Position
from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef struct Leg:
    int arc
    bint backward  # from its target to its owner

cdef double unpack_route(Searcher searcher, Position start, Position goal) except -1 nogil
cdef int begin_path(Searcher searcher, Position start) except -1 nogil
cdef int go_direct(Searcher searcher, Position to, bint reverse) except -1 nogil
