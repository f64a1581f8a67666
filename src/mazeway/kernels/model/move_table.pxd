cdef enum:
    MAX_MOVES = 120

cdef struct Point:  # a cell's coordinates, or a move's offset; in 2D the level is 0
    int level
    int row
    int col

# The shape of the move set, which decides how distance is estimated.
cdef enum Metric:
    MANHATTAN  # up, down, left, right, and in 3D a level up and down, in that order
    OCTILE  # those, then every diagonal
    FACES  # 18 moves: every diagonal but those that change all three axes
    HEX
    EUCLIDEAN  # any other list of offsets

cdef struct Moves:
    int count
    Metric metric
    bint wrap
    bint symmetric  # each move has an opposite
    int open_sides  # how many of its two side cells a 2D diagonal needs open
    int reach  # the most cells that one move crosses along an axis
    double unit  # the size of a cell if it is the same along every axis; else 0
    double spacing[3]  # the size of a cell along levels, rows and columns
    double diagonal  # the length of a 2D diagonal, in cells
    double shortest
    double longest
    double directness  # the least length of a move for each unit of straight-line distance
    Point offset[2][MAX_MOVES]  # from an even row and from an odd row
    double length[MAX_MOVES]
    int opposite[MAX_MOVES]
    int side_count[MAX_MOVES]
    Point sides[MAX_MOVES][6]  # the cells whose corners a diagonal passes
    unsigned parts[32]  # a mask of the moves that a move is made of, and itself
    int unit_move[27]  # the move with an offset of -1, 0 or 1 on each axis; see `move_between`


cdef class MoveTable:
    cdef Moves moves
    cdef int dimensions


cdef inline int move_between(const Moves* moves, Point a, Point b) noexcept nogil:
    """For moves that reach one cell."""
    return moves.unit_move[9 * (b.level - a.level) + 3 * (b.row - a.row) + b.col - a.col + 13]
