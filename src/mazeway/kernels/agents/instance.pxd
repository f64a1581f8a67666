# The problem as the kernels see it: pointers into a `mazeway.agents.instance.Instance`.

cimport numpy as cnp
from libc.stdint cimport uint16_t, uint64_t

from mazeway.kernels.basics.chance cimport scaled, scramble

cdef enum:
    NOBODY = -1
    NOWHERE = -1
    UNREACHABLE = 0xFFFF  # in a distance table

cdef struct Instance:
    int agents
    int vertices
    int places  # the vertices, and after them the points where diagonals cross
    int* first_edge  # a vertex's first edge leads to itself, and stands for waiting
    int* heads
    int* crossings  # for each edge, the place that it crosses or NOWHERE; NULL without diagonals
    int* starts
    int* goals
    uint16_t* distances


cdef inline int* ints(array) except NULL:
    """The memory of a contiguous array of 32-bit integers, which the caller holds on to."""
    return <int*>cnp.PyArray_DATA(array)


cdef inline Instance unpack(given) except *:
    """The caller must hold on to `given`, which owns the memory."""
    cdef Instance instance
    instance.agents, instance.vertices = given.distances.shape
    instance.places = given.roadmap.places
    instance.first_edge = ints(given.roadmap.first_edge)
    instance.heads = ints(given.roadmap.heads)
    instance.crossings = NULL
    if instance.places > instance.vertices:
        instance.crossings = ints(given.roadmap.crossings)
    instance.starts = ints(given.starts)
    instance.goals = ints(given.goals)
    instance.distances = <uint16_t*>cnp.PyArray_DATA(given.distances)
    return instance


cdef inline void* keep(list owner, array) except *:
    """The array's memory, which lives as long as `owner`."""
    owner.append(array)
    return cnp.PyArray_DATA(array)


cdef inline uint16_t* distances_of(const Instance* instance, int agent) noexcept nogil:
    """The steps from each vertex to this agent's goal."""
    return instance.distances + <size_t>agent * instance.vertices


cdef inline int shortest(const Instance* instance, int agent) noexcept nogil:
    """The steps that the agent would need alone."""
    return distances_of(instance, agent)[instance.starts[agent]]


cdef inline int degree(const Instance* instance, int vertex) noexcept nogil:
    """How many edges leave the vertex, waiting included."""
    return instance.first_edge[vertex + 1] - instance.first_edge[vertex]


cdef inline int edge_between(const Instance* instance, int tail, int head) noexcept nogil:
    cdef int edge
    for edge in range(instance.first_edge[tail], instance.first_edge[tail + 1]):
        if instance.heads[edge] == head:
            return edge
    return NOWHERE


cdef inline int crossing_of(const Instance* instance, int edge) noexcept nogil:
    return instance.crossings[edge] if instance.crossings else NOWHERE


cdef inline uint64_t random_bits(uint64_t* state) noexcept nogil:
    state[0] += 1
    return scramble(state[0])


cdef inline int random_below(uint64_t* state, int limit) noexcept nogil:
    return scaled(random_bits(state), limit)


cdef inline void shuffle(int* items, int count, uint64_t* state) noexcept nogil:
    cdef int i, other
    for i in range(count):
        other = i + random_below(state, count - i)
        items[i], items[other] = items[other], items[i]
