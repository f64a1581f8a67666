from libc.stdint cimport uint64_t

from mazeway.kernels.agents.frontier cimport Frontier
from mazeway.kernels.agents.path cimport Path
from mazeway.kernels.agents.timetable cimport Timetable


cdef class Sipp:
    cdef Timetable table
    cdef Frontier frontier
    cdef uint64_t chance
    cdef long long work  # states reached, in all searches so far

    cdef int search(
        self, int agent, const Path* old, int since, int max_cost, Path* path
    ) except -1 nogil
