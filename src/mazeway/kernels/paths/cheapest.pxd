from libc.stdint cimport int64_t

from mazeway.kernels.model.board cimport Board
from mazeway.kernels.basics.buffer cimport Buffer
from mazeway.kernels.model.move_table cimport MAX_MOVES, Moves
from mazeway.kernels.basics.job cimport Arena
from mazeway.kernels.model.terrain cimport BY_MEAN, Terrain, link_cost

cpdef enum:
    PRICE_BITS = 61


cdef class Prices:
    cdef Board board
    cdef Terrain* terrain
    cdef Terrain rates  # the same, but every move has length 1
    cdef Moves unit_moves
    cdef Arena arena
    cdef Buffer heap_memory
    cdef int64_t lengths[MAX_MOVES]
    cdef int64_t unit
    cdef int64_t* to_goal  # for each cell: the price of its cheapest route, plus one; else 0
    cdef int* settled  # cells in order of price; the start is last, if it has a route
    cdef int settled_count


cdef inline int64_t price_of(Prices prices, int cell, int link, int other, bint backward) noexcept nogil:
    """`link_cost`, as a whole number. It stops at 2**PRICE_BITS, so that sums fit."""
    cdef int64_t length = prices.lengths[link] if link < prices.unit_moves.count else prices.unit
    cdef int64_t most = <int64_t>1 << PRICE_BITS
    cdef double cost = link_cost(&prices.rates, cell, link, other, backward)
    if prices.rates.pricing == BY_MEAN:  # then every price is in halves
        cost *= 2
    return <int64_t>cost * length if cost * length < 1.5 * most else most


cdef inline bint is_on_cheapest(Prices prices, int cell, int link, int other, bint backward) noexcept nogil:
    """Whether some cheapest route to a goal takes the link."""
    cdef int64_t before = prices.to_goal[other if backward else cell]
    cdef int64_t after = prices.to_goal[cell if backward else other]
    return after != 0 and before == after + price_of(prices, cell, link, other, backward)
