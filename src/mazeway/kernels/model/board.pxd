cimport numpy as cnp

from mazeway.kernels.model.move_table cimport MoveTable
from mazeway.kernels.model.terrain cimport Terrain


cdef class Board:
    cdef Terrain terrain
    cdef MoveTable table
    cdef cnp.ndarray blocked_array, costs_array, exits_array, ways_array
    cdef list portal_arrays
    cdef tuple line_arrays
    cdef list spare_scratch
    cdef public object index  # what `prepare` built, or None

    cdef int build_move_masks(self) except -1
    cdef cnp.ndarray new_plane(self, int dtype)
    cdef object inside(self, cnp.ndarray plane)
    cpdef Board twin(self)
    cdef int set_unit_costs(self) except -1
    cpdef int open_cell(self, object cell) except -1
