cdef enum:
    MOST_ARCS = 500  # A node with more is too slow to contract.
