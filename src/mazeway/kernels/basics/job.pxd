cdef class Job:
    cdef object progress
    cdef readonly double budget  # in bytes
    cdef readonly double in_use
    cdef double share_before  # of the whole job: the stages that are over
    cdef double stage_share
    cdef double stage_done  # from 0 to 1; the kernel at work keeps it up to date
    cdef long long work  # since the last check-in

    cdef int check_in(self) except -1 nogil


cdef class Arena:
    cdef Job job
    cdef dict arrays

    cdef void* take(self, size_t count, size_t item_size) except * nogil
    cdef int drop(self, void* data) except -1 nogil


cdef inline int tick(Job job, long long work) except -1 nogil:
    """Note some work, in units of 1 to 100 ns; now and then make time for Ctrl-C and progress."""
    job.work += work
    return job.check_in() if job.work > 1 << 18 else 0
