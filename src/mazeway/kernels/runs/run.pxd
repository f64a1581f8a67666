from libc.stdint cimport uint8_t

from mazeway.kernels.model.board cimport Board
from mazeway.kernels.basics.intrinsics cimport unlikely
from mazeway.kernels.runs.recorder cimport Kind, Recorder, Why
from mazeway.kernels.runs.scratch cimport Notes, Scratch, touch
from mazeway.kernels.model.terrain cimport NOWHERE, Terrain, behind

# A node's mark says how it was reached: by move number `mark - 1`, or one of these.
cdef enum:
    BY_LEAP = 126  # from `notes.parents[node]`
    BY_BIRTH = 127  # it is a source
    CLOSED = 128  # a flag on top of the rest: the node was visited


cdef class Run:
    cdef Board board
    cdef Terrain* terrain
    cdef Scratch scratch
    cdef Notes* notes
    cdef Recorder recorder
    cdef bint tracing
    cdef object progress

    cdef int start
    cdef int goal  # the only goal, else NOWHERE
    cdef const int* goals  # sorted
    cdef int goal_count
    cdef object goal_array

    cdef readonly long long expanded
    cdef long long patience  # a best-first search gives up after so many visits; 0 for never
    cdef readonly bint found
    cdef int trail_length  # `scratch.trail` holds the path's cells, last first
    cdef bint trail_leaps  # or only its turning points
    cdef double cost  # set by a kernel that knows better than the path alone tells; else -1

    cdef int begin(self, Board board, size_t layers) except -1
    cdef void aim(self, int start, int goal) noexcept nogil
    cdef void start_over(self) noexcept nogil
    cdef int check_in(self) except -1 nogil
    cdef int write(self, Kind kind, Why why, int node, int parent, double cost, double priority) except -1 nogil
    cdef int note_wall(self, int cell, int link) except -1 nogil
    cdef int retrace(self, int node) except -1 nogil
    cdef int arrive(self, int node, double cost) except -1 nogil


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


cdef inline int record_skip(Run run, Why why, int node, int parent) except -1 nogil:
    return run.write(Kind.SKIP, why, node, parent, 0, 0) if unlikely(run.tracing) else 0


cdef inline int record_wall(Run run, int cell, int link) except -1 nogil:
    return run.note_wall(cell, link) if unlikely(run.tracing) else 0


cdef inline bint is_goal(Run run, int cell) noexcept nogil:
    if run.goal_count <= 1:
        return cell == run.goal
    cdef const int* goals = run.goals
    cdef int count = run.goal_count
    while count > 1:
        goals += count // 2 if goals[count // 2] <= cell else 0
        count -= count // 2
    return goals[0] == cell


cdef inline void mark_source(Notes* notes, int node) noexcept nogil:
    touch(notes, node)
    notes.marks[node] = BY_BIRTH


cdef inline void mark_leap(Notes* notes, int node, int parent) noexcept nogil:
    touch(notes, node)
    notes.marks[node] = BY_LEAP
    notes.parents[node] = parent


cdef inline void mark_link(Run run, int cell, int link, int parent) noexcept nogil:
    if unlikely(link >= run.terrain.moves.count):
        mark_leap(run.notes, cell, parent)
    else:
        touch(run.notes, cell)
        run.notes.marks[cell] = link + 1


cdef inline int parent_by(Run run, int node, int mark) noexcept nogil:
    if mark >= BY_LEAP:
        return run.notes.parents[node] if mark == BY_LEAP else NOWHERE
    if run.terrain.regular:
        return node - run.terrain.step[0][mark - 1]
    return behind(run.terrain, node, mark - 1)


cdef inline int parent_of(Run run, int node) noexcept nogil:
    return parent_by(run, node, run.notes.marks[node] & ~CLOSED)
