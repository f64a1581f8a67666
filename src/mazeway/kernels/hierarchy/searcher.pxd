from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.basics.buffer cimport Buffer
from mazeway.kernels.hierarchy.layout cimport Hierarchy
from mazeway.kernels.hierarchy.path cimport Path, Position

cdef enum:
    WORK_A_VISIT = 40  # Visiting a node takes about as long as reading so many arcs.

cdef struct AccessNode:  # a core node that the upward search from one end has reached
    double cost
    int node

# What one end of a query knows. The start searches along OUT arcs, and the goal along IN arcs.
cdef struct End:
    double* costs  # inf until a node is reached
    int* via  # the arc that reached each node; NO_ARC where the end joined the graph
    int* reached
    int reached_count
    AccessNode* access
    int access_count
    Position toward  # the other end
    int apex  # where this end's part of the cheapest route so far stops


cdef class Searcher:
    cdef Hierarchy hierarchy
    cdef list arrays
    cdef End ends[2]
    cdef double best
    cdef double limit  # routes that must be longer are not followed
    cdef readonly long long work  # of all queries so far, in arcs read
    cdef uint64_t* pending  # a bit for each node that is reached but not visited
    cdef uint8_t* has_pending  # 1 for each word of `pending` that may have a bit set
    cdef double* from_pivot  # to each access node, in `core.try_pivot`
    cdef double* to_goal  # from each landmark
    cdef Buffer frontier

    cdef Buffer legs  # a stack of the arcs that are still to unpack
    cdef size_t leg_count
    cdef Path path

    cdef void* keep(self, array) except *
    cdef void reset(self) noexcept nogil
