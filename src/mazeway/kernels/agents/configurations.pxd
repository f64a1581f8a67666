# The configurations that LaCAM has reached, in a hash table. A configuration is one vertex for
# each agent. They are numbered in the order reached.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memset

from mazeway.kernels.agents.instance cimport NOWHERE
from mazeway.kernels.basics.buffer cimport Buffer, reserve
from mazeway.kernels.basics.chance cimport scramble

cdef struct Node:
    uint64_t hash
    # The next constraint to try fixes the moves of the first `depth` agents in order of priority.
    # The moves count up like the digits of a number, and are stored from `first_digit` on.
    size_t first_digit
    int depth
    int parent
    int next_in_bucket

cdef struct Configurations:
    size_t agents
    size_t count
    size_t bucket_count
    Buffer nodes
    Buffer rows  # for each node, the agents' vertices and then the agents in order of priority
    Buffer buckets


cdef inline Node* node_at(const Configurations* seen, size_t number) noexcept nogil:
    return <Node*>seen.nodes.data + number


cdef inline int* vertices_at(const Configurations* seen, size_t number) noexcept nogil:
    return <int*>seen.rows.data + number * 2 * seen.agents


cdef inline int* order_at(const Configurations* seen, size_t number) noexcept nogil:
    return vertices_at(seen, number) + seen.agents


cdef inline int* bucket_for(const Configurations* seen, uint64_t hash) noexcept nogil:
    return <int*>seen.buckets.data + (hash & (seen.bucket_count - 1))


cdef inline void add_to_bucket(Configurations* seen, size_t number) noexcept nogil:
    cdef int* bucket = bucket_for(seen, node_at(seen, number).hash)
    node_at(seen, number).next_in_bucket = bucket[0]
    bucket[0] = number


cdef inline int* draft(Configurations* seen) except NULL nogil:
    """Where to write the vertices of one more configuration. Earlier pointers go stale."""
    cdef size_t number, size
    reserve(&seen.nodes, (seen.count + 1) * sizeof(Node))
    reserve(&seen.rows, (seen.count + 1) * 2 * seen.agents * sizeof(int))
    if seen.count == seen.bucket_count:
        seen.bucket_count = 2 * seen.bucket_count if seen.bucket_count else 1024
        size = seen.bucket_count * sizeof(int)
        memset(reserve(&seen.buckets, size), NOWHERE, size)
        for number in range(seen.count):
            add_to_bucket(seen, number)
    return vertices_at(seen, seen.count)


cdef inline int find_or_add(Configurations* seen, int parent) noexcept nogil:
    """The number of the configuration in the draft. If it is new, the draft is kept."""
    cdef const int* vertices = vertices_at(seen, seen.count)
    cdef uint64_t hash = 0
    cdef size_t agent
    for agent in range(seen.agents):
        hash = hash * 0x3C6EF35F + vertices[agent]
    hash = scramble(hash)
    cdef int number = bucket_for(seen, hash)[0]
    while number != NOWHERE:
        if node_at(seen, number).hash == hash:
            if not memcmp(vertices_at(seen, number), vertices, seen.agents * sizeof(int)):
                return number
        number = node_at(seen, number).next_in_bucket
    node_at(seen, seen.count)[0] = Node(hash, 0, 0, parent, NOWHERE)
    add_to_bucket(seen, seen.count)
    seen.count += 1
    return seen.count - 1


cdef inline size_t bytes_used(const Configurations* seen) noexcept nogil:
    return seen.count * (sizeof(Node) + (2 * seen.agents + 2) * sizeof(int))


cdef inline void free_configurations(Configurations* seen) noexcept nogil:
    free(seen.nodes.data)
    free(seen.rows.data)
    free(seen.buckets.data)
