from libc.stdint cimport uint64_t

# A configuration: one vertex for each agent. The vertices themselves are stored apart.
cdef struct Node:
    uint64_t hash
    # The next constraint to try fixes the moves of the first `depth` agents in order of priority.
    # The moves count up like the digits of a number, and are stored from `first_digit` on.
    size_t first_digit
    int depth
    int parent
    int next_in_bucket
