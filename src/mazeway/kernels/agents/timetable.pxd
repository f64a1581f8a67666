from mazeway.kernels.agents.instance cimport NOBODY, Instance
from mazeway.kernels.agents.path cimport Path

cdef enum:
    FOREVER = 0x3FFFFFFF

# A safe interval: a place is free from `begin` until just before `end`, which may be no time at
# all. Then `agent` comes from `origin`, and stays until the next interval begins.
cdef struct Interval:
    int best  # for the search under way; first, so that a visit's `best` points at its interval
    int begin
    int end
    int agent
    int origin

cdef struct Schedule:  # of one place
    Interval* intervals
    int count
    int capacity


cdef class Timetable:
    cdef list arrays
    cdef Instance instance
    cdef Schedule* schedules

    cdef int book(self, int agent, const Path* path) except -1 nogil
    cdef void cancel(self, const Path* path) noexcept nogil
    cdef bint admits(self, const Path* path) noexcept nogil


cdef inline Interval* interval_at(const Schedule* schedule, int time) noexcept nogil:
    """The first safe interval that ends after this time. It may not have begun yet."""
    cdef Interval* first = schedule.intervals
    cdef int count = schedule.count
    cdef int half
    while count > 1:
        half = count >> 1
        first += half if first[half - 1].end <= time else 0
        count -= half
    return first


cdef inline int occupant(const Schedule* schedule, int time) noexcept nogil:
    """The agent that is in this place at this time, or NOBODY."""
    cdef Interval* interval = interval_at(schedule, time)
    return (interval - 1).agent if interval.begin > time else NOBODY
