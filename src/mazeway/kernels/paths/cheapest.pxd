from libc.stdint cimport int64_t

from mazeway.kernels.model.board cimport Board
from mazeway.kernels.basics.buffer cimport Buffer
from mazeway.kernels.model.move_table cimport MAX_MOVES
from mazeway.kernels.paths.job cimport Arena
from mazeway.kernels.model.terrain cimport Terrain, portal_of

cpdef enum:
    PRICE_BITS = 61


cdef class Prices:
    cdef Board board
    cdef Terrain* terrain
    cdef Arena arena
    cdef Buffer heap_memory
    cdef int64_t lengths[MAX_MOVES]
    cdef int64_t unit
    cdef int64_t* to_goal  # for each cell: the price of its cheapest route, plus one; else 0
    cdef int* settled  # cells in order of price; the start is last, if it has a route
    cdef int settled_count


cdef inline int64_t price_of(Prices prices, int cell, int link, int other, bint backward) noexcept nogil:
    """`link_cost`, as a whole number. It stops at 2**PRICE_BITS, so that sums fit."""
    cdef const Terrain* terrain = prices.terrain
    cdef int64_t length = prices.unit
    cdef int64_t most = <int64_t>1 << PRICE_BITS
    cdef double cost = 1
    if link >= terrain.moves.count:
        cost = terrain.portals[backward].cost[portal_of(terrain, cell, link, backward)]
    else:
        length = prices.lengths[link]
        if terrain.costs != NULL:
            cost = terrain.costs[cell if backward else other]
    return <int64_t>cost * length if cost * length < 1.5 * most else most


cdef inline bint is_on_cheapest(Prices prices, int cell, int link, int other, bint backward) noexcept nogil:
    """Whether some cheapest route to a goal takes the link."""
    cdef int64_t before = prices.to_goal[other if backward else cell]
    cdef int64_t after = prices.to_goal[cell if backward else other]
    return after != 0 and before == after + price_of(prices, cell, link, other, backward)
