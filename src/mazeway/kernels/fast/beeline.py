"""On plain ground, try heading straight for the other end before building anything to search with.

A route on which every move is one that the open grid would take cannot be bettered.
"""

import cython
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.move_table import OCTILE
from cython.cimports.mazeway.kernels.model.terrain import col_of, is_plain, row_of
from cython.cimports.mazeway.kernels.runs.run import Run, most_steps


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def make_beeline(run: Run) -> cython.int:
    """Whether that gives the answer. It walks back from the goal, as a trail does."""
    terrain = run.terrain
    if not run.goal or run.turn_cost or not is_plain(terrain):
        return False
    rows: cython.int = row_of(terrain, run.start) - row_of(terrain, run.goal)
    cols: cython.int = col_of(terrain, run.start) - col_of(terrain, run.goal)
    down: cython.int = terrain.stride if rows > 0 else -terrain.stride
    right: cython.int = 1 if cols > 0 else -1
    rows, cols = abs(rows), abs(cols)
    if rows + cols > most_steps(run):  # `max_cost` may bind
        return False
    has_diagonals: cython.bint = terrain.moves.metric == OCTILE
    size: cython.size_t = (rows + cols + 1) * cython.sizeof(cython.int)
    trail = cython.cast(cython.p_int, reserve(cython.address(run.scratch.trail), size))
    trail[0] = run.goal
    steps: cython.int = 0
    while rows or cols:
        here = terrain.blocked + trail[steps]
        if has_diagonals and rows and cols and not here[down] | here[right] | here[down + right]:
            step: cython.int = down + right
            rows, cols = rows - 1, cols - 1
        elif cols > rows * has_diagonals and not here[right]:
            step, cols = right, cols - 1
        elif rows > cols * has_diagonals and not here[down]:
            step, rows = down, rows - 1
        else:
            return False
        trail[steps + 1] = trail[steps] + step
        steps += 1
    run.found, run.trail_length, run.expanded = True, steps + 1, steps + 1
    return True
