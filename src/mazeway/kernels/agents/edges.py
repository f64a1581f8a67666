# cython: infer_types=True
"""The arrays of a roadmap, from a grid's list of moves."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.agents.instance import NOWHERE, ints

cnp.import_array()


def group_edges(sources: Any, targets: Any, vertex_at: Any, vertices: cython.int) -> Any:
    """`first_edge` and `heads`, for moves between flat indices. Repeated moves are left out."""
    count: cython.Py_ssize_t = len(sources)
    arrays = np.ones(vertices + 1, np.intc), np.empty(count + vertices, np.intc)
    first, heads = ints(arrays[0]), ints(arrays[1])
    scratch = np.full(vertices, NOWHERE, np.intc)
    last_tail = ints(scratch)
    source, target, vertex = ints(sources), ints(targets), ints(vertex_at)
    with cython.nogil:
        # A counting sort, which leaves each vertex's first place free.
        for i in range(count):
            first[vertex[source[i]]] += 1
        for tail in range(1, vertices + 1):
            first[tail] += first[tail - 1]
        for i in range(count - 1, -1, -1):
            first[vertex[source[i]]] -= 1
            heads[first[vertex[source[i]]]] = vertex[target[i]]
        kept: cython.int = 0
        for tail in range(vertices):
            begin, end = first[tail] - 1, first[tail + 1] - 1
            heads[begin] = tail
            first[tail] = kept
            for edge in range(begin, end):
                if last_tail[heads[edge]] != tail:
                    last_tail[heads[edge]] = tail
                    heads[kept] = heads[edge]
                    kept += 1
        first[vertices] = kept
    return arrays[0], arrays[1][:kept]


def number_crossings(
    cells: Any, first_edge: Any, heads: Any, shape: Any, wrap: cython.bint, is_diagonal: Any
) -> tuple[Any, int]:
    """The place that each edge crosses, and the number of places, which the vertices begin.

    Diagonals cross if they span the same square or cube. `is_diagonal` has three entries along
    each axis, for moves of -1, 0 and 1.
    """
    vertices: cython.int = len(cells)
    dimensions: cython.int = len(shape)
    sizes = np.array(shape, np.intc)
    crossings = np.full(len(heads), NOWHERE, np.intc)
    numbers = np.zeros(int(np.prod(shape)) << dimensions, np.intc)  # by lowest corner and axes
    size, crossing, number = ints(sizes), ints(crossings), ints(numbers)
    cell, first, head, diagonal = ints(cells), ints(first_edge), ints(heads), ints(is_diagonal)
    layer: cython.Py_ssize_t = len(numbers) >> dimensions
    places: cython.int = vertices
    with cython.nogil:
        for tail in range(vertices):
            for edge in range(first[tail] + 1, first[tail + 1]):
                corner: cython.Py_ssize_t = 0
                axes: cython.int = 0
                kind: cython.int = 0
                for axis in range(dimensions):
                    here, there = (
                        cell[tail * dimensions + axis],
                        cell[head[edge] * dimensions + axis],
                    )
                    move = there - here
                    if wrap and abs(move) == size[axis] - 1 > 1:
                        move = -1 if move > 0 else 1
                    if abs(move) > 1:
                        break
                    corner = corner * size[axis] + (here if move > 0 else there)
                    axes = 2 * axes + (move != 0)
                    kind = 3 * kind + move + 1
                else:
                    if diagonal[kind]:
                        box = number + axes * layer + corner
                        if not box[0]:
                            box[0] = places
                            places += 1
                        crossing[edge] = box[0]
    return crossings, places
