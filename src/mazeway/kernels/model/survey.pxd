from mazeway.kernels.model.terrain cimport Landscape, Terrain

cdef Landscape survey(const Terrain* terrain) noexcept nogil
cdef double typical_cost(const Terrain* terrain) noexcept nogil
cdef bint has_open_square(const Terrain* terrain, int first, int count) noexcept nogil
