from libc.stdint cimport int8_t

from mazeway.kernels.hierarchy.arcs cimport Arc, list_number
from mazeway.kernels.hierarchy.path cimport Place
from mazeway.kernels.hierarchy.subgoals cimport Subgoals

cdef struct Span:
    int begin
    int end


cdef class Hierarchy:
    cdef readonly dict parts  # owns all that the pointers point into
    cdef Subgoals subgoals  # None when every open cell is a node
    cdef int nodes
    cdef int sides
    cdef int core  # the lowest rank in the core
    cdef double margin  # more than rounding can add to a route
    cdef const int* node_of  # for each cell; -1 for none
    cdef const Place* places
    cdef const int* offsets
    cdef const Arc* arcs
    cdef const int8_t* moves  # (rows, cols) pairs

    # For each pair of core nodes, the cost of the cheapest way and its last arc.
    cdef const double* table_costs
    cdef const int* table_arcs

    # Or, if those are NULL: for each core node, its distance from each of a few landmarks.
    cdef const double* from_landmarks
    cdef int landmarks

    cdef const void* address(self, str name) except *


cdef inline Span span(Hierarchy hierarchy, int node, int side) noexcept nogil:
    cdef const int* offsets = hierarchy.offsets + list_number(node, side, hierarchy.sides)
    return Span(offsets[0], offsets[1])


cdef inline const double* from_landmarks(Hierarchy hierarchy, int node) noexcept nogil:
    return hierarchy.from_landmarks + <size_t>(node - hierarchy.core) * hierarchy.landmarks
