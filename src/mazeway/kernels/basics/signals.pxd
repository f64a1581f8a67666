# Ctrl-C for the loops that hold no `Run`.

from cpython.exc cimport PyErr_CheckSignals


cdef inline int count_work(size_t* work, size_t cells) except -1 nogil:
    """Add to the tally of cells worked on, and every few million let Python handle signals."""
    work[0] += cells
    if work[0] >= 1 << 22:
        work[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0
