from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.hierarchy.arcs cimport NO_ARC
from mazeway.kernels.hierarchy.layout cimport fetch_arcs
from mazeway.kernels.hierarchy.searcher cimport Searcher

cdef void search_upward(Searcher searcher, int side) noexcept nogil


cdef inline void add_pending(uint64_t* pending, uint8_t* has_pending, int node) noexcept nogil:
    pending[node >> 6] |= <uint64_t>1 << (node & 63)
    has_pending[node >> 6] = 1


cdef inline void add_source(Searcher searcher, int side, int node, double cost) noexcept nogil:
    searcher.ends[side].costs[node] = cost
    searcher.ends[side].via[node] = NO_ARC
    add_pending(searcher.pending, searcher.has_pending, node)
    fetch_arcs(searcher.hierarchy, node)
