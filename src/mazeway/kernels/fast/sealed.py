"""Notice that the goals cannot be reached, before a search floods the whole map to find that out.

A short flood from the goal finds a small pocket. For a room of any size, a board labels its
regions, once the searches that found no route have done about as much work as that takes.
"""

from typing import Any

import cython
from cython.cimports.mazeway.kernels.fast.sealed import LARGEST_POCKET
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.survey import (
    DIAGONALS,
    EIGHT_WAY,
    NO_DIAGONALS,
    ONLY_WALLS,
)
from cython.cimports.mazeway.kernels.model.terrain import flat_index
from cython.cimports.mazeway.kernels.runs.run import Run, gap

from mazeway.kernels.regions import label_regions


def regions_of(board: Board, build: bool) -> Any:
    """The board's labels, by cell; None if it has none yet, unless `build`."""
    if build and board.regions_array is None:
        labels = label_regions(Run(board))
        if board.regions_array is None:  # or another thread was quicker
            board.regions_array = labels
            board.point_at_arrays()
    return board.regions_array


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def note_failure(run: Run, work_a_visit: cython.int) -> cython.int:
    with cython.gil:
        run.board.wasted += run.expanded * work_a_visit
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def is_sealed_off(run: Run) -> cython.int:
    terrain = run.terrain
    if not terrain.regions and run.board.wasted > terrain.size:
        with cython.gil:
            regions_of(run.board, True)
    if not terrain.regions:
        return is_in_pocket(run)
    region: cython.int = terrain.regions[flat_index(terrain, run.start)]
    i: cython.int
    for i in range(run.goal_count):
        if terrain.regions[flat_index(terrain, run.goals[i])] == region:
            return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_in_pocket(run: Run) -> cython.bint:
    """Floods few cells, by comparison with the search to come."""
    terrain = run.terrain
    if not (
        run.goal
        and terrain.traits & ONLY_WALLS
        and terrain.traits & (NO_DIAGONALS | EIGHT_WAY | DIAGONALS)
    ):
        return False
    marks = run.nodes.marks
    # Only a diagonal that squeezes between two walls reaches what straight moves cannot.
    moves: cython.int = 2 * terrain.dimensions if terrain.moves.open_sides else terrain.moves.count
    patience: cython.int = min(gap(run) // 8 + 4, LARGEST_POCKET)
    pocket = cython.declare(cython.int[1056])
    pocket[0] = run.goal
    marks[run.goal] = True
    size: cython.int = 1
    head: cython.int = 0
    move: cython.int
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
