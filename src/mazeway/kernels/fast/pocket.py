"""Notice a goal in a small closed pocket, before a search floods the whole map to find that out."""

import cython
from cython.cimports.mazeway.kernels.fast.pocket import LARGEST_POCKET
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.runs.run import Run


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def goal_is_shut_in(run: Run, patience: cython.int) -> cython.bint:
    """Flood up to `patience` cells from the goal. For 4-way and 8-way grids with only walls."""
    terrain = run.terrain
    marks = run.notes.marks
    # Only a diagonal that squeezes between two walls reaches what straight moves cannot.
    moves: cython.int = 8 if terrain.moves.metric == OCTILE and not terrain.moves.open_sides else 4
    pocket = cython.declare(cython.int[1032])
    pocket[0] = run.goal
    marks[run.goal] = True
    size: cython.int = 1
    head: cython.int = 0
    move: cython.int
    patience = min(patience, LARGEST_POCKET)
    while head < size <= patience:
        for move in range(moves):
            neighbour: cython.int = pocket[head] + terrain.step[0][move]
            if not (terrain.blocked[neighbour] | marks[neighbour]):
                marks[neighbour] = True
                pocket[size] = neighbour
                size += 1
        head += 1
    is_shut_in: cython.bint = head == size and not marks[run.start]
    for head in range(size):
        marks[pocket[head]] = False
    return is_shut_in
