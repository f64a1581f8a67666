# cython: infer_types=True
"""Each agent's distance table, by breadth-first search backward from its goal."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.agents.instance import UNREACHABLE, ints, keep

cnp.import_array()

NO_WAY = UNREACHABLE


@cython.final
@cython.cclass
class EdgesIn:
    """The edges that enter each vertex, without waiting."""

    arrays: list[Any]
    vertices: cython.int
    first: cython.p_int
    tails: cython.p_int

    def __init__(self, roadmap: Any) -> None:
        self.arrays = []
        self.vertices = len(roadmap.cells)
        first = np.zeros(self.vertices + 1, np.intc)
        np.cumsum(np.bincount(roadmap.heads) - 1, out=first[1:])
        self.first = cython.cast(cython.p_int, keep(self.arrays, first))
        tails = np.zeros(first[self.vertices] + 4, np.intc)  # `gather` reads past the end
        self.tails = cython.cast(cython.p_int, keep(self.arrays, tails))

        filled = first.copy()
        free_slot = ints(filled)
        first_edge = ints(roadmap.first_edge)
        heads = ints(roadmap.heads)
        for tail in range(self.vertices):
            for edge in range(first_edge[tail] + 1, first_edge[tail + 1]):
                self.tails[free_slot[heads[edge]]] = tail
                free_slot[heads[edge]] += 1

    def fill(self, tables: Any, goals: Any) -> None:
        """Write the distances to each goal into its row of `tables`."""
        scratch: list[Any] = []
        edges = self.first[self.vertices]
        ring = cython.cast(cython.p_int, keep(scratch, np.empty(self.vertices + 1, np.intc)))
        nearby = cython.cast(cython.p_int, keep(scratch, np.empty(edges + 4, np.intc)))
        unseen = cython.cast(cython.p_uchar, keep(scratch, np.empty(self.vertices, np.uint8)))
        table = cython.cast(cython.pointer[uint16_t], cnp.PyArray_DATA(tables))
        sources = ints(goals)
        count: cython.Py_ssize_t = len(goals)
        with cython.nogil:
            for i in range(count):
                memset(table, 0xFF, self.vertices * cython.sizeof(uint16_t))
                memset(unseen, True, self.vertices)
                nearby[0] = sources[i]
                size: cython.Py_ssize_t = 1
                steps: cython.int = 0
                while size:
                    size = keep_unseen(nearby, size, unseen, ring)
                    size = self.gather(ring, size, table, steps, nearby)
                    # Past what a table holds, too short does less harm than too long.
                    steps = min(steps + 1, UNREACHABLE - 1)
                table += self.vertices

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def gather(
        self,
        ring: cython.p_int,
        size: cython.Py_ssize_t,
        table: cython.pointer[uint16_t],
        steps: cython.int,
        nearby: cython.p_int,
    ) -> cython.Py_ssize_t:
        """Note the distance of a ring of vertices, and list all that lead into it."""
        first, tails = self.first, self.tails
        count: cython.Py_ssize_t = 0
        for i in range(size):
            vertex: cython.Py_ssize_t = ring[i]
            table[vertex] = steps
            edges = tails + first[vertex]
            length: cython.Py_ssize_t = first[vertex + 1] - first[vertex]
            copied: cython.Py_ssize_t = 0
            while True:  # four at a time, so that the number of turns is easy to predict
                memcpy(nearby + count + copied, edges + copied, 4 * cython.sizeof(cython.int))
                copied += 4
                if copied >= length:
                    break
            count += length
        return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def keep_unseen(
    nearby: cython.p_int, size: cython.Py_ssize_t, unseen: cython.p_uchar, ring: cython.p_int
) -> cython.Py_ssize_t:
    """Each vertex is written, but counted only if it is new: there is no branch to mispredict."""
    count: cython.Py_ssize_t = 0
    for i in range(size):
        vertex = nearby[i]
        ring[count] = vertex
        count += unseen[vertex]
        unseen[vertex] = False
    return count
