from mazeway.kernels.runs.compass cimport Compass
from mazeway.kernels.runs.run cimport Run
from mazeway.kernels.runs.scratch cimport BUCKETS

cdef enum:
    WAITING = 64  # the mark of a cell that a trace has seen, but not yet visited

cdef struct Label:  # a way to a cell
    double cost
    int cell
    int mark

cdef struct Ring:
    Compass compass
    double origin  # the priority at which bucket 0 begins
    double per_cost  # 1 / the width of a bucket
    long long current
    size_t waiting
    size_t sizes[BUCKETS]

cdef bint suits_buckets(Run run, bint backward) noexcept nogil
cdef int bucket_search(Run run, const int* sources, int source_count, bint backward, double max_cost) except -1 nogil
