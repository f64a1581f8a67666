from libc.stdint cimport uint64_t

from mazeway.kernels.agents.frontier cimport Frontier
from mazeway.kernels.agents.instance cimport Instance

cdef enum:
    RING = 32  # forecasts are indexed by the time modulo this, so a window must be shorter

    # Prices. If a collision cost as much as two moves, agents would step aside for ever.
    MOVE = 4  # also a wait, except on the goal
    COLLISION = 7
    COLLISION_ON_GOAL = 12  # with an agent that is on its own goal
    LEAVING_GOAL = 8
    DEAREST = 16  # for all the collisions of one move together

# One vertex at one time.
cdef struct Slot:
    int load  # the price of colliding with those who expect to be here
    int origin  # where the last of them comes from
    int best  # for the search under way

cdef struct Forecast:
    int vertices[RING]
    int closest  # the agent's least distance to its goal since it was last there
    int stalled  # the steps since it came that close


cdef class Guide:
    cdef list arrays
    cdef Instance instance
    cdef uint64_t chance
    cdef Frontier frontier
    cdef Slot* slots
    cdef Forecast* forecasts
    cdef int* wishes
    cdef int time
    cdef int window

    cdef int advise(self, const int* now, const int* order) except -1 nogil
