"""Depth-first search of a plain 4-way grid, with no stack at all.

Whatever a stack would hold is the unvisited neighbours of the cells on the way back to the start.
So step to the first unvisited neighbour, and where there is none, step back to the parent.
"""

import cython
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.model.terrain import is_straight
from cython.cimports.mazeway.kernels.runs.run import BY_BIRTH, Run, count_visit
from cython.cimports.mazeway.kernels.runs.scratch import Notes, borrow_notes, touch


@cython.cfunc
@cython.exceptval(check=False)
def suits_walk(run: Run) -> cython.bint:
    """A trace must show the stack, so it takes the textbook loop."""
    return is_straight(run.terrain) and run.goal and not run.tracing


@cython.cfunc
@cython.exceptval(-1, check=False)
def walk(run: Run, order: bytes) -> cython.int:
    """The first move in `order` is tried first."""
    moves: cython.p_const_uchar = order
    steps = cython.declare(cython.Py_ssize_t[4])
    i: cython.int
    for i in range(4):
        steps[i] = run.terrain.step[0][moves[i]]
    blocked = run.terrain.blocked
    goal: cython.Py_ssize_t = run.goal
    cell: cython.Py_ssize_t = run.start
    with cython.nogil:
        notes: Notes = borrow_notes(run.notes)
        notes.marks[cell] = BY_BIRTH
        touch(cython.address(notes), cell)
        count_visit(run)
        while cell != goal:
            unvisited: cython.int = 0
            for i in range(4):
                unvisited |= ((blocked[cell + steps[i]] | notes.marks[cell + steps[i]]) == 0) << i
            if unvisited:
                i = lowest_bit(unvisited)
                cell += steps[i]
                notes.marks[cell] = moves[i] + 1
                touch(cython.address(notes), cell)
                count_visit(run)
            elif notes.marks[cell] == BY_BIRTH:
                break
            else:
                cell -= run.terrain.step[0][notes.marks[cell] - 1]
        run.notes[0] = notes
        if cell == goal:
            run.arrive(goal, 0)
    return 0
