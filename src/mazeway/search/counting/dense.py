"""Plans that count on part of the square lattice, with the states in a dense array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.kernels.basics.job import Job
from mazeway.kernels.paths.block import DOWN, RIGHT, Block
from mazeway.kernels.paths.lattice import Sweep
from mazeway.kernels.paths.tallies import DIGIT_BITS
from mazeway.kernels.paths.words import MAX_LENGTH, Words

Edges = NDArray[np.bool_]


class DensePlan:
    """A sweep from the top row down. An end of the path in the first or last row costs least."""

    def __init__(self, right: Edges, down: Edges, ends: Sequence[Cell], cycles: int) -> None:
        self.right, self.down, self.cycles = right, down, cycles
        rows, cols = right.shape
        ends = sorted(ends)
        self.entry = ends.pop(0)[1] if ends[0][0] == 0 else None
        self.way_out = ends.pop()[1] if ends[-1][0] == rows - 1 else None
        self.inner_ends = ends

        # The words in use at first, and from each inner end on.
        self.stages = [Words(Job(), cols, self.entry is not None, 0)]
        nesting = 0
        for row, col in ends:
            nesting = max(nesting, min(row, col, cols - 1 - col))  # pieces that can pass round it
            self.stages.append(Words(Job(), cols, self.stages[-1].loose_ends + 1, nesting))

        # Each row costs in proportion to its states, and so does each change of stage.
        states = np.array([words.states for words in self.stages], float)
        self.row_work = states[np.searchsorted([row for row, _ in ends], np.arange(rows), "right")]
        digits = cycles // DIGIT_BITS + 1  # no tally can pass 2**cycles
        work = float(self.row_work.sum() + states[:-1].sum())
        self.seconds = work * (25 + 0.2 * cols * digits) * 1e-9 + rows * cols * 5e-7
        self.least_memory = self.likely_memory = 8 * digits * float(states[-2:].sum())

    def count(self, job: Job) -> int:
        job.expect(self.least_memory)
        stages = iter(self.stages)
        sweep = Sweep(job, next(stages), self.cycles, self.entry)
        down = self.down.copy()
        if self.way_out is not None:
            down[-1, self.way_out] = True
        done, cols = 0.0, down.shape[1]
        for row, share in enumerate((self.row_work / self.row_work.sum() / cols).tolist()):
            edges = zip(self.right[row].tolist(), down[row].tolist(), strict=True)
            for col, (has_right, has_down) in enumerate(edges):
                if (row, col) in self.inner_ends:
                    sweep.end_here(col, next(stages))
                sweep.cross(col, has_right, has_down, done)
                done += share
        return int(sweep.total(self.way_out))


def dense_plans(block: Block) -> list[DensePlan]:
    """A plan for sweeping from each short side of the block, if it lies on the lattice."""
    lattice = block.lattice(MAX_LENGTH)
    if lattice is None:
        return []
    edges, first_end, last_end = lattice
    right, down, ends = edges & RIGHT > 0, edges & DOWN > 0, [first_end, last_end]
    cycles = int(np.count_nonzero(right) + np.count_nonzero(down)) - block.count
    plans = []
    for _ in range(4):
        rows, cols = right.shape
        if cols <= min(rows + 2, MAX_LENGTH):
            plans.append(DensePlan(right, down, ends, cycles))
        # A quarter turn clockwise.
        ends = [(col, rows - 1 - row) for row, col in ends]
        right, down = np.roll(down, 1, 0)[::-1].T, right[::-1].T
    return plans
