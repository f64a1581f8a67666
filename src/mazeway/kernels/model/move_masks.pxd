from mazeway.kernels.model.terrain cimport Terrain

cdef void mask_lines(Terrain* terrain, int first, int end) noexcept nogil
cdef void repair_masks(Terrain* terrain, int cell) noexcept nogil
