# The words that the breadth-first and depth-first loops are written in.

from libc.string cimport memmove

from mazeway.kernels.basics.buffer cimport Buffer, reserve
from mazeway.kernels.model.terrain cimport NOWHERE, follow, link_count
from mazeway.kernels.runs.recorder cimport DISCOVER, VISIT, WALL, Why
from mazeway.kernels.runs.run cimport (
    CLOSED, Run, count_visit, mark_link, mark_source, record, record_skipped, record_wall
)

cdef struct Step:  # a way into a cell
    int cell  # NOWHERE if something is in the way
    int parent
    int link
    int depth

cdef struct Frontier:  # a queue or a stack
    Buffer* buffer
    size_t first
    size_t size


cdef inline Frontier empty_frontier(Run run) noexcept nogil:
    return Frontier(&run.scratch.frontier[0], 0, 0)


cdef inline int push(Frontier* frontier, Step step) except -1 nogil:
    """Add a step at the back of a queue, which is the top of a stack."""
    cdef size_t end = frontier.first + frontier.size
    (<Step*>reserve(frontier.buffer, (end + 1) * sizeof(Step)))[end] = step
    frontier.size += 1
    return 0


cdef inline Step* top(Frontier* stack) noexcept nogil:
    return <Step*>stack.buffer.data + stack.size - 1


cdef inline Step pop(Frontier* stack) noexcept nogil:
    stack.size -= 1
    return (top(stack) + 1)[0]


cdef inline Step dequeue(Frontier* queue) noexcept nogil:
    cdef Step* steps = <Step*>queue.buffer.data
    if queue.first > queue.size + 1024:  # reuse the room of the steps that have left
        memmove(steps, steps + queue.first, queue.size * sizeof(Step))
        queue.first = 0
    queue.first += 1
    queue.size -= 1
    return steps[queue.first - 1]


cdef inline Step first_step(Run run) noexcept nogil:
    return Step(run.start, NOWHERE, 0, 0)


cdef inline int neighbour_count(Run run, Step here) noexcept nogil:
    return link_count(run.terrain, here.cell, False)


cdef inline Step neighbour_of(Run run, Step here, int i) noexcept nogil:
    """The step to neighbour number `i`, in the run's order."""
    cdef int link = run.order[i] if i < run.terrain.moves.count else i
    return Step(follow(run.terrain, here.cell, link, False), here.cell, link, here.depth + 1)


cdef inline bint is_blocked(Step step) noexcept nogil:
    return step.cell == NOWHERE


cdef inline bint is_marked(Run run, Step step) noexcept nogil:
    return run.nodes.marks[step.cell]


cdef inline bint is_visited(Run run, Step step) noexcept nogil:
    return run.nodes.marks[step.cell] & CLOSED


cdef inline void mark(Run run, Step step) noexcept nogil:
    """Remember that the cell has been reached, and from where."""
    if step.parent == NOWHERE:
        mark_source(run.nodes, step.cell)
    else:
        mark_link(run, step.cell, step.link, step.parent)


cdef inline int discover(Run run, Frontier* frontier, Step step) except -1 nogil:
    record(run, DISCOVER, step.cell, step.parent, step.depth, 0)
    return push(frontier, step)


cdef inline int visit(Run run, Step step) except -1 nogil:
    run.nodes.marks[step.cell] |= CLOSED
    record(run, VISIT, step.cell, step.parent, step.depth, 0)
    return count_visit(run)


cdef inline int skip(Run run, Step step, Why why) except -1 nogil:
    if why == WALL:
        return record_wall(run, step.parent, step.link)
    return record_skipped(run, why, step.cell, step.parent, step.depth)
