cimport numpy as cnp

from mazeway.kernels.model.terrain cimport Terrain

cdef enum:
    BLOCK = 2048  # cells whose lowest and highest cost are kept together

cdef int copy_costs(Terrain* terrain, cnp.ndarray costs, bint zero_is_a_cost) except -1
cdef void bound_block(const Terrain* terrain, double* bounds, int block) noexcept nogil
