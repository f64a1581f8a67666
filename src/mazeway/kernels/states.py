"""A* over any hashable states. Each state is hashed once a meeting, and a number from then on."""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer, reserve
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push
from cython.cimports.mazeway.kernels.states import Node

from mazeway.errors import MazeError

NO_PARENT = cython.declare(cython.int, -1)


@cython.final
@cython.cclass
class StateSearch:
    estimate: Any
    max_states: cython.Py_ssize_t
    states: list[Any]
    number_of: dict[Any, Any]
    nodes: cython.pointer[Node]
    node_memory: Buffer
    frontier: Heap
    frontier_memory: Buffer

    def __init__(self, estimate: Any, max_states: cython.Py_ssize_t) -> None:
        self.estimate = estimate
        self.max_states = max_states
        self.states = []
        self.number_of = {}
        self.frontier.buffer = cython.address(self.frontier_memory)

    def __dealloc__(self) -> None:
        free(self.node_memory.data)
        free(self.frontier_memory.data)

    def run(self, start: Any, successors: Any, is_goal: Any) -> tuple[list[Any], float, int]:
        """The states of the cheapest way, its cost, and how many states were expanded."""
        self.offer(start, NO_PARENT, 0)
        expanded: cython.longlong = 0
        while self.frontier.size:
            node: cython.int = pop(cython.address(self.frontier))
            if not self.nodes[node].waiting:
                continue
            self.nodes[node].waiting = False
            expanded += 1
            PyErr_CheckSignals()
            state = self.states[node]
            cost_so_far: cython.double = self.nodes[node].cost
            if is_goal(state):
                return self.retrace(node), cost_so_far, expanded
            moves = successors(state)
            if type(moves) is not list:
                moves = each_move(moves, state)
            for move in moves:
                try:
                    neighbour, price = move
                except (TypeError, ValueError):
                    raise MazeError(
                        f"successors must yield (state, cost) pairs, but gave {move!r:.60}"
                    ) from None
                self.offer(neighbour, node, cost_so_far + amount(price, "the cost of", neighbour))
        return [], INFINITY, expanded

    @cython.cfunc
    def offer(self, state: Any, parent: cython.int, cost: cython.double) -> cython.int:
        """Keep this way to a state if it is the cheapest yet, even if the state was expanded:
        an estimate that never overstates can still lead the search there by a dear way first.
        """
        try:
            number = self.number_of.get(state)
        except TypeError as error:
            raise MazeError(
                f"a state must be hashable, and {state!r:.60} is not; use tuples and frozensets"
            ) from error
        node: cython.int = self.add(state) if number is None else number
        known = self.nodes + node
        if cost < known.cost and known.estimate < INFINITY:
            known.cost = cost
            known.parent = parent
            known.waiting = True
            push(cython.address(self.frontier), node, cost + known.estimate, cost)
        return 0

    @cython.cfunc
    def add(self, state: Any) -> cython.int:
        node: cython.Py_ssize_t = len(self.states)
        if node == self.max_states:
            raise MazeError(
                f"the search met more than max_states={node:,} states; "
                "raise max_states, give an estimate, or keep less in each state"
            )
        memory = reserve(cython.address(self.node_memory), (node + 1) * cython.sizeof(Node))
        self.nodes = cython.cast(cython.pointer[Node], memory)
        self.nodes[node] = Node(INFINITY, 0, NO_PARENT, False)
        if self.estimate is not None:
            self.nodes[node].estimate = amount(self.estimate(state), "the estimate for", state)
        self.states.append(state)
        self.number_of[state] = node
        return node

    @cython.cfunc
    def retrace(self, node: cython.int) -> list[Any]:
        states = []
        while node != NO_PARENT:
            states.append(self.states[node])
            node = self.nodes[node].parent
        return states[::-1]


@cython.cfunc
def each_move(moves: Any, state: Any) -> Any:
    try:
        return iter(moves)
    except TypeError as error:
        raise MazeError(
            f"successors gave {moves!r:.60} for {state!r:.60}; it must give a list of "
            "(state, cost) pairs, which is [] at a dead end"
        ) from error


@cython.cfunc
@cython.exceptval(-1, check=False)
def amount(value: Any, what: str, state: Any) -> cython.double:
    """A cost or an estimate from the user's function, checked."""
    number: cython.double
    try:
        number = value
    except (TypeError, OverflowError):
        number = -1
    if number >= 0:
        return number
    raise MazeError(f"{what} state {state!r:.60} must be a number, 0 or more, not {value!r:.60}")
