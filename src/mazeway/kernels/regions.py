"""Label the connected regions of a grid."""

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.basics.buffer import reserve
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    follow,
    link_count,
)
from cython.cimports.mazeway.kernels.runs.run import Run, count_visit
from numpy.typing import NDArray

cnp.import_array()


def label_regions(run: Run) -> NDArray[np.int32]:
    """Number the connected regions from 1, in reading order, whichever way their moves point."""
    run.board.pave()
    terrain = run.terrain
    padded = np.zeros((terrain.rows + 2, terrain.stride), np.int32)
    labels = cython.cast(cython.p_int, cnp.PyArray_DATA(padded))
    count: cython.int = 0
    cell: cython.int
    with cython.nogil:
        for cell in range(terrain.size):
            if not terrain.blocked[cell] and not labels[cell]:
                count += 1
                flood(run, labels, cell, count)
    return padded[1 : terrain.rows + 1, 1 : terrain.cols + 1].copy()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def flood(run: Run, labels: cython.p_int, cell: cython.int, label: cython.int) -> cython.int:
    terrain = run.terrain
    directions: cython.int = 1 if terrain.symmetric and not terrain.portals[0].first else 2
    size: cython.size_t = 0
    backward: cython.int
    link: cython.int
    labels[cell] = label
    while True:
        count_visit(run)
        for backward in range(directions):
            links: cython.int = link_count(terrain, cell, backward)
            room = reserve(cython.address(run.scratch.frontier[0]), (size + links) * 4)
            stack = cython.cast(cython.p_int, room)
            for link in range(links):
                neighbour: cython.int = follow(terrain, cell, link, backward)
                if neighbour != NOWHERE and not labels[neighbour]:
                    labels[neighbour] = label
                    stack[size] = neighbour
                    size += 1
        if not size:
            return 0
        size -= 1
        cell = stack[size]
