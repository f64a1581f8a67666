from mazeway.kernels.fast.bucket_queue cimport BucketQueue
from mazeway.kernels.runs.heuristic cimport Heuristic
from mazeway.kernels.runs.run cimport Run

cdef int bucket_search(Run run) except -1 nogil
cdef double band_width(Run run) noexcept nogil
