"""Contraction: take nodes out of a graph one by one, adding shortcuts that keep every distance.

A node's rank is its turn in that order, and it keeps the arcs that it had when it left, all of
which lead to higher ranks. The nodes that never leave are the core.
Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies" (2008).
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import floor
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.basics.intrinsics import double_of
from cython.cimports.mazeway.kernels.hierarchy.arcs import IN, OUT, Arc, ArcList, append, at_most
from cython.cimports.mazeway.kernels.hierarchy.contraction import MOST_ARCS
from cython.cimports.mazeway.kernels.hierarchy.path import Position
from cython.cimports.mazeway.kernels.hierarchy.working_graph import WorkingGraph, arcs_of
from numpy.typing import NDArray

ARC = np.dtype(
    [("cost", "f8"), ("owner", "i4"), ("target", "i4"), ("first", "i4"), ("second", "i4")],
    align=True,
)

WORK_A_RATING = cython.declare(cython.int, 600)  # beyond the arcs read, in the same unit
WORK_BETWEEN_PAUSES = cython.declare(cython.int, 2_000_000)


@cython.final
@cython.cclass
class Contraction:
    graph: WorkingGraph
    waiting: Heap  # the nodes still in the graph, least important first
    waiting_buffer: Buffer
    rated: cython.int
    positions: cython.int[:, ::1]
    bias: cython.double[::1]
    depth: cython.int[::1]  # the longest chain of contracted nodes below each node
    shortcuts: ArcList  # those that `importance` last found needed
    ranked: cython.int
    order: cython.int[::1]
    offsets: cython.int[::1]  # where each list begins in `arcs`
    arcs: ArcList

    def __init__(self, graph: WorkingGraph, positions: Any = None, bias: Any = None) -> None:
        """For subgoals, give each one's (row, col), and a `bias` to add to its importance."""
        self.graph = graph
        self.bias = bias
        self.positions = positions
        self.waiting.buffer = cython.address(self.waiting_buffer)
        self.depth = np.zeros(graph.nodes, np.intc)
        self.order = np.empty(graph.nodes, np.intc)
        self.offsets = np.zeros(graph.nodes * graph.sides + 1, np.intc)

    def __dealloc__(self) -> None:
        free(self.waiting_buffer.data)
        free(self.shortcuts.arcs)
        free(self.arcs.arcs)

    @property
    def remaining(self) -> int:
        return int(self.graph.nodes - self.ranked)

    @property
    def work(self) -> int:
        return int(self.graph.work)

    @property
    def arc_count(self) -> int:
        return int(self.arcs.size + self.graph.arc_count)

    def advance(self, core_size: cython.int) -> bool:
        """Work for a moment towards a core of that size. Returns whether there is more to do."""
        pause: cython.longlong = self.graph.work + WORK_BETWEEN_PAUSES
        with cython.nogil:
            while self.graph.nodes - self.ranked > core_size and self.graph.work < pause:
                if self.rated < self.graph.nodes:
                    self.consider(self.rated, -1)
                    self.rated += 1
                elif self.waiting.size:
                    # Its importance has changed if a neighbour has left since it was rated.
                    node: cython.int = pop(cython.address(self.waiting))
                    rival = top(cython.address(self.waiting))
                    self.consider(node, double_of(rival.priority) if self.waiting.size else 1e300)
                else:
                    break
        return bool(self.graph.work >= pause)

    def core(self) -> NDArray[np.intc]:
        is_left = np.ones(self.graph.nodes, bool)
        is_left[np.asarray(self.order)[: self.ranked]] = False
        return np.flatnonzero(is_left).astype(np.intc)

    def finish(self, core: cython.int[::1]) -> tuple[Any, Any, Any]:
        """Rank the core last, in the order given: (nodes by rank, offsets, arcs between ranks)."""
        i: cython.int
        with cython.nogil:
            for i in range(len(core)):
                self.rank(core[i])
        ranks: cython.int[::1] = np.empty(self.graph.nodes, np.intc)
        table = np.empty(self.arcs.size, ARC)
        arcs: Arc[::1] = table
        with cython.nogil:
            for i in range(self.ranked):
                ranks[self.order[i]] = i
            for i in range(self.arcs.size):
                arcs[i] = self.arcs.arcs[i]
                arcs[i].owner = ranks[arcs[i].owner]
                arcs[i].target = ranks[arcs[i].target]
        return np.asarray(self.order), np.asarray(self.offsets), table

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def consider(self, node: cython.int, bar: cython.double) -> cython.int:
        """Contract the node if its importance is at most `bar`, or else make it wait."""
        self.graph.work += WORK_A_RATING
        if max(arcs_of(self.graph, node, IN).size, arcs_of(self.graph, node, OUT).size) > MOST_ARCS:
            return 0
        importance: cython.double = self.importance(node)
        if importance <= bar:
            return self.contract(node)
        # Nodes that tie come out in reading order, which keeps neighbours in the cache.
        return push(cython.address(self.waiting), node, importance, self.graph.nodes - node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def importance(self, node: cython.int) -> cython.double:
        """Low for a node that needs few shortcuts, has few arcs and has little below it."""
        self.graph.drop_needless(node)
        self.find_shortcuts(node)
        arcs: cython.double = (
            arcs_of(self.graph, node, IN).size + arcs_of(self.graph, node, OUT).size
        )
        growth: cython.double = self.shortcuts.size * (2 // self.graph.sides) / max(arcs, 1)
        # Rounded, so that small changes spare a node another wait, and many nodes tie.
        if self.positions is None:
            return floor(4 * growth + 0.08 * arcs + 0.5 * self.depth[node])
        # These weights keep the graph of subgoals sparser where walls are scattered.
        return floor(4 * growth + 0.05 * arcs + 0.15 * self.depth[node] + self.bias[node])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_shortcuts(self, node: cython.int) -> cython.int:
        """List the routes through the node that have no witness, by their places in its lists."""
        ins: ArcList = arcs_of(self.graph, node, IN)[0]
        outs: ArcList = arcs_of(self.graph, node, OUT)[0]
        symmetric: cython.bint = self.graph.sides == 1
        self.shortcuts.size = 0
        headings = cython.declare(Position[MOST_ARCS])
        i: cython.int
        j: cython.int
        for i in range(outs.size if self.positions is not None else 0):
            headings[i] = self.heading(outs.arcs[i])
        for i in range(ins.size - symmetric):
            tail: cython.int = ins.arcs[i].target
            for j in range(i + 1 if symmetric else 0, outs.size):
                if self.positions is not None and is_acute(headings[i], headings[j]):
                    continue
                if not self.graph.reached_count:
                    self.graph.search_near(tail, OUT, node)
                head: cython.int = outs.arcs[j].target
                cost: cython.double = ins.arcs[i].cost + outs.arcs[j].cost
                if not (
                    at_most(self.graph.distance[head], cost)
                    or self.graph.has_witness(head, OUT, cost)
                ):
                    append(cython.address(self.shortcuts), Arc(cost, tail, head, i, j))
            self.graph.reset()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def heading(self, arc: Arc) -> Position:
        """The offset from an arc's owner to the first subgoal along it."""
        first: cython.int = arc.target
        if arc.first >= 0:
            half = self.arcs.arcs + arc.first
            while half.first >= 0:
                half = self.arcs.arcs + half.second
            first = half.owner
        return Position(
            self.positions[first, 0] - self.positions[arc.owner, 0],
            self.positions[first, 1] - self.positions[arc.owner, 1],
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def contract(self, node: cython.int) -> cython.int:
        first_out: cython.int = self.arcs.size
        self.rank(node)
        first_in: cython.int = self.arcs.size - arcs_of(self.graph, node, IN).size
        self.graph.isolate(node)
        i: cython.int
        for i in range(first_out, self.arcs.size):
            neighbour: cython.int = self.arcs.arcs[i].target
            self.depth[neighbour] = max(self.depth[neighbour], self.depth[node] + 1)
        for i in range(self.shortcuts.size):
            shortcut: Arc = self.shortcuts.arcs[i]
            shortcut.first += first_in
            shortcut.second += first_out
            self.graph.link(shortcut)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rank(self, node: cython.int) -> cython.int:
        """Give the node the next rank, and keep its arcs as they are now."""
        side: cython.int
        i: cython.int
        for side in range(self.graph.sides):
            ways = arcs_of(self.graph, node, side)
            for i in range(ways.size):
                append(cython.address(self.arcs), ways.arcs[i])
            self.offsets[self.ranked * self.graph.sides + side + 1] = self.arcs.size
        self.order[self.ranked] = node
        self.ranked += 1
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_acute(one: Position, other: Position) -> cython.bint:
    """No shortest route on a plain grid turns so sharply, so it needs no shortcut."""
    along_rows: cython.longlong = cython.cast(cython.longlong, one.row) * other.row
    return along_rows + cython.cast(cython.longlong, one.col) * other.col > 0
