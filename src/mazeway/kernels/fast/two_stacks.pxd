from libc.stdint cimport uint8_t

from mazeway.kernels.runs.run cimport Run
from mazeway.kernels.runs.scratch cimport NodeStates

cdef struct Spot:
    int cell
    int col  # carried along to spare a division

cdef struct Stacks:
    Spot* now  # the tops
    Spot* later
    NodeStates nodes
    const uint8_t* blocked

cdef int two_stack_search(Run run) except -1 nogil
