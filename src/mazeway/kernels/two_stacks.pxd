from libc.stdint cimport uint8_t

from mazeway.kernels.run cimport Run
from mazeway.kernels.scratch cimport Notes

cdef struct Spot:
    int cell
    int col  # carried along to spare a division

cdef struct Stacks:
    Spot* now  # the tops
    Spot* later
    Notes notes
    const uint8_t* blocked

cdef int two_stack_search(Run run) except -1 nogil
