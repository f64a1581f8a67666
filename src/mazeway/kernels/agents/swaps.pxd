# Two agents that must get past each other in a corridor. Pushing would only send them to and fro,
# so one backs away to the nearest junction and the other follows.

from libc.stdint cimport uint16_t

from mazeway.kernels.agents.instance cimport NOBODY, NOWHERE, Instance, degree, distances_of

cdef enum:
    DEAD_END = -1
    JUNCTION = -2

cdef struct Crowd:
    const Instance* instance
    int* occupants  # the agent on each vertex, or NOBODY
    long long looked_at  # vertices of corridors so far; in long ones this is most of the work


cdef inline int way_on(Crowd* crowd, int behind, int here) noexcept nogil:
    """The next vertex of the corridor, or DEAD_END or JUNCTION.

    A niche in which an agent has reached its goal gives no room to pass, and does not count.
    """
    cdef const Instance* instance = crowd.instance
    cdef int edge, vertex, resident
    cdef int onward = DEAD_END
    crowd.looked_at += 1
    for edge in range(instance.first_edge[here] + 1, instance.first_edge[here + 1]):
        vertex = instance.heads[edge]
        if vertex == behind:
            continue
        if degree(instance, vertex) == 2:
            resident = crowd.occupants[vertex]
            if resident != NOBODY and instance.goals[resident] == vertex:
                continue
        if onward != DEAD_END:
            return JUNCTION
        onward = vertex
    return onward


cdef inline bint must_swap(
    Crowd* crowd, int pusher, int pushed, int behind, int ahead
) noexcept nogil:
    """Whether pushing on from `behind` would leave `pushed` stuck, and wanting to go back."""
    cdef const uint16_t* mine = distances_of(crowd.instance, pusher)
    cdef const uint16_t* theirs = distances_of(crowd.instance, pushed)
    cdef int onward
    while mine[ahead] < mine[behind]:
        onward = way_on(crowd, behind, ahead)
        if onward == JUNCTION:
            return False
        if onward == DEAD_END:
            break
        behind, ahead = ahead, onward
    return theirs[behind] < theirs[ahead] and (mine[behind] == 0 or mine[ahead] < mine[behind])


cdef inline bint can_back_away(Crowd* crowd, int here, int ahead) noexcept nogil:
    """Whether the corridor that leads away from `ahead` reaches a junction."""
    cdef int behind = ahead
    cdef int onward, _
    for _ in range(crowd.instance.vertices):  # one-way moves can lead into an endless ring
        onward = way_on(crowd, behind, here)
        if onward < 0 or onward == ahead:
            return onward == JUNCTION
        behind, here = here, onward
    return False


cdef inline int swap_partner(Crowd* crowd, const int* then, int here, int ahead) noexcept nogil:
    """Who must get past the agent at `here`, whose best move is to `ahead`; or NOBODY."""
    if ahead == here or way_on(crowd, here, ahead) == JUNCTION:
        return NOBODY
    cdef const Instance* instance = crowd.instance
    cdef int agent = crowd.occupants[here]
    cdef int other = crowd.occupants[ahead]
    cdef int edge
    if other != NOBODY and then[other] == NOWHERE:
        if must_swap(crowd, agent, other, here, ahead):
            return other if can_back_away(crowd, here, ahead) else NOBODY
    # A neighbour that has to go deeper into the corridor should enter it first.
    for edge in range(instance.first_edge[here] + 1, instance.first_edge[here + 1]):
        other = crowd.occupants[instance.heads[edge]]
        if other != NOBODY and instance.heads[edge] != ahead:
            if must_swap(crowd, other, agent, here, ahead):
                return other if can_back_away(crowd, here, ahead) else NOBODY
    return NOBODY
