cdef struct Node:  # what is known about one state
    double cost
    double estimate
    int parent
    bint waiting  # on the frontier; the heap may also hold older, dearer entries for it
