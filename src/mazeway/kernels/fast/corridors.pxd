from mazeway.kernels.basics.heap cimport Heap
from mazeway.kernels.runs.heuristic cimport Heuristic
from mazeway.kernels.runs.run cimport Run

cdef enum:
    LONGEST_WALK = 128  # so that a short query does not follow a corridor to the far end
    STACK_SIZE = 64

cdef struct Frontier:
    Heuristic heuristic
    Heap heap
    double horizon  # a new junction with a lower priority goes on the stack instead
    int stack[STACK_SIZE]
    int stacked

cdef int corridor_search(Run run) except -1 nogil
