# The frontier of an A* search through space and time. Priorities are small whole numbers, so each
# has a stack of its own. The newest node leaves first, which carries ties on toward the goal.

from libc.stdlib cimport free

from mazeway.kernels.agents.instance cimport NOWHERE
from mazeway.kernels.basics.buffer cimport Buffer, reserve
from mazeway.kernels.basics.intrinsics cimport unlikely

cdef struct Visit:
    int* best  # where the search notes the lowest cost at which it has reached this state
    int cost
    int vertex
    int time
    int parent
    int below  # the next in its stack

cdef struct Frontier:
    Buffer visits
    Buffer tops
    int count
    int lowest  # no stack before this one has anything in it
    int stacks

cdef enum:
    UNSEEN = 0x7FFFFFFF


cdef inline Visit* visit_at(const Frontier* frontier, int number) noexcept nogil:
    """The pointer holds until the next `offer`."""
    return <Visit*>frontier.visits.data + number


cdef inline int offer(
    Frontier* frontier, int priority, int* best, int cost, int vertex, int time, int parent
) except -1 nogil:
    cdef int* tops
    if unlikely(priority >= frontier.stacks):
        tops = <int*>reserve(&frontier.tops, (priority + 1) * sizeof(int))
        while frontier.stacks <= priority:
            tops[frontier.stacks] = NOWHERE
            frontier.stacks += 1
    reserve(&frontier.visits, (frontier.count + 1) * sizeof(Visit))
    tops = <int*>frontier.tops.data
    visit_at(frontier, frontier.count)[0] = Visit(best, cost, vertex, time, parent, tops[priority])
    best[0] = cost
    tops[priority] = frontier.count
    frontier.count += 1
    frontier.lowest = min(frontier.lowest, priority)
    return 0


cdef inline int take_best(Frontier* frontier) noexcept nogil:
    """The number of the next visit, or NOWHERE. Those since reached more cheaply are skipped."""
    cdef int* tops = <int*>frontier.tops.data
    cdef int number
    cdef Visit* visit
    while frontier.lowest < frontier.stacks:
        number = tops[frontier.lowest]
        if number == NOWHERE:
            frontier.lowest += 1
            continue
        visit = visit_at(frontier, number)
        tops[frontier.lowest] = visit.below
        if visit.cost == visit.best[0]:
            return number
    return NOWHERE


cdef inline void clear(Frontier* frontier) noexcept nogil:
    """End a search, and mark the states that it reached as unseen again."""
    cdef int number
    for number in range(frontier.count):
        visit_at(frontier, number).best[0] = UNSEEN
    frontier.count = frontier.stacks = frontier.lowest = 0


cdef inline void free_frontier(Frontier* frontier) noexcept nogil:
    free(frontier.visits.data)
    free(frontier.tops.data)
