from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.basics.buffer cimport Buffer
from mazeway.kernels.hierarchy.arcs cimport ArcList
from mazeway.kernels.hierarchy.layout cimport Hierarchy
from mazeway.kernels.hierarchy.path cimport Path

cdef struct Gate:  # a core node that one end has climbed to
    double cost
    int node

# What one end of a query knows. The start climbs along OUT arcs, and the goal along IN arcs.
cdef struct End:
    double* costs  # inf until a node is reached
    int* via  # the arc that reached each node; NO_ARC for those in sight of the end itself
    int* reached
    int reached_count
    Gate* gates
    int gate_count
    int summit  # where this end's part of the cheapest route so far stops


cdef class Searcher:
    cdef Hierarchy hierarchy
    cdef list arrays
    cdef End ends[2]
    cdef double best
    cdef ArcList in_sight
    cdef uint64_t* pending  # a bit for each node that is reached but not visited
    cdef uint8_t* busy  # 1 for each word of `pending` that may have a bit set
    cdef double* between  # from the pivot to each gate, in `core.take_turn`
    cdef double* to_goal  # from each landmark
    cdef Buffer frontier

    cdef Buffer legs  # a stack of the arcs that are still to draw
    cdef size_t leg_count
    cdef Path path

    cdef void* keep(self, array) except *
    cdef void forget(self) noexcept nogil
