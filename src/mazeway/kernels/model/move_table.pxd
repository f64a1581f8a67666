cdef enum:
    MAX_MOVES = 120

# The shape of the move set, which decides how distance is estimated.
cdef enum Metric:
    MANHATTAN  # up, down, left, right, in that order
    OCTILE  # those four, then the diagonals
    HEX
    EUCLIDEAN

cdef struct Moves:
    int count
    Metric metric
    bint wrap
    bint symmetric  # each move has an opposite
    int open_sides  # how many of its two side cells a diagonal needs open
    int reach  # the most rows or columns that one move crosses
    double diagonal
    double longest
    double directness  # the least length of a move for each unit of straight-line distance
    int rows[MAX_MOVES]
    int cols[2][MAX_MOVES]  # from an even row and from an odd row
    double length[MAX_MOVES]


cdef class MoveTable:
    cdef Moves moves
