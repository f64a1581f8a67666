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
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.agents.configurations import (
    Configurations,
    Node,
    bytes_used,
    draft,
    find_or_add,
    free_configurations,
    node_at,
    order_at,
    vertices_at,
)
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
from cython.cimports.mazeway.kernels.agents.pibt import Pibt
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.chance import scramble

cnp.import_array()

# When the agents get no closer to their goals, the search tries ever stronger remedies. These are
# the numbers of joint moves after which it does.
PUSH_AFTER = cython.declare(cython.int, 3)  # ignore guidance, and spare no agent on its goal
SHUFFLE_AFTER = cython.declare(cython.int, 16)  # give the agents new priorities
RESTART_AFTER = cython.declare(cython.int, 2000)  # plus the time to get as far again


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
    forced: cython.p_int  # the edges of the constraint being tried
    arrived: cython.p_int
    seen: Configurations
    digits: Buffer
    digits_used: cython.size_t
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
        self.arrived = cython.cast(cython.p_int, keep(self.arrays, np.empty(agents, np.intc)))
        self.closest = instance.lower_bound
        self.restart_after = RESTART_AFTER + 4 * instance.shortest.max()
        farthest_first = np.argsort(-instance.shortest, kind="stable").astype(np.intc)
        self.digits_used = 1  # so that 0 can mean that a node has none
        seen = cython.address(self.seen)
        seen.agents = agents
        memcpy(draft(seen), self.instance.starts, agents * cython.sizeof(cython.int))
        self.current = find_or_add(seen, NOWHERE)
        self.open_current(ints(farthest_first))

    def __dealloc__(self) -> None:
        free_configurations(cython.address(self.seen))
        free(self.digits.data)
        free(self.stack.data)

    @property
    def memory(self) -> int:
        """The bytes in use for configurations."""
        words: cython.size_t = self.digits_used + self.height
        return int(bytes_used(cython.address(self.seen)) + words * cython.sizeof(cython.int))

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
            number = node_at(cython.address(self.seen), number).parent
            length += 1
        steps = np.empty((length, self.instance.agents), np.intc)
        size: cython.size_t = self.instance.agents * cython.sizeof(cython.int)
        data = cython.cast(cython.p_char, cnp.PyArray_DATA(steps))
        number = self.current
        while number != NOWHERE:
            length -= 1
            memcpy(data + length * size, vertices_at(cython.address(self.seen), number), size)
            number = node_at(cython.address(self.seen), number).parent
        return np.ascontiguousarray(steps.T)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def expand(self) -> cython.int:
        """Try the current node's next constraint, and move to the configuration that results."""
        self.stalled += 1
        if self.stalled % self.restart_after == 0:
            self.current = 0
        seen = cython.address(self.seen)
        while node_at(seen, self.current).depth > self.instance.agents:
            if not self.height:
                self.exhausted = True
                return 0
            self.current = cython.cast(cython.p_int, self.stack.data)[self.height - 1]
            self.height -= node_at(seen, self.current).depth > self.instance.agents
        then = draft(seen)
        node = node_at(seen, self.current)
        now, order = vertices_at(seen, self.current), order_at(seen, self.current)
        self.pibt.spares_goals = self.stalled <= PUSH_AFTER
        self.pibt.wishes = cython.NULL
        if self.guide is not None and self.stalled <= PUSH_AFTER:
            self.guide.advise(now, order)
            self.pibt.wishes = self.guide.wishes
        self.spell_constraint(node, now, order)
        settled = self.pibt.step(now, order, self.forced, node.depth, then)
        self.next_constraint(node, now, order, settled)
        if settled == self.instance.agents:
            known = seen.count
            self.current = find_or_add(seen, self.current)
            if seen.count > known:
                self.open_current(order)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spell_constraint(
        self, node: cython.pointer[Node], now: cython.p_int, order: cython.p_int
    ) -> cython.int:
        """Write the edges of the node's constraint into `forced`."""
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
        self,
        node: cython.pointer[Node],
        now: cython.p_int,
        order: cython.p_int,
        settled: cython.int,
    ) -> cython.void:
        """Count on. If a forced move failed, skip all constraints that begin in the same way."""
        for i in range(node.depth - 1, -1, -1):
            digit = self.digits_of(node) + i
            if i <= settled and digit[0] + 1 < degree(cython.address(self.instance), now[order[i]]):
                digit[0] += 1
                return
            digit[0] = 0
        node.depth += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def open_current(self, old_order: cython.p_int) -> cython.int:
        """Put a new configuration on the stack, order its agents, and see how close they are."""
        instance, seen = cython.address(self.instance), cython.address(self.seen)
        stack = reserve(cython.address(self.stack), (self.height + 1) * cython.sizeof(cython.int))
        cython.cast(cython.p_int, stack)[self.height] = self.current
        self.height += 1

        # Agents on their goals go last, so whoever has been under way longest comes first.
        vertices, order = vertices_at(seen, self.current), order_at(seen, self.current)
        under_way: cython.int = 0
        arrived: cython.int = 0
        to_go: cython.longlong = 0
        i: cython.int
        for i in range(instance.agents):
            agent = old_order[i]
            if vertices[agent] == instance.goals[agent]:
                self.arrived[arrived] = agent
                arrived += 1
            else:
                order[under_way] = agent
                under_way += 1
                to_go += distances_of(instance, agent)[vertices[agent]]
        memcpy(order + under_way, self.arrived, arrived * cython.sizeof(cython.int))
        if to_go < self.closest:
            self.closest, self.stalled = to_go, 0
        self.found = under_way == 0
        if self.stalled and self.stalled % SHUFFLE_AFTER == 0:
            shuffle(order, under_way, cython.address(self.pibt.chance))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def digits_of(self, node: cython.pointer[Node]) -> cython.p_int:
        return cython.cast(cython.p_int, self.digits.data) + node.first_digit
