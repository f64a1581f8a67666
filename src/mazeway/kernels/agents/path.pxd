# One agent's path. Whoever owns one frees `buffer.data`.

from libc.string cimport memcpy

from mazeway.kernels.basics.buffer cimport Buffer, reserve

cdef struct Path:
    Buffer buffer  # the vertex at each time from 0 to `cost`; after that the agent stays
    int cost


cdef inline int* vertices_of(const Path* path) noexcept nogil:
    return <int*>path.buffer.data


cdef inline int vertex_at(const Path* path, int time) noexcept nogil:
    return vertices_of(path)[min(time, path.cost)]


cdef inline int* resize(Path* path, int cost) except NULL nogil:
    path.cost = cost
    return <int*>reserve(&path.buffer, (cost + 1) * sizeof(int))


cdef inline int assign(Path* path, const int* vertices, int cost) except -1 nogil:
    memcpy(resize(path, cost), vertices, (cost + 1) * sizeof(int))
    return 0
