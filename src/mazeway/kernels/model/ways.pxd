from mazeway.kernels.model.terrain cimport Terrain

cdef int pave_rows(Terrain* terrain, int first, int end) except -1 nogil
cdef void pave_around(Terrain* terrain, int cell) noexcept nogil
