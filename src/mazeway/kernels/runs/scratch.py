"""Working memory for searches, reused so that time follows the cells searched, not the grid."""

from __future__ import annotations

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.buffer import Buffer
from cython.cimports.mazeway.kernels.basics.intrinsics import highest_bit
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.runs.scratch import BUCKETS, NodeStates

cnp.import_array()

# Grids up to 2048×2048 share their scratch, so that a new grid's first search allocates nothing.
# Twice that much is kept at most. A larger grid keeps its own, which is freed with it.
SHARED_NODES = cython.declare(cython.size_t, 4_300_000)
shared_spares = cython.declare(list, [])


@cython.cfunc
def borrow_scratch(board: Board, node_count: cython.size_t) -> Scratch:
    """Clean scratch for one search at a time. The GIL guards the lists of spares."""
    spares: list[Scratch] = shared_spares
    if node_count > SHARED_NODES:
        if board.spare_scratch is None:
            board.spare_scratch = []
        spares = board.spare_scratch
    scratch: Scratch = spares.pop() if spares else Scratch(node_count)
    if scratch.capacity < node_count:
        scratch = Scratch(node_count)
    scratch.home = spares
    scratch.node_count = node_count
    return scratch


@cython.cfunc
def trim(buffer: cython.pointer[Buffer], most: cython.size_t) -> None:
    """A frontier that was huge once is not worth keeping."""
    if buffer.capacity > most:
        free(buffer.data)
        buffer[0] = Buffer(cython.NULL, 0)


@cython.final
@cython.no_gc
@cython.cclass
class Scratch:
    nodes: NodeStates
    node_count: cython.size_t
    frontier: Buffer[2]
    buckets: Buffer[257]
    trail: Buffer
    targets: Buffer
    jump_cache: Buffer
    small_pages: cython.p_void
    arrays: dict[str, object]
    home: list[Scratch]

    def __init__(self, capacity: cython.size_t) -> None:
        self.capacity = capacity
        self.arrays = {}
        ring: cython.size_t = 1 << highest_bit(capacity // 16 + 64)
        self.nodes.marks = cython.cast(
            cython.p_uchar, self.allocate("marks", capacity, cnp.NPY_UINT8)
        )
        self.nodes.touched = cython.cast(cython.p_int, self.allocate("touched", ring, cnp.NPY_INT))
        self.nodes.touched_mask = ring - 1

    def __dealloc__(self) -> None:
        free(self.frontier[0].data)
        free(self.frontier[1].data)
        free(self.trail.data)
        free(self.targets.data)
        free(self.jump_cache.data)
        free(self.small_pages)
        i: cython.int
        for i in range(BUCKETS + 1):
            free(self.buckets[i].data)

    @cython.cfunc
    @cython.exceptval(check=True)
    def allocate(self, name: str, count: cython.size_t, dtype: cython.int) -> cython.p_void:
        size: cnp.npy_intp = count
        self.arrays[name] = cnp.PyArray_ZEROS(1, cython.address(size), dtype, False)
        return cnp.PyArray_DATA(self.arrays[name])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def need_costs(self) -> cython.int:
        if self.nodes.costs == cython.NULL:
            with cython.gil:
                costs = self.allocate("costs", self.capacity, cnp.NPY_UINT64)
                self.nodes.costs = cython.cast(cython.pointer[uint64_t], costs)
        self.costs_in_use = True
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def need_parents(self) -> cython.int:
        if self.nodes.parents == cython.NULL:
            with cython.gil:
                parents = self.allocate("parents", self.capacity, cnp.NPY_INT)
                self.nodes.parents = cython.cast(cython.p_int, parents)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expect_scatter(self) -> cython.void:
        """Before `need_costs` and `need_parents`, for a search that reaches a few cells far apart.

        NumPy asks for huge pages, which suit a flood. On a vast grid, each cell would clear one.
        """
        if self.capacity > 4 * SHARED_NODES and not self.nodes.costs and not self.nodes.parents:
            self.small_pages = calloc(
                self.capacity, cython.sizeof(uint64_t) + cython.sizeof(cython.int)
            )
            if self.small_pages:
                self.nodes.costs = cython.cast(cython.pointer[uint64_t], self.small_pages)
                self.nodes.parents = cython.cast(cython.p_int, self.nodes.costs + self.capacity)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wipe(self) -> cython.void:
        """Undo what was touched; after a wide search it is quicker to clear everything."""
        nodes = self.nodes
        i: cython.size_t
        if nodes.touched_count > min(nodes.touched_mask, self.node_count // 16):
            memset(nodes.marks, 0, self.node_count)
            if self.costs_in_use:
                memset(nodes.costs, 0, self.node_count * cython.sizeof(uint64_t))
        else:
            for i in range(nodes.touched_count):
                nodes.marks[nodes.touched[i]] = 0
            if self.costs_in_use:
                for i in range(nodes.touched_count):
                    nodes.costs[nodes.touched[i]] = 0
        self.nodes.touched_count = 0
        self.costs_in_use = False

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def give_back(self, was_large: cython.bint) -> cython.int:
        self.wipe()
        trim(cython.address(self.frontier[0]), 1 << 24)
        trim(cython.address(self.frontier[1]), 1 << 24)
        trim(cython.address(self.trail), 1 << 24)
        i: cython.int
        for i in range(BUCKETS + 1 if was_large else 0):
            trim(cython.address(self.buckets[i]), 1 << 18)
        kept: cython.size_t = self.capacity
        spare: Scratch
        for spare in shared_spares:
            kept += spare.capacity
        if self.home is not shared_spares or kept <= 2 * SHARED_NODES:
            self.home.append(self)
        self.home = shared_spares  # or a large grid's spares would keep one another alive
        return 0
