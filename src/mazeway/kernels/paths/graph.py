"""A graph as adjacency lists, laid end to end."""

from __future__ import annotations

import cython
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick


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

    def joined_with(self, other: Graph) -> Graph:
        """The graph that has the edges of both, each once. The nodes must be the same."""
        job: Job = self.arena.job
        joined: Graph = Graph(job, self.size, self.edges + other.edges)
        arena: Arena = Arena(job)
        last_seen_from = cython.cast(cython.p_int, arena.take(self.size, cython.sizeof(cython.int)))
        edges: cython.int = 0
        node: cython.int
        edge: cython.int
        graph: Graph
        for node in range(self.size):
            for graph in self, other:
                for edge in range(graph.first[node], graph.first[node + 1]):
                    if last_seen_from[graph.heads[edge]] != node + 1:
                        last_seen_from[graph.heads[edge]] = node + 1
                        joined.heads[edges] = graph.heads[edge]
                        edges += 1
            joined.first[node + 1] = edges
            tick(job, 4)
        return joined
