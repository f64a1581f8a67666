from mazeway.kernels.runs.compass cimport Compass
from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.runs.run cimport Run

cdef enum Strategy:
    DIJKSTRA  # cheapest so far first
    ASTAR  # cheapest so far plus the estimate
    GREEDY  # the estimate alone

# One search in one direction. `bidirectional` runs two, each on its own layer.
cdef struct Side:
    Heap frontier
    Compass compass
    Strategy strategy
    bint backward
    double max_cost
    double turn_cost
    int opposite  # what to add to a node to get its twin on the other side; else 0
    int meeting  # a cell on the cheapest whole route that this side has seen
    double meeting_cost

cdef int best_first_search(Run run, const int* sources, int source_count, Strategy strategy, bint backward, double max_cost, double turn_cost) except -1 nogil
