# cython: infer_types=True
"""A first plan, by lazy constraints addition search (LaCAM).

It is a depth-first search over configurations, with PIBT to propose each next one. Whenever the
search comes back to a configuration, it forces other moves on more of the agents. In the end it
has tried every joint move, so if it runs out of configurations, there is no plan.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.mazeway.kernels.agents.guide import Guide
from cython.cimports.mazeway.kernels.agents.instance import (
    NOWHERE,
    Instance,
    degree,
    distances_of,
    ints,
    keep,
    shuffle,
    unpack,
)
from cython.cimports.mazeway.kernels.agents.lacam import Node
from cython.cimports.mazeway.kernels.agents.pibt import Pibt
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.chance import scramble

cnp.import_array()

# When the agents get no closer to their goals, the search tries ever stronger remedies. These are
# the numbers of joint moves after which it does.
PUSH_AFTER = cython.declare(cython.int, 3)  # ignore guidance, and spare no agent on its goal
SHUFFLE_AFTER = cython.declare(cython.int, 16)
RESTART_AFTER = cython.declare(cython.int, 2000)  # and the time that it takes to get as far again


@cython.final
@cython.cclass
class Lacam:
    found = cython.declare(cython.bint, visibility="readonly")
    exhausted = cython.declare(cython.bint, visibility="readonly")
    # The least total distance to the goals in any configuration so far.
    closest = cython.declare(cython.longlong, visibility="readonly")
    stalled: cython.longlong  # the joint moves tried since then
    fruitless_work = cython.declare(cython.longlong, visibility="readonly")  # and their work

    arrays: list[Any]
    instance: Instance
    pibt: Pibt
    guide: Guide
    forced: cython.p_int
    nodes: Buffer
    rows: Buffer  # for each node, the agents' vertices and then the agents in order of priority
    digits: Buffer
    digits_used: cython.size_t
    buckets: Buffer
    count: cython.int
    bucket_count: cython.int
    stack: Buffer  # the nodes that may have constraints left
    height: cython.int
    current: cython.int
    restart_after: cython.int

    def __init__(self, instance: Any, seed: int, guide: Guide | None = None) -> None:
        self.arrays = [instance]
        self.instance = unpack(instance)
        self.pibt = Pibt(instance, seed)
        self.guide = guide
        agents = self.instance.agents
        self.forced = cython.cast(cython.p_int, keep(self.arrays, np.empty(agents, np.intc)))
        self.closest = instance.lower_bound
        self.restart_after = RESTART_AFTER + 4 * instance.shortest.max()
        farthest_first = np.argsort(-instance.shortest, kind="stable").astype(np.intc)
        self.digits_used = 1  # so that 0 can mean that a node has none
        self.make_room()
        memcpy(self.vertices_at(0), self.instance.starts, agents * cython.sizeof(cython.int))
        self.add(self.hash_of(0), NOWHERE, ints(farthest_first))

    def __dealloc__(self) -> None:
        free(self.nodes.data)
        free(self.rows.data)
        free(self.digits.data)
        free(self.buckets.data)
        free(self.stack.data)

    @property
    def memory(self) -> int:
        """The bytes in use for configurations."""
        each: int = cython.sizeof(Node) + cython.sizeof(cython.int) * (2 * self.instance.agents + 3)
        return int(self.count * each + self.digits_used * cython.sizeof(cython.int))

    def advance(self, work: cython.longlong) -> None:
        """Try joint moves for about this much work. A unit is like one move of one agent."""
        with cython.nogil:
            while work > 0 and not (self.found or self.exhausted):
                self.pibt.crowd.looked_at = 0
                self.expand()
                spent: cython.longlong = 1 + self.instance.agents + self.pibt.crowd.looked_at // 8
                self.fruitless_work = self.fruitless_work + spent if self.stalled else 0
                work -= spent

    def to_array(self) -> Any:
        """Once found: each agent's vertex at each step, shaped (agents, steps + 1)."""
        length: cython.Py_ssize_t = 0
        number: cython.int = self.current
        while number != NOWHERE:
            number = self.node(number).parent
            length += 1
        steps = np.empty((length, self.instance.agents), np.intc)
        size: cython.size_t = self.instance.agents * cython.sizeof(cython.int)
        data = cython.cast(cython.p_char, cnp.PyArray_DATA(steps))
        number = self.current
        while number != NOWHERE:
            length -= 1
            memcpy(data + length * size, self.vertices_at(number), size)
            number = self.node(number).parent
        return np.ascontiguousarray(steps.T)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self) -> cython.int:
        """Try the current node's next constraint, and move to the configuration that results."""
        self.stalled += 1
        if self.stalled % self.restart_after == 0:
            self.current = 0
        while self.node(self.current).depth > self.instance.agents:
            if not self.height:
                self.exhausted = True
                return 0
            self.current = cython.cast(cython.p_int, self.stack.data)[self.height - 1]
            self.height -= self.node(self.current).depth > self.instance.agents
        self.make_room()
        now = self.vertices_at(self.current)
        order = now + self.instance.agents
        self.pibt.spares_goals = self.stalled <= PUSH_AFTER
        self.pibt.wishes = cython.NULL
        if self.guide is not None and self.stalled <= PUSH_AFTER:
            self.guide.advise(now, order)
            self.pibt.wishes = self.guide.wishes
        self.spell_constraint(now, order)
        then = self.vertices_at(self.count)
        settled = self.pibt.step(now, order, self.forced, self.node(self.current).depth, then)
        self.next_constraint(now, order, settled)
        if settled == self.instance.agents:
            hash = self.hash_of(self.count)
            known = self.find(hash, then)
            if known == NOWHERE:
                self.add(hash, self.current, order)
            else:
                self.current = known
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spell_constraint(self, now: cython.p_int, order: cython.p_int) -> cython.int:
        """Write the edges of the current node's constraint into `forced`."""
        node = self.node(self.current)
        if node.depth and not node.first_digit:  # most nodes are never come back to
            node.first_digit = self.digits_used
            self.digits_used += self.instance.agents
            reserve(cython.address(self.digits), self.digits_used * cython.sizeof(cython.int))
            memset(self.digits_of(node), 0, self.instance.agents * cython.sizeof(cython.int))
        for i in range(node.depth):
            vertex = now[order[i]]
            shift: cython.uint = scramble(node.hash + i) >> 40  # so that no direction always leads
            move = (self.digits_of(node)[i] + shift) % degree(cython.address(self.instance), vertex)
            self.forced[i] = self.instance.first_edge[vertex] + move
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_constraint(
        self, now: cython.p_int, order: cython.p_int, settled: cython.int
    ) -> cython.void:
        """Count on. If a forced move failed, skip all constraints that begin in the same way."""
        node = self.node(self.current)
        for i in range(node.depth - 1, -1, -1):
            digit = self.digits_of(node) + i
            if i <= settled and digit[0] + 1 < degree(cython.address(self.instance), now[order[i]]):
                digit[0] += 1
                return
            digit[0] = 0
        node.depth += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, hash: uint64_t, parent: cython.int, old_order: cython.p_int) -> cython.void:
        """Make a node of the vertices written after the last node's, and go there."""
        instance = cython.address(self.instance)
        self.current = self.count
        self.count += 1
        self.node(self.current)[0] = Node(hash, 0, 0, parent, NOWHERE)
        self.file(self.current)
        cython.cast(cython.p_int, self.stack.data)[self.height] = self.current
        self.height += 1

        # Agents on their goals go last, so whoever has been under way longest comes first.
        vertices = self.vertices_at(self.current)
        order = vertices + instance.agents
        under_way: cython.int = 0
        arrived: cython.int = 0
        to_go: cython.longlong = 0
        i: cython.int
        for i in range(instance.agents):
            agent = old_order[i]
            if vertices[agent] == instance.goals[agent]:
                self.forced[arrived] = agent
                arrived += 1
            else:
                order[under_way] = agent
                under_way += 1
                to_go += distances_of(instance, agent)[vertices[agent]]
        memcpy(order + under_way, self.forced, arrived * cython.sizeof(cython.int))
        if to_go < self.closest:
            self.closest, self.stalled = to_go, 0
        self.found = under_way == 0
        if self.stalled and self.stalled % SHUFFLE_AFTER == 0:
            shuffle(order, under_way, cython.address(hash))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, hash: uint64_t, vertices: cython.p_int) -> cython.int:
        size: cython.size_t = self.instance.agents * cython.sizeof(cython.int)
        number = self.bucket(hash)[0]
        while number != NOWHERE and (
            self.node(number).hash != hash or memcmp(self.vertices_at(number), vertices, size)
        ):
            number = self.node(number).next_in_bucket
        return number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def hash_of(self, number: cython.int) -> uint64_t:
        vertices = self.vertices_at(number)
        hash: uint64_t = 0
        i: cython.int
        for i in range(self.instance.agents):
            hash = hash * 0x3C6EF35F + vertices[i]
        return scramble(hash)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def make_room(self) -> cython.int:
        """Room for one more node. Pointers to nodes and rows may go stale."""
        count: cython.size_t = self.count + 1
        word: cython.size_t = cython.sizeof(cython.int)
        reserve(cython.address(self.nodes), count * cython.sizeof(Node))
        reserve(cython.address(self.rows), count * 2 * self.instance.agents * word)
        reserve(cython.address(self.stack), count * word)
        number: cython.int
        if self.count == self.bucket_count:
            self.bucket_count = max(2 * self.bucket_count, 1024)
            size: cython.size_t = self.bucket_count * word
            memset(reserve(cython.address(self.buckets), size), NOWHERE, size)
            for number in range(self.count):
                self.file(number)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def file(self, number: cython.int) -> cython.void:
        bucket = self.bucket(self.node(number).hash)
        self.node(number).next_in_bucket = bucket[0]
        bucket[0] = number

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def bucket(self, hash: uint64_t) -> cython.p_int:
        return cython.cast(cython.p_int, self.buckets.data) + (hash & (self.bucket_count - 1))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def node(self, number: cython.int) -> cython.pointer[Node]:
        return cython.cast(cython.pointer[Node], self.nodes.data) + number

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def vertices_at(self, number: cython.Py_ssize_t) -> cython.p_int:
        return cython.cast(cython.p_int, self.rows.data) + number * 2 * self.instance.agents

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def digits_of(self, node: cython.pointer[Node]) -> cython.p_int:
        return cython.cast(cython.p_int, self.digits.data) + node.first_digit
