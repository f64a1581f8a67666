from mazeway.kernels.model.terrain cimport Terrain

cdef int number_of(const Terrain* terrain, object cell) except -1
cdef object numbers_of(const Terrain* terrain, object cells)
cdef object as_plain_cell(const Terrain* terrain, object given, int cell)
cdef object coordinates_of(const Terrain* terrain, int cell)
