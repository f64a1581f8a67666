from libc.stdint cimport uint64_t

from mazeway.kernels.agents.path cimport Path
from mazeway.kernels.agents.timetable cimport Timetable

cdef enum:
    SIZES = 5  # groups have up to 1, 2, 4, 8 or 16 agents
    LARGEST_GROUP = 16
    SPANS = 4  # they are planned again for the whole time, or its last half, quarter or eighth
    RECIPES = SIZES * SPANS


cdef class Group:
    cdef Timetable table
    cdef uint64_t chance
    cdef int agents[LARGEST_GROUP]
    cdef int size
    cdef int since  # up to this time their paths stay as they are
    cdef int recipe
    cdef double gains[RECIPES]
    cdef double works[RECIPES]

    cdef void choose(self, const Path* paths) noexcept nogil
    cdef void learn(self, int gain, long long work) noexcept nogil
