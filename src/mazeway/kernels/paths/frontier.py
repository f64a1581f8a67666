# cython: infer_types=True
"""Count the paths between the first and the last node of any graph, one node at a time.

The frontier is the nodes that are not decided yet but have a decided neighbour. Each has a slot,
and a state says for each slot what the edges picked so far do there. Choices that lead to the
same state have the same future, so only their number is kept. This is the frontier method of
Knuth's SIMPATH, holding two layers of states instead of the whole diagram.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.graph import Graph
from cython.cimports.mazeway.kernels.paths.layer import (
    BATCH,
    Layer,
    State,
    add_limbs,
    credit,
    entry_at,
    field,
    with_field,
)

# A field: the node has no edge, or two, or one. Then its piece of path leads to the start or the
# goal (which begin that way), or ends at another slot: MATE plus that slot.
EMPTY = cython.declare(cython.const[cython.int], 0)
FULL = cython.declare(cython.const[cython.int], 1)
LOOSE = cython.declare(cython.const[cython.int], 2)
MATE = cython.declare(cython.const[cython.int], 3)
ALL_FULL = cython.declare(cython.const[uint64_t], 0x84210842108421)

UNTOUCHED = cython.declare(cython.const[cython.int], 0)
DECIDED = cython.declare(cython.const[cython.int], -1)


@cython.final
@cython.cclass
class Frontier:
    """Call `decide` for each node, in an order from `ordering.py`."""

    job: Job
    graph: Graph
    arena: Arena
    slot_of: cython.p_int  # UNTOUCHED, DECIDED, or the slot plus one
    slots_taken: uint64_t
    cycles: cython.size_t  # among the edges so far; no tally can pass 2**cycles
    arrivals: State  # the start or the goal, if it has just joined the frontier
    onward: cython.p_int  # the slots at the other ends of the node's undecided edges
    choices: cython.Py_ssize_t
    old: Layer
    new: Layer
    finished: cython.pointer[uint64_t]

    def __init__(self, job: Job, graph: Graph) -> None:
        self.job = job
        self.graph = graph
        self.arena = Arena(job)
        int_size = cython.sizeof(cython.int)
        self.slot_of = cython.cast(cython.p_int, self.arena.take(graph.size, int_size))
        self.onward = cython.cast(cython.p_int, self.arena.take(graph.edges, int_size))
        finished = self.arena.take(graph.edges // 128 + 1, cython.sizeof(uint64_t))
        self.finished = cython.cast(cython.pointer[uint64_t], finished)
        self.old, self.new = Layer(job), Layer(job)
        self.new.restart(1, 1, 16)
        one: uint64_t = 1
        credit(self.new, State(0, 0), cython.address(one))
        self.new.settle()

    @property
    def states(self) -> int:
        return int(self.new.count)

    @property
    def total(self) -> Any:
        return int.from_bytes(self.tallies()[self.new.count], "little")

    def cycles_after(self, order: Any) -> Any:
        """In place of `decide`: how many independent cycles the edges have after each node."""
        cycles: cython.size_t[::1] = np.empty(len(order), np.uintp)
        nodes: cython.int[::1] = order
        turn: cython.Py_ssize_t
        for turn in range(len(nodes)):
            self.advance(nodes[turn], max(self.slot_of[nodes[turn]] - 1, 0))
            cycles[turn] = self.cycles
        return np.asarray(cycles).astype(np.int64)

    def tallies(self) -> list[bytes]:
        """The tally of each state, and last that of the finished paths, lowest byte first."""
        size: cython.size_t = 8 * self.new.limbs
        number: cython.size_t
        tallies = []
        for number in range(self.new.count):
            tallies.append(cython.cast(cython.p_char, entry_at(self.new, number) + 2)[:size])
        return [*tallies, cython.cast(cython.p_char, self.finished)[:size]]

    def restart_tallies(self, lane: cython.size_t) -> None:
        """Count afresh from here, apart for each state: the i-th gets a 1 in limb i * `lane`."""
        self.old, self.new = self.new, self.old
        limbs: cython.size_t = (max(self.old.count, 1) - 1) * lane + 1
        self.cycles = 64 * (limbs - 1)
        self.arena.drop(self.finished)
        finished = self.arena.take(limbs + lane, cython.sizeof(uint64_t))
        self.finished = cython.cast(cython.pointer[uint64_t], finished)
        # Each tally is a window on one row of zeros with a single 1 in it.
        row = cython.cast(cython.pointer[uint64_t], self.arena.take(2 * limbs, 8))
        row[limbs] = 1
        self.new.restart(limbs, limbs, self.old.count + BATCH)
        number: cython.size_t
        for number in range(self.old.count):
            entry = entry_at(self.old, number)
            credit(self.new, State(entry[0], entry[1]), row + limbs - number * lane)
        self.new.settle()
        self.arena.drop(row)

    def decide(self, node: cython.int, growth: cython.double, done: float) -> None:
        """Try every way for the path to use the edges that the node has left.

        `growth` is a guess at the states after this, for each one before.
        """
        self.job.stage_done = done
        self.old, self.new = self.new, self.old
        number: cython.size_t
        with cython.nogil:
            first_node: cython.bint = self.slot_of[node] == UNTOUCHED
            slot: cython.int = 0 if first_node else self.slot_of[node] - 1
            born: cython.int = LOOSE if first_node and self.is_end(node) else EMPTY
            self.advance(node, slot)
            expected = cython.cast(cython.size_t, self.old.count * growth) + 64
            self.new.restart(self.cycles // 64 + 1, self.old.limbs, expected)
            work: cython.size_t = self.choices * (self.choices + self.new.limbs) + 1
            for number in range(self.old.count):
                entry = entry_at(self.old, number)
                state = State(entry[0], entry[1])
                own: cython.int = field(state, slot) | born
                state = with_field(state, slot, EMPTY)
                state.low |= self.arrivals.low
                state.high |= self.arrivals.high
                self.branch(state, own, entry + 2)
                tick(self.job, work)
            self.new.settle()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_end(self, node: cython.int) -> cython.bint:
        return node == 0 or node == self.graph.size - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, node: cython.int, slot: cython.int) -> cython.void:
        """Free the node's slot, and give slots to its new neighbours."""
        self.slot_of[node] = DECIDED
        self.slots_taken &= ~(1 << slot)
        self.arrivals = State(0, 0)
        self.choices = 0
        edge: cython.int
        for edge in range(self.graph.first[node], self.graph.first[node + 1]):
            neighbour = self.graph.heads[edge]
            if self.slot_of[neighbour] == DECIDED:
                continue
            if self.slot_of[neighbour] == UNTOUCHED:
                free: cython.int = lowest_bit(~self.slots_taken)
                self.slots_taken |= 1 << free
                self.slot_of[neighbour] = free + 1
                if self.is_end(neighbour):
                    self.arrivals = with_field(self.arrivals, free, LOOSE)
            else:
                self.cycles += 1
            self.onward[self.choices] = self.slot_of[neighbour] - 1
            self.choices += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def branch(self, state: State, own: cython.int, tally: cython.pointer[uint64_t]) -> cython.int:
        """A node on the path has two edges; any other has none."""
        i: cython.Py_ssize_t
        j: cython.Py_ssize_t
        if own >= LOOSE:
            for i in range(self.choices):
                self.extend(state, own, self.onward[i], tally)
            return 0
        credit(self.new, state, tally)
        if own == FULL:
            return 0
        for i in range(1, self.choices):
            slot = self.onward[i]
            far: cython.int = field(state, slot)
            if far == FULL:
                continue
            entered = with_field(state, slot, FULL)
            for j in range(i):
                if self.onward[j] != slot:
                    self.extend(entered, far or MATE + slot, self.onward[j], tally)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def extend(
        self, state: State, far: cython.int, slot: cython.int, tally: cython.pointer[uint64_t]
    ) -> cython.int:
        """Lead a piece of path, whose other end is `far`, on to a slot."""
        beyond: cython.int = field(state, slot) or MATE + slot
        if beyond == FULL or far == MATE + slot:  # a fork, or a loop
            return 0
        state = with_field(state, slot, FULL)
        if far == LOOSE and beyond == LOOSE:
            if (state.low | state.high) & ~ALL_FULL == 0:  # no stray piece is left over
                add_limbs(self.finished, self.new.limbs, tally, self.old.limbs)
            return 0
        if far != LOOSE:
            state = with_field(state, far - MATE, beyond)
        if beyond != LOOSE:
            state = with_field(state, beyond - MATE, far)
        return credit(self.new, state, tally)
