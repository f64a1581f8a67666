cimport numpy as cnp

from mazeway.kernels.model.move_table cimport MoveTable
from mazeway.kernels.model.terrain cimport Terrain


cdef class Board:
    cdef Terrain terrain
    cdef MoveTable table
    cdef bint prices_by_mean
    cdef cnp.ndarray blocked_array, exits_array, allowed_array, costs_array, move_costs_array
    cdef cnp.ndarray walls_array  # only beside costs; without them, what is blocked is a wall
    cdef list portal_arrays

    cdef cnp.ndarray masks_array, regions_array, visible_costs_array, bounds_array
    cdef list jump_arrays, spare_scratch, spare_boards
    cdef long long wasted  # the work of the searches that found no route; see `sealed`
    cdef public object index  # what `prepare` built, or None

    cdef int build_move_masks(self) except -1
    cdef cnp.ndarray new_plane(self, int dtype)
    cdef object inside(self, cnp.ndarray plane)
    cdef void point_at_arrays(self) noexcept
    cdef Board twin(self, bint shares_layers)
    cpdef int open_cell(self, object cell) except -1


cdef inline void* data_of(cnp.ndarray array) noexcept:
    return NULL if array is None else cnp.PyArray_DATA(array)

cdef cnp.ndarray copy_of(cnp.ndarray array)
