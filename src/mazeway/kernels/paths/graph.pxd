from mazeway.kernels.basics.job cimport Arena


cdef class Graph:
    cdef Arena arena
    cdef readonly int size  # nodes
    cdef int* first  # the edges out of a node are those from first[node] up to first[node + 1]
    cdef int* heads  # the node that each edge leads to


cdef inline bint has_edge(Graph graph, int tail, int head) noexcept nogil:
    cdef int edge
    for edge in range(graph.first[tail], graph.first[tail + 1]):
        if graph.heads[edge] == head:
            return True
    return False
