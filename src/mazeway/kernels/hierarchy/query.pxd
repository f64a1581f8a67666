from mazeway.kernels.hierarchy.searcher cimport Searcher
from mazeway.kernels.model.terrain cimport Terrain

cdef double query(Searcher searcher, Terrain* terrain, int start, int goal) except -1 nogil
