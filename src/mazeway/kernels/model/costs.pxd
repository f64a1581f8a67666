cimport numpy as cnp

from mazeway.kernels.model.terrain cimport Terrain

cdef int copy_costs(Terrain* terrain, cnp.ndarray costs) except -1
