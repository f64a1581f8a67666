from mazeway.kernels.runs.run cimport Run
from mazeway.kernels.model.terrain cimport Terrain

cdef bint suits_wavefront(const Terrain* terrain) noexcept nogil
cdef int wavefront_search(Run run, const int* sources, int source_count) except -1 nogil
