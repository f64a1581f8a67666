"""The graph that contraction edits, and its search for witnesses.

A witness is another route between two nodes that costs no more, so that no arc need join them.
Only witnesses of up to three arcs are looked for, which takes no heap and hardly a branch.
One that is missed costs a needless arc, never a wrong answer.
"""

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.mazeway.kernels.hierarchy.arcs import (
    IN,
    NO_ARC,
    OUT,
    Arc,
    ArcList,
    append,
    at_most,
)
from cython.cimports.mazeway.kernels.hierarchy.working_graph import arcs_of


@cython.final
@cython.cclass
class WorkingGraph:
    """Every arc is in two lists, one at each end. Costs must be positive."""

    arc_count: cython.longlong
    work: cython.longlong

    def __init__(self, nodes: cython.int, symmetric: cython.bint) -> None:
        self.sides = 1 if symmetric else 2
        self.distance = np.full(nodes, np.inf)
        self.reached = np.empty(nodes + 1, np.intc)
        lists = calloc(nodes * self.sides + 1, cython.sizeof(ArcList))
        if lists == cython.NULL:
            raise MemoryError
        self.lists = cython.cast(cython.pointer[ArcList], lists)
        self.nodes = nodes

    def __dealloc__(self) -> None:
        i: cython.int
        for i in range(self.nodes * self.sides):
            free(self.lists[i].arcs)
        free(self.lists)

    def add(
        self, tails: cython.int[::1], heads: cython.int[::1], costs: cython.double[::1]
    ) -> None:
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(tails)):
                if tails[i] != heads[i]:
                    self.link(Arc(costs[i], tails[i], heads[i], NO_ARC, NO_ARC))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def link(self, arc: Arc) -> cython.int:
        """Add an arc from its owner to its target, unless one as cheap is there."""
        mirrored: Arc = Arc(arc.cost, arc.target, arc.owner, arc.second, arc.first)
        self.put(arcs_of(self, arc.owner, OUT), arc)
        return self.put(arcs_of(self, arc.target, IN), mirrored)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def put(self, arcs: cython.pointer[ArcList], arc: Arc) -> cython.int:
        i: cython.int
        for i in range(arcs.size):
            if arcs.arcs[i].target == arc.target:
                if arc.cost < arcs.arcs[i].cost:
                    arcs.arcs[i] = arc
                return 0
        self.arc_count += 1
        return append(arcs, arc)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def remove(self, arcs: cython.pointer[ArcList], target: cython.int) -> cython.void:
        i: cython.int = 0
        while arcs.arcs[i].target != target:
            i += 1
        arcs.size -= 1
        arcs.arcs[i] = arcs.arcs[arcs.size]
        self.arc_count -= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def isolate(self, node: cython.int) -> cython.void:
        """Take a node out of the graph."""
        side: cython.int
        i: cython.int
        for side in range(self.sides):
            arcs = arcs_of(self, node, side)
            for i in range(arcs.size):
                self.remove(arcs_of(self, arcs.arcs[i].target, 1 - side), node)
            self.arc_count -= arcs.size
            free(arcs.arcs)
            arcs[0] = ArcList(cython.NULL, 0, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_needless(self, node: cython.int) -> cython.void:
        """Remove the node's arcs that have a witness."""
        side: cython.int
        i: cython.int
        for side in range(self.sides):
            arcs = arcs_of(self, node, side)
            self.search_near(node, side, node)
            for i in range(arcs.size - 1, -1, -1):
                target: cython.int = arcs.arcs[i].target
                if self.has_witness(target, side, arcs.arcs[i].cost):
                    self.remove(arcs_of(self, target, 1 - side), node)
                    self.remove(arcs, target)
            self.reset()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def search_near(self, source: cython.int, side: cython.int, avoided: cython.int) -> cython.void:
        """Find the distances over two arcs from the source, not through `avoided`."""
        self.distance[source] = 0
        self.reached[0] = source
        self.reached_count = 1
        self.relax(source, side)
        neighbours: cython.int = self.reached_count
        i: cython.int
        for i in range(1, neighbours):
            if self.reached[i] != avoided:
                self.relax(self.reached[i], side)
        self.distance[avoided] = INFINITY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def relax(self, node: cython.int, side: cython.int) -> cython.void:
        arcs: ArcList = arcs_of(self, node, side)[0]
        distance = cython.address(self.distance[0])
        reached = cython.address(self.reached[0])
        so_far: cython.double = distance[node]
        count: cython.int = self.reached_count
        i: cython.int
        for i in range(arcs.size):
            target: cython.int = arcs.arcs[i].target
            known: cython.double = distance[target]
            reached[count] = target
            count += known >= INFINITY
            distance[target] = min(known, so_far + arcs.arcs[i].cost)
        self.reached_count = count
        self.work += arcs.size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_witness(self, node: cython.int, side: cython.int, cost: cython.double) -> cython.bint:
        """After `search_near`: whether one more arc reaches the node within the cost."""
        arcs: ArcList = arcs_of(self, node, 1 - side)[0]
        best: cython.double = INFINITY
        i: cython.int
        for i in range(arcs.size):
            best = min(best, self.distance[arcs.arcs[i].target] + arcs.arcs[i].cost)
        self.work += arcs.size
        return at_most(best, cost)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reset(self) -> cython.void:
        i: cython.int
        for i in range(self.reached_count):
            self.distance[self.reached[i]] = INFINITY
        self.reached_count = 0
