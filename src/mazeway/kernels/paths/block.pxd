from mazeway.kernels.paths.graph cimport Graph
from mazeway.kernels.basics.job cimport Arena, Job

# The label of a cell. A junction's is its node in the contracted graph, plus FIRST_JUNCTION.
cdef enum:
    OUTSIDE, GOALS, WAY_OUT, CORRIDOR, FIRST_JUNCTION

cpdef enum:  # the bits of a cell in `Block.lattice`
    RIGHT = 1
    DOWN = 2


cdef class Block:
    cdef Job job
    cdef Graph graph
    cdef Arena arena
    cdef int stride
    cdef int* labels
    cdef const int* cells  # all but the way out
    cdef readonly int count
    cdef int entrance
    cdef int way_out  # a cell, or 0 for the goals

    cdef void hold(self, const int* cells, int count, int entrance, int way_out) noexcept
    cdef void let_go(self) noexcept
    cdef int next_inside(self, int cell, int previous) noexcept nogil
    cdef int label_junctions(self, int* edges) except -1 nogil
