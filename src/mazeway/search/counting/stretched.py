"""Plans for a long, narrow block, whose count has so many digits that adding them is the work.

One sweep adds ever longer numbers at every node, so its time grows with the square of the length.
Here the sweep starts afresh on each stretch, and gives a matrix of small numbers: the ways from
each state before the stretch to each state after it. The matrices are then multiplied in pairs.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazeway.kernels.basics.job import Job
from mazeway.kernels.paths.frontier import Frontier
from mazeway.search.counting.hashed import HashedPlan

Matrix = NDArray[np.uint8]
"""Whole numbers, shaped (rows, cols, digits): each in base 256, lowest digit first."""

STRETCH_CYCLES = 500  # a stretch adds about this many bits to the count
LEAST_STRETCHES = 8
BYTES_A_DIGIT = 64  # while two matrices are multiplied
# A sum of this many products of digits is below 2**42. Floats then err by far less than 1/2.
MOST_TERMS = 2**26


@dataclass
class StretchedPlan:
    sweep: HashedPlan
    cycles: NDArray[np.int64]
    """How many the edges have before each turn of the sweep, and after the last."""
    cuts: list[int]
    seconds: float
    least_memory: float
    likely_memory: float

    def count(self, job: Job) -> int:
        frontier = Frontier(job, self.sweep.graph)
        matrices = []
        for first, past in pairwise(self.cuts):
            lane = int(self.cycles[past] - self.cycles[first]) // 64 + 1  # in 64-bit limbs
            before = frontier.states
            frontier.restart_tallies(lane)
            for node in self.sweep.order[first:past].tolist():
                frontier.decide(node, 3, first / self.cuts[-1] / 2)
            matrices.append(stretch_matrix(frontier.tallies(), before, 8 * lane))
        matrices[0] = matrices[0][:1]  # no path is finished before the first node
        return int.from_bytes(chain_product(job, matrices)[0, -1].tobytes(), "little")


def stretched_plans(job: Job, sweep: HashedPlan) -> list[StretchedPlan]:
    """A plan that follows the sweep's order, if the block is long enough to gain by it."""
    graph = sweep.graph
    bits = graph.edges // 2 - graph.size
    if bits < LEAST_STRETCHES * STRETCH_CYCLES:
        return []
    cycles = np.append(0, Frontier(job, graph).cycles_after(sweep.order))
    # Each stretch ends where the frontier is narrowest, among its last tenth of turns.
    marks = np.unique(np.searchsorted(cycles, np.arange(0, bits, STRETCH_CYCLES))).tolist()
    windows = [(past - (past - first + 9) // 10, past) for first, past in pairwise(marks)]
    cuts = [first + int(sweep.states[first:past].argmin()) + 1 for first, past in windows]
    states = float(sweep.states[np.subtract(cuts, 1)].max()) / 2 if cuts else math.inf
    digits = (states + 1) ** 2 * bits / 8
    seconds = float(sweep.states.sum()) * (10 + states * STRETCH_CYCLES / 256) * 1e-9
    seconds += graph.size * 2e-7 + digits * math.log2(len(cuts) + 1) * 1.5e-8
    seconds += digits * states * 1e-9
    memory = digits * BYTES_A_DIGIT / 2
    return [StretchedPlan(sweep, cycles, [0, *cuts, graph.size], seconds, memory, memory)]


def stretch_matrix(tallies: list[bytes], before: int, digits: int) -> Matrix:
    """The last row and column stand for the finished paths, which stay finished."""
    lanes = b"".join(tally.ljust((before + 1) * digits, b"\0") for tally in tallies)
    matrix = np.frombuffer(lanes, np.uint8).reshape(len(tallies), -1, digits).swapaxes(0, 1).copy()
    matrix[-1, -1, 0] = 1
    return matrix


def chain_product(job: Job, matrices: list[Matrix]) -> Matrix:
    if len(matrices) == 1:
        return matrices[0]
    half = len(matrices) // 2
    return product(job, chain_product(job, matrices[:half]), chain_product(job, matrices[half:]))


def product(job: Job, left: Matrix, right: Matrix) -> Matrix:
    """Multiply by the fast Fourier transform, which takes time nearly in proportion to digits."""
    length = left.shape[2] + right.shape[2]
    too_long = len(right) * min(left.shape[2], right.shape[2]) > MOST_TERMS
    job.expect(math.inf if too_long else BYTES_A_DIGIT * max(left.size, right.size))
    job.make_time()
    unit = 1 << max(length.bit_length() - 3, 0)
    padded = -(-length // unit) * unit  # 4 to 8 times a power of two, which transforms quickly
    spectra = (np.fft.rfft(matrix.astype(float), padded) for matrix in (left, right))
    sums = np.fft.irfft(np.einsum("ikf,kjf->ijf", *spectra), padded)[..., :length]
    return carried(np.rint(sums).astype("<u8"))


def carried(sums: NDArray[np.uint64]) -> Matrix:
    """From sums that overflow their digits. Python's integers do the carrying, all in one row."""
    sums = np.pad(sums, ((0, 0), (0, 0), (0, 8)))
    parts = sums.reshape(-1, 1).view(np.uint8).T
    total = sum(int.from_bytes(parts[place].tobytes(), "little") << 8 * place for place in range(6))
    matrix = np.frombuffer(total.to_bytes(sums.size, "little"), np.uint8).reshape(sums.shape)
    return matrix[..., : np.flatnonzero(matrix.any(axis=(0, 1))).max(initial=0) + 1]
