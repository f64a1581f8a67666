from libc.stdint cimport uint8_t
from libc.stdlib cimport abs

from mazeway.kernels.basics.intrinsics cimport unlikely
from mazeway.kernels.model.board cimport Board
from mazeway.kernels.model.move_table cimport Point
from mazeway.kernels.model.terrain cimport NOWHERE, Terrain, ahead, behind, point_of
from mazeway.kernels.runs.recorder cimport Kind, Recorder, Why
from mazeway.kernels.runs.scratch cimport NodeStates, Scratch, touch

# A node's mark says how it was reached: by move number `mark - 1`, or one of these.
cdef enum:
    LINKED = 125  # by one link, from `nodes.parents[node]`
    JUMPED = 126  # by a jump, from there
    SOURCE = 127
    CLOSED = 128  # a flag on top of the rest: the node was visited
    UNLIMITED = 0x7FFFFFFF


cdef class Run:
    cdef Board board
    cdef Terrain* terrain
    cdef Scratch scratch
    cdef NodeStates* nodes
    cdef Recorder recorder
    cdef bint tracing
    cdef object progress
    cdef list held  # the arrays that the question points into

    # The question
    cdef int start
    cdef const int* sources  # the start alone, or the sources of a field
    cdef const double* source_costs  # NULL if all are 0
    cdef int source_count
    cdef int goal  # the only goal, else NOWHERE
    cdef const int* goals  # sorted
    cdef int goal_count
    cdef const uint8_t* order  # the numbers of the moves; portals come after them
    cdef const double* estimates  # a user's, by flat index
    cdef public bint backward  # follow every link against its direction
    cdef public int max_depth
    cdef public double max_cost
    cdef public double turn_cost
    cdef public int heading  # the move that the start faces along; -1 for any
    cdef public int metric  # a user's choice among `heuristic.Formula`
    cdef public double weight
    cdef double* field  # where a loop may write each cell's cost, by flat index; it then clears this

    # The answer
    cdef readonly long long expanded
    cdef readonly bint found
    cdef int trail_length  # `scratch.trail` holds the path's cells, last first; see `retrace`
    cdef double cost  # set by a loop that has added it up; else -1

    cdef int begin(self, Board board, size_t layers) except -1
    cdef void aim(self, int start, int goal) noexcept nogil
    cdef void start_over(self) noexcept nogil
    cdef int check_in(self) except -1 nogil
    cdef int write(self, Kind kind, Why why, int node, int parent, double cost, double priority) except -1 nogil
    cdef int add_to_trail(self, int cell) except -1 nogil
    cdef int retrace(self, int node) except -1 nogil
    cdef int arrive(self, int node, double cost) except -1 nogil


cdef inline int need_move_masks(Run run) except -1 nogil:
    if run.terrain.move_masks == NULL:
        with gil:
            run.board.build_move_masks()
    return 0


cdef inline int count_visit(Run run) except -1 nogil:
    """Count an expansion, and now and then make time for Ctrl-C and the progress bar."""
    run.expanded += 1
    return run.check_in() if unlikely(run.expanded & 0x3FFFF == 0) else 0


cdef inline int count_visits(Run run, long long count) except -1 nogil:
    run.expanded += count
    return run.check_in() if unlikely(run.expanded & 0x3FFFF < count) else 0


cdef inline int record(
    Run run, Kind kind, int node, int parent, double cost, double priority
) except -1 nogil:
    return run.write(kind, Why.NONE, node, parent, cost, priority) if unlikely(run.tracing) else 0


cdef inline int record_skipped(Run run, Why why, int node, int parent, double cost) except -1 nogil:
    return run.write(Kind.SKIP, why, node, parent, cost, 0) if unlikely(run.tracing) else 0


cdef inline int record_wall(Run run, int cell, int link) except -1 nogil:
    """Record that a move is closed, unless it merely leaves the map."""
    if not unlikely(run.tracing) or link >= run.terrain.moves.count:
        return 0
    cdef int wall = ahead(run.terrain, cell, link)
    return run.write(Kind.SKIP, Why.WALL, wall, cell, 0, 0) if wall else 0


cdef inline bint is_goal(Run run, int cell) noexcept nogil:
    if run.goal_count <= 1:
        return cell == run.goal
    cdef const int* goals = run.goals
    cdef int count = run.goal_count
    while count > 1:  # binary search
        goals += count // 2 if goals[count // 2] <= cell else 0
        count -= count // 2
    return goals[0] == cell


cdef inline int gap(Run run) noexcept nogil:
    """The straight steps between the start and the first goal."""
    cdef Point a = point_of(run.terrain, run.start)
    cdef Point b = point_of(run.terrain, run.goals[0])
    return abs(a.level - b.level) + abs(a.row - b.row) + abs(a.col - b.col)


cdef inline int most_steps(Run run) noexcept nogil:
    """How many steps `max_cost` pays for, where all cost the same."""
    cdef double step = run.terrain.lowest_cost * run.terrain.moves.shortest
    return <int>min(run.max_cost / step, UNLIMITED) if step else UNLIMITED


cdef inline double source_cost(Run run, int i) noexcept nogil:
    return run.source_costs[i] if run.source_costs != NULL else 0


cdef inline void mark_source(NodeStates* nodes, int node) noexcept nogil:
    touch(nodes, node)
    nodes.marks[node] = SOURCE


cdef inline void mark_parent(NodeStates* nodes, int node, int parent, uint8_t mark) noexcept nogil:
    touch(nodes, node)
    nodes.marks[node] = mark
    nodes.parents[node] = parent


cdef inline void mark_link(Run run, int cell, int link, int parent) noexcept nogil:
    if unlikely(link >= run.terrain.moves.count):
        mark_parent(run.nodes, cell, parent, LINKED)
    else:
        touch(run.nodes, cell)
        run.nodes.marks[cell] = link + 1


cdef inline int parent_in(
    const Terrain* terrain, const NodeStates* nodes, int node, bint backward
) noexcept nogil:
    cdef int mark = nodes.marks[node] & ~CLOSED
    if mark >= LINKED:
        return NOWHERE if mark == SOURCE else nodes.parents[node]
    if terrain.regular:
        return node + terrain.step[0][mark - 1] if backward else node - terrain.step[0][mark - 1]
    return ahead(terrain, node, mark - 1) if backward else behind(terrain, node, mark - 1)


cdef inline int parent_of(Run run, int node) noexcept nogil:
    return parent_in(run.terrain, run.nodes, node, run.backward)
