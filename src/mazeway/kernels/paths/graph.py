"""A graph as adjacency lists, laid end to end."""

import cython
from cython.cimports.mazeway.kernels.paths.job import Arena, Job


@cython.final
@cython.cclass
class Graph:
    def __init__(self, job: Job, size: cython.int, edges: cython.int) -> None:
        """Room for so many nodes and edges, to be filled in."""
        self.arena = Arena(job)
        self.size = size
        self.first = cython.cast(cython.p_int, self.arena.take(size + 1, cython.sizeof(cython.int)))
        self.heads = cython.cast(cython.p_int, self.arena.take(edges, cython.sizeof(cython.int)))

    @property
    def edges(self) -> int:
        return int(self.first[self.size])
