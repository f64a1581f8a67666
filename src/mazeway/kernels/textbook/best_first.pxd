from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.runs.heuristic cimport Heuristic
from mazeway.kernels.runs.run cimport Run

# One search in one direction. A node's priority is `cost_weight` * g + `estimate_weight` * h.
cdef struct Search:
    Heap frontier
    Heuristic heuristic
    double cost_weight
    double estimate_weight
    double rounding
    bint backward
    bint reopens  # a visited node may join the frontier again
    int twin  # in `bidirectional`, what to add to a node to get the other side's; else 0
    int meeting  # a cell on the cheapest whole route that this side has seen
    double meeting_cost

cdef int dijkstra_search(Run run) except -1 nogil
cdef int astar_search(Run run) except -1 nogil
cdef int greedy_search(Run run) except -1 nogil
cdef int bidirectional_search(Run run) except -1 nogil
