cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from mazeway.kernels.model.board cimport Board
from mazeway.kernels.basics.buffer cimport Buffer
from mazeway.kernels.basics.intrinsics cimport bits_of, double_of

cdef enum:
    BUCKETS = 256  # and one more, for what lies beyond them

# What a search knows about each node. A node is a cell plus `layer * terrain.size`.
cdef struct NodeStates:
    uint8_t* marks  # zero until the node is touched; see `run.pxd`
    uint64_t* costs  # read with `cost_at`
    int* parents
    int* touched  # a ring of the nodes to wipe afterwards
    size_t touched_mask
    size_t touched_count


cdef class Scratch:
    cdef NodeStates nodes
    cdef size_t capacity
    cdef size_t node_count  # in the search under way
    cdef bint costs_in_use
    cdef dict arrays
    cdef void* small_pages  # see `expect_scatter`
    cdef list home  # the spares that it will join
    cdef Buffer frontier[2]
    cdef Buffer buckets[BUCKETS + 1]
    cdef Buffer trail
    cdef Buffer jump_cache
    cdef size_t jump_cache_size
    cdef Buffer targets  # of the heuristic

    cdef void* allocate(self, str name, size_t count, int dtype) except *
    cdef int need_costs(self) except -1 nogil
    cdef int need_parents(self) except -1 nogil
    cdef void expect_scatter(self) noexcept nogil
    cdef void wipe(self) noexcept nogil
    cdef int give_back(self, bint was_large) except -1


cdef Scratch borrow_scratch(Board board, size_t node_count)


cdef inline void touch_if(NodeStates* nodes, int node, bint condition) noexcept nogil:
    nodes.touched[nodes.touched_count & nodes.touched_mask] = node
    nodes.touched_count += condition


cdef inline void touch(NodeStates* nodes, int node) noexcept nogil:
    touch_if(nodes, node, True)


cdef inline NodeStates borrow_nodes(NodeStates* nodes) noexcept nogil:
    """A copy that a hot loop can keep in registers. Until it is stored back, all counts as touched."""
    cdef NodeStates copy = nodes[0]
    nodes.touched_count = <size_t>-1
    return copy


# A cost is stored as the bits of infinity less its own, so zeroed memory reads as "unreached".
cdef inline uint64_t stored(double cost) noexcept nogil:
    return 0x7FF0000000000000ULL - bits_of(cost)


cdef inline double unstored(uint64_t bits) noexcept nogil:
    return double_of(0x7FF0000000000000ULL - bits)


cdef inline double cost_at(const NodeStates* nodes, int node) noexcept nogil:
    return unstored(nodes.costs[node])


cdef inline void set_cost(NodeStates* nodes, int node, double cost) noexcept nogil:
    nodes.costs[node] = stored(cost)


cdef inline bint lower_cost(uint64_t* slot, double cost) noexcept nogil:
    """Store a cost if it is lower than the last, without a branch."""
    cdef uint64_t old = slot[0]
    slot[0] = max(old, stored(cost))
    return old < stored(cost)
