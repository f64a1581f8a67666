from libc.stdint cimport int8_t, uint16_t

from mazeway.kernels.basics.intrinsics cimport fetch_early
from mazeway.kernels.hierarchy.arcs cimport Arc, list_number
from mazeway.kernels.hierarchy.path cimport Position
from mazeway.kernels.hierarchy.entry_table cimport EntryTable

cdef struct ArcRange:
    int begin
    int end


cdef class Hierarchy:
    cdef readonly dict parts  # owns all that the pointers point into
    cdef EntryTable entry_table  # None when every open cell is a node
    cdef int nodes
    cdef int sides
    cdef int core  # the lowest rank in the core
    cdef bint looks_straight_first  # see `query_subgoals`
    cdef double margin  # more than rounding can add to a route
    cdef const int* node_of  # for each cell, where there is no entry table
    cdef const Position* positions
    cdef const int* offsets
    cdef const Arc* arcs
    cdef const int8_t* moves  # (rows, cols) pairs

    # For each pair of core nodes, the cost of the cheapest route, and the place of its last arc
    # in the second node's IN list.
    cdef const double* table_costs
    cdef const uint16_t* table_arcs

    # Or, if those are NULL: for each core node, its distance from each of a few landmarks.
    cdef const double* from_landmarks
    cdef int landmarks

    cdef const void* address(self, str name) except *


cdef inline ArcRange arc_range(Hierarchy hierarchy, int node, int side) noexcept nogil:
    cdef const int* offsets = hierarchy.offsets + list_number(node, side, hierarchy.sides)
    return ArcRange(offsets[0], offsets[1])


cdef inline void fetch_arcs(Hierarchy hierarchy, int node) noexcept nogil:
    """Start to load the arcs of a node that will soon be visited. A core node's are not read."""
    cdef const char* first = <const char*>(
        hierarchy.arcs + hierarchy.offsets[min(node, hierarchy.core) * hierarchy.sides]
    )
    fetch_early(first)
    fetch_early(first + 64)
    fetch_early(first + 128)


cdef inline const double* from_landmarks(Hierarchy hierarchy, int node) noexcept nogil:
    return hierarchy.from_landmarks + <size_t>(node - hierarchy.core) * hierarchy.landmarks
