# The arcs of a hierarchy, and the growable lists that hold them.

from libc.stdlib cimport realloc

from mazeway.kernels.basics.intrinsics cimport unlikely

cdef enum:
    # Each node has two lists of arcs. In a symmetric graph they are one and the same.
    OUT = 0
    IN = 1

cdef enum:
    NO_ARC = -1
    NO_NODE = -1

# A way between two nodes, kept in a list of its owner. It is one of three kinds:
#   a shortcut (first >= 0): back along arc `first` to the node bypassed, then along arc `second`;
#   an arc of the original graph (first == NO_ARC);
#   a shortcut whose moves are stored (first < NO_ARC): `-first` of them, from `moves[second]`.
cdef struct Arc:
    double cost
    int owner
    int target
    int first
    int second

cdef struct ArcList:
    Arc* arcs
    int size
    int capacity


cdef inline int append(ArcList* into, Arc arc) except -1 nogil:
    """Not a `Buffer`: there are millions of these lists, and most are short."""
    cdef Arc* larger = NULL
    if unlikely(into.size == into.capacity):
        if into.size < 1 << 30:
            larger = <Arc*>realloc(into.arcs, (into.size + into.size // 2 + 4) * sizeof(Arc))
        if larger == NULL:
            with gil:
                raise MemoryError
        into.arcs = larger
        into.capacity = into.size + into.size // 2 + 4
    into.arcs[into.size] = arc
    into.size += 1
    return 0


cdef inline int list_number(int node, int side, int sides) noexcept nogil:
    """Where a node's OUT or IN list comes, when each node has one list or two."""
    return node * sides + side * (sides - 1)


cdef inline bint at_most(double cost, double other) noexcept nogil:
    """Sums that differ only by rounding are ties, and a grid is full of them."""
    return cost <= other * (1 + 2e-15)
