cdef struct Line:  # each array has an entry for the level, the row and the column
    int step[3]  # what crossing a border between cells adds to a cell
    int door[3]  # the bit of `exits` that crossing one needs
