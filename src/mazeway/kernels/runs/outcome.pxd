from mazeway.kernels.runs.run cimport Run
from mazeway.kernels.model.terrain cimport Terrain

cdef int path_length(Run run) noexcept nogil
cdef double write_path(Run run, int* path) noexcept nogil
cdef double path_cost(const Terrain* terrain, const int* path, int length) noexcept nogil
cpdef tuple outcome(Run run)
