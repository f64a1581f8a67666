cdef struct Answer:
    double cost
    long long expanded
    long long end  # where its path ends among the cells of its block
