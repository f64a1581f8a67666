# cython: infer_types=True
"""Find an order of a connected graph's nodes that keeps the frontier small: a beam search.

A sweep is a set of decided nodes. It grows by one node of its frontier at a time, and after
each round only the most promising sweeps go on.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.basics.chance import scramble
from cython.cimports.mazeway.kernels.basics.intrinsics import highest_bit
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.graph import Graph
from cython.cimports.mazeway.kernels.paths.layer import SLOTS
from cython.cimports.mazeway.kernels.paths.ordering import Choice, Step, Sweep

cnp.import_array()

# A node's contacts: how many decided edges it has, counting no further than TWICE.
TWICE = cython.declare(cython.const[cython.int], 2)
DECIDED = cython.declare(cython.const[cython.int], 3)
HUB = cython.declare(cython.const[cython.int], 256)  # edges

# About how many times each slot multiplies the number of states, by its contacts.
GROWTH = cython.declare(cython.double[3], [1, 2.3, 3.2])
# A step is scored by the work so far, plus this many more rounds at its number of states.
FORESIGHT = cython.declare(cython.const[cython.double], 30)


def narrow_order(job: Job, graph: Graph, beam_width: int) -> tuple[Any, Any] | None:
    """The nodes in order, and a guess at the states after each. None if the slots run out."""
    beam: Beam = Beam(job, graph, beam_width)
    best: cython.int
    with cython.nogil:
        best = beam.search()
    if best < 0:
        return None
    order, states = np.empty(graph.size, np.intc), np.empty(graph.size)
    turn: cython.size_t
    for turn in range(graph.size, 0, -1):
        record = beam.history[(turn - 1) * beam.width + best]
        cython.cast(cython.p_int, cnp.PyArray_DATA(order))[turn - 1] = record.node
        cython.cast(cython.p_double, cnp.PyArray_DATA(states))[turn - 1] = record.states
        best = record.parent
    return order, states


@cython.final
@cython.cclass
class Beam:
    job: Job
    graph: Graph
    arena: Arena
    width: cython.int
    sweeps: cython.pointer[Sweep]
    contacts: cython.pointer[uint8_t]  # for each sweep and node
    history: cython.pointer[Choice]  # for each round and sweep
    in_use: cython.pointer[uint8_t]  # for each sweep
    steps: cython.pointer[Step]  # the candidates of this round
    step_count: cython.int
    known: cython.p_int  # a hash table of the steps, by the set that they lead to; plus one
    known_mask: cython.size_t

    def __init__(self, job: Job, graph: Graph, width: int) -> None:
        self.job, self.graph, self.width = job, graph, width
        self.arena = arena = Arena(job)
        self.known_mask = (4 << highest_bit(width * SLOTS)) - 1
        self.sweeps = cython.cast(cython.pointer[Sweep], arena.take(width, cython.sizeof(Sweep)))
        self.contacts = cython.cast(cython.pointer[uint8_t], arena.take(width, graph.size))
        history = arena.take(width * graph.size, cython.sizeof(Choice))
        self.history = cython.cast(cython.pointer[Choice], history)
        self.in_use = cython.cast(cython.pointer[uint8_t], arena.take(width, 1))
        steps = arena.take(width * SLOTS, cython.sizeof(Step))
        self.steps = cython.cast(cython.pointer[Step], steps)
        known = arena.take(self.known_mask + 1, cython.sizeof(cython.int))
        self.known = cython.cast(cython.p_int, known)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def search(self) -> cython.int:
        """The sweep that decided every node, or -1."""
        size: cython.int = self.graph.size
        seeds: cython.int = min(self.width, size)
        sweep: cython.int
        for sweep in range(seeds):  # spread from the first node to the last
            self.sweeps[sweep].states = self.sweeps[sweep].width = 1
            self.sweeps[sweep].frontier[0] = (
                cython.cast(uint64_t, sweep) * (size - 1) // max(seeds - 1, 1)
            )
            self.in_use[sweep] = True
        turn: cython.Py_ssize_t
        for turn in range(size):
            self.step_count = 0
            memset(self.known, 0, (self.known_mask + 1) * cython.sizeof(cython.int))
            for sweep in range(self.width):
                # Weighing up a hub takes long, so that is a last resort.
                if self.in_use[sweep] and not self.propose(sweep, HUB):
                    self.propose(sweep, self.graph.first[size])
            if not self.step_count:
                return -1
            if self.step_count > self.width:
                select_best(self.steps, self.step_count, self.width)
                self.step_count = self.width
            self.take_steps(self.history + turn * self.width)
            tick(self.job, self.width * (SLOTS + size // 1024))
        return self.steps[0].sweep

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def propose(self, number: cython.int, most_edges: cython.int) -> cython.bint:
        """Offer a step for each node of a sweep's frontier that fits. Returns whether any did."""
        sweep = self.sweeps + number
        contacts = self.contacts_of(number)
        any_fits: cython.bint = False
        slot: cython.int
        edge: cython.int
        for slot in range(sweep.width):
            node = sweep.frontier[slot]
            if self.graph.first[node + 1] - self.graph.first[node] > most_edges:
                continue
            states: cython.double = sweep.states / GROWTH[contacts[node]]
            width: cython.int = sweep.width - 1
            previous: cython.int = -1
            for edge in range(self.graph.first[node], self.graph.first[node + 1]):
                neighbour = self.graph.heads[edge]
                if contacts[neighbour] < TWICE and neighbour != previous:
                    states *= GROWTH[contacts[neighbour] + 1] / GROWTH[contacts[neighbour]]
                    width += not contacts[neighbour]
                previous = neighbour
            if width <= SLOTS:
                any_fits = True
                self.offer(Step(sweep.work + FORESIGHT * states, number, node))
        return any_fits

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def offer(self, step: Step) -> cython.void:
        """Of the steps that lead to the same set, keep the best."""
        decided: uint64_t = self.sweeps[step.sweep].decided ^ scramble(step.node)
        place: cython.size_t = decided & self.known_mask
        while self.known[place]:
            rival = self.steps + self.known[place] - 1
            if self.sweeps[rival.sweep].decided ^ scramble(rival.node) == decided:
                if step.score < rival.score:
                    rival[0] = step
                return
            place = (place + 1) & self.known_mask
        self.steps[self.step_count] = step
        self.step_count += 1
        self.known[place] = self.step_count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take_steps(self, choices: cython.pointer[Choice]) -> cython.void:
        """A sweep's first step is taken in place, and each further one on a copy."""
        memset(self.in_use, False, self.width)
        i: cython.int
        for i in range(self.step_count):
            self.in_use[self.steps[i].sweep] += 1
        spare: cython.int = 0
        for i in range(self.step_count):
            step = self.steps + i
            parent = step.sweep
            if self.in_use[parent] > 1:
                while self.in_use[spare]:
                    spare += 1
                self.in_use[parent] -= 1
                self.in_use[spare] = 1
                self.sweeps[spare] = self.sweeps[parent]
                memcpy(self.contacts_of(spare), self.contacts_of(parent), self.graph.size)
                step.sweep = spare
            self.decide(step.sweep, step.node)
            choices[step.sweep] = Choice(parent, step.node, self.sweeps[step.sweep].states)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def decide(self, number: cython.int, node: cython.int) -> cython.void:
        sweep = self.sweeps + number
        contacts = self.contacts_of(number)
        slot: cython.int = 0
        while sweep.frontier[slot] != node:
            slot += 1
        sweep.width -= 1
        sweep.frontier[slot] = sweep.frontier[sweep.width]
        contacts[node] = DECIDED
        edge: cython.int
        for edge in range(self.graph.first[node], self.graph.first[node + 1]):
            neighbour = self.graph.heads[edge]
            if not contacts[neighbour]:
                sweep.frontier[sweep.width] = neighbour
                sweep.width += 1
            contacts[neighbour] += contacts[neighbour] < TWICE
        sweep.decided ^= scramble(node)
        sweep.states = 1
        for slot in range(sweep.width):
            sweep.states *= GROWTH[contacts[sweep.frontier[slot]]]
        if contacts[0] and contacts[self.graph.size - 1]:  # a second loose end can be anywhere
            sweep.states *= max(1.0, sweep.width / 4.0)
        sweep.work += sweep.states

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def contacts_of(self, sweep: cython.size_t) -> cython.pointer[uint8_t]:
        return self.contacts + sweep * self.graph.size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def select_best(steps: cython.pointer[Step], count: cython.int, wanted: cython.int) -> cython.void:
    """Quickselect: bring the `wanted` steps of lowest score to the front."""
    low: cython.int = 0
    high: cython.int = count - 1
    while low < high:
        pivot = steps[wanted].score
        left, right = low, high
        while left <= right:
            while steps[left].score < pivot:
                left += 1
            while steps[right].score > pivot:
                right -= 1
            if left <= right:
                steps[left], steps[right] = steps[right], steps[left]
                left += 1
                right -= 1
        if right < wanted:
            low = left
        if wanted < left:
            high = right
