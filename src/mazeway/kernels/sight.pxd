cdef struct Line:  # each array has an entry for the level, the row and the column
    int apart[3]  # how many borders between cells it crosses
    int step[3]  # what crossing one adds to a cell
    int door[3]  # the bit of `exits` that crossing one needs
