from libc.stdint cimport uint64_t

from mazeway.kernels.paths.layer cimport SLOTS

cdef struct Sweep:
    uint64_t decided  # a hash of the set
    double states  # a guess, for the frontier as it is
    double work  # the states of all rounds so far
    int width
    int frontier[SLOTS]

cdef struct Step:  # a sweep, and the node that it might decide next
    double score
    int sweep
    int node

cdef struct Choice:  # a step that was taken
    int parent
    int node
    float states
