# cython: infer_types=True
"""Find the longest path from the first node of a graph to the last, one edge at a time.

This is the frontier method of `frontier.py` with two changes: a state keeps the greatest length
that leads to it, not the number of ways, and a piece of path knows its direction, since edges may
be one-way. Each state remembers the one that it came from, so that the path can be read back.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.layer import BATCH, Layer, State, credit, entry_at

SLOTS = 20  # a state holds a 6-bit field for each, 10 to a word

# A field: the node has no edge, or two, or one. Then it ends a piece of path, and the field says
# where the piece's other end is (the start or the goal, or MATE plus twice a slot), plus HEAD if
# the piece points at this node. Where every edge is two-way, no piece is given a direction.
FULL = cython.declare(cython.const[cython.int], 1)
LOOSE = cython.declare(cython.const[cython.int], 2)
MATE = cython.declare(cython.const[cython.int], 4)
HEAD = cython.declare(cython.const[cython.int], 1)
ALL_FULL = cython.declare(cython.const[uint64_t], 0x41041041041041)

# A tally is the length so far in its high half. The low half is its origin: twice the number of
# the state before, plus one if the edge was taken.
ORIGIN = cython.declare(cython.const[uint64_t], 0xFFFFFFFF)


@cython.final
@cython.cclass
class LongestSweep:
    """Call `decide` for each edge, then `taken`. The start has slot 0 and the goal slot 1."""

    job: Job
    arena: Arena
    head: cython.int  # HEAD, or 0 if directions do not matter
    old: Layer
    new: Layer
    offers: uint64_t[BATCH]  # the tallies of the credits that wait in `new`
    origins: cython.pointer[cython.pointer[uint32_t]]  # for each edge, and each state after it
    turn: cython.int
    closing: State  # the bits of the slots that have no edge after this one
    best: uint64_t  # the tally of the longest whole path
    best_turn: cython.int

    def __init__(self, job: Job, edges: int, is_directed: bool) -> None:
        self.job = job
        self.arena = Arena(job)
        self.head = HEAD if is_directed else 0
        origins = self.arena.take(edges, cython.sizeof(cython.p_void))
        self.origins = cython.cast(cython.pointer[cython.pointer[uint32_t]], origins)
        self.old, self.new = Layer(job, keeps_greatest=True), Layer(job, keeps_greatest=True)
        self.new.restart(1, 1, 16)
        self.offer(with_field(State(LOOSE + self.head, 0), 1, LOOSE), 0)
        self.new.settle()

    @property
    def states(self) -> int:
        return int(self.new.count)

    def decide(
        self,
        one: cython.int,
        other: cython.int,
        length: uint64_t,
        forward: cython.bint,
        backward: cython.bint,
        closed: list[int],
        done: float,
    ) -> None:
        """Take or leave the edge between two slots, then free the `closed` slots."""
        self.job.stage_done = done
        self.closing = State(0, 0)
        for slot in closed:
            self.closing = with_field(self.closing, slot, 63)
        self.old, self.new = self.new, self.old
        number: cython.size_t
        with cython.nogil:
            self.new.restart(1, 1, self.old.count + self.old.count // 2 + 64)
            for number in range(self.old.count):
                entry = entry_at(self.old, number)
                state = State(entry[0], entry[1])
                left: uint64_t = entry[2] & ~ORIGIN | number << 1
                self.offer(state, left)
                if forward:
                    self.join(state, one, other, left + (length << 32) + 1)
                if backward and self.head:
                    self.join(state, other, one, left + (length << 32) + 1)
                tick(self.job, 4)
            self.new.settle()
            origins = self.arena.take(self.new.count, cython.sizeof(uint32_t))
            self.origins[self.turn] = cython.cast(cython.pointer[uint32_t], origins)
            for number in range(self.new.count):
                self.origins[self.turn][number] = entry_at(self.new, number)[2] & ORIGIN
        self.turn += 1

    def taken(self) -> Any:
        """For each edge, whether the longest path takes it."""
        taken = np.zeros(self.turn, bool)
        origin: uint32_t = self.best & ORIGIN
        turn: cython.int
        for turn in range(self.best_turn, -1, -1):
            taken[turn] = origin & 1
            origin = self.origins[turn - 1][origin >> 1] if turn else 0
        return taken

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def join(self, state: State, tail: cython.int, head: cython.int, tally: uint64_t) -> cython.int:
        """Take the edge from one slot to another. A node with no edge is a piece of its own."""
        behind: cython.int = field(state, tail) or MATE + 2 * tail + self.head
        beyond: cython.int = field(state, head) or MATE + 2 * head
        if behind == FULL or beyond == FULL or behind & HEAD != self.head or beyond & HEAD:
            return 0
        behind &= ~HEAD
        if behind == MATE + 2 * head:  # a loop
            return 0
        state = with_field(with_field(state, tail, FULL), head, FULL)
        if behind == LOOSE and beyond == LOOSE:
            if (state.low | state.high) & ~ALL_FULL == 0 and tally > self.best:  # no stray piece
                self.best, self.best_turn = tally, self.turn
            return 0
        if behind != LOOSE:
            state = with_field(state, (behind - MATE) >> 1, beyond)
        if beyond != LOOSE:
            state = with_field(state, (beyond - MATE) >> 1, behind + self.head)
        return self.offer(state, tally)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, state: State, tally: uint64_t) -> cython.int:
        """Keep a state, unless a piece of path ends at a node that has no more edges."""
        if (state.low & self.closing.low | state.high & self.closing.high) & ~ALL_FULL:
            return 0
        state.low &= ~self.closing.low
        state.high &= ~self.closing.high
        self.offers[self.new.waiting] = tally
        return credit(self.new, state, self.offers + self.new.waiting)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def field(state: State, slot: cython.int) -> cython.int:
    return (state.high if slot & 1 else state.low) >> 6 * (slot >> 1) & 63


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def with_field(state: State, slot: cython.int, value: cython.int) -> State:
    change: uint64_t = cython.cast(uint64_t, field(state, slot) ^ value) << 6 * (slot >> 1)
    if slot & 1:
        state.high ^= change
    else:
        state.low ^= change
    return state
