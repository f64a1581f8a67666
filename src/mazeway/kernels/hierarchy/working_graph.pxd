from mazeway.kernels.hierarchy.arcs cimport Arc, ArcList, list_number

cdef class WorkingGraph:
    cdef int nodes
    cdef int sides
    cdef ArcList* lists
    cdef long long arc_count
    cdef long long work  # arcs read so far: the same on every machine, unlike time

    # What the last `search_near` found.
    cdef double[::1] distance
    cdef int[::1] reached
    cdef int reached_count

    cdef int link(self, Arc arc) except -1 nogil
    cdef int put(self, ArcList* arcs, Arc arc) except -1 nogil
    cdef void remove(self, ArcList* arcs, int target) noexcept nogil
    cdef void isolate(self, int node) noexcept nogil
    cdef void drop_needless(self, int node) noexcept nogil
    cdef void search_near(self, int source, int side, int avoided) noexcept nogil
    cdef void relax(self, int node, int side) noexcept nogil
    cdef bint has_witness(self, int node, int side, double cost) noexcept nogil
    cdef void reset(self) noexcept nogil


cdef inline ArcList* arcs_of(WorkingGraph graph, int node, int side) noexcept nogil:
    return graph.lists + list_number(node, side, graph.sides)
