from libc.stdint cimport uint8_t

from mazeway.kernels.hierarchy.arcs cimport ArcList
from mazeway.kernels.hierarchy.path cimport Place

cdef class Subgoals:
    cdef object table
    cdef const uint8_t* runs
    cdef int stride
    cdef bint diagonals
    cdef double diagonal_cost
    cdef int steps[8]

    cdef inline int run(self, int cell, int direction) noexcept nogil
    cdef int sweep(self, int cell, ArcList* found) except -1 nogil
    cdef int sweep_wedge(self, int cell, int spine, int rib, ArcList* found) except -1 nogil
    cdef bint has_beeline(self, int cell, Place start, Place goal) noexcept nogil
