from libc.stdint cimport uint64_t

from mazeway.kernels.agents.instance cimport Instance
from mazeway.kernels.agents.swaps cimport Crowd

cdef struct Option:
    uint64_t rank  # the lowest is tried first
    int edge

# An agent in a chain of pushes, with the options that it has not tried yet.
cdef struct Turn:
    Option* options
    int left
    int agent
    int edge  # the one being tried
    int follower  # who is pulled after it, in a swap


cdef class Pibt:
    cdef list arrays
    cdef Instance instance
    cdef uint64_t chance
    cdef const int* now
    cdef int* then
    cdef const int* wishes  # the vertex that each agent would like next, or NULL
    cdef bint spares_goals  # whether to go round agents on their goals, where that is no longer
    cdef Crowd crowd
    cdef int* claims  # for each place, the number of the last step that claimed it
    cdef int step_number
    cdef Turn* turns
    cdef Option* options

    cdef int step(
        self, const int* now, const int* order, const int* forced, int forced_count, int* then
    ) noexcept nogil
