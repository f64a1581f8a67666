# cython: infer_types=True
"""Local guidance: steer PIBT by a forecast of the next few steps.

Each agent keeps a short path through space and time that is cheapest when collisions with the
others' forecasts have a price. PIBT then tries the first move of that path before any other.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.agents.frontier import (
    UNSEEN,
    Frontier,
    clear,
    free_frontier,
    offer,
    take_best,
    visit_at,
)
from cython.cimports.mazeway.kernels.agents.guide import (
    COLLISION,
    COLLISION_ON_GOAL,
    DEAREST,
    LEAVING_GOAL,
    MOVE,
    RING,
    Forecast,
    Slot,
)
from cython.cimports.mazeway.kernels.agents.instance import (
    NOWHERE,
    UNREACHABLE,
    degree,
    distances_of,
    keep,
    random_below,
    unpack,
)

cnp.import_array()

BYTES_A_VERTEX = RING * cython.sizeof(Slot)


@cython.final
@cython.cclass
class Guide:
    """Looks `window` steps ahead."""

    arrays: list[Any]
    frontier: Frontier
    time: cython.int

    def __init__(self, instance: Any, seed: int, window: int) -> None:
        assert 0 < window < RING
        self.arrays = arrays = [instance]
        self.instance = unpack(instance)
        self.chance = seed
        self.window = window
        agents = self.instance.agents
        slots = np.tile(np.array([0, NOWHERE, UNSEEN] * RING, np.intc), self.instance.vertices)
        self.slots = cython.cast(cython.pointer[Slot], keep(arrays, slots))
        forecasts = np.tile(np.array([NOWHERE] * RING + [0, 0], np.intc), agents)
        self.forecasts = cython.cast(cython.pointer[Forecast], keep(arrays, forecasts))
        self.wishes = cython.cast(cython.p_int, keep(arrays, np.empty(agents, np.intc)))

    def __dealloc__(self) -> None:
        free_frontier(cython.address(self.frontier))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def advise(self, now: cython.p_const_int, order: cython.p_const_int) -> cython.int:
        """Move the window on by a step, and fill in `wishes` for agents that stand at `now`."""
        self.time += 1
        for agent in range(self.instance.agents):
            move_on(self, agent, now[agent])
        end: cython.int = self.time + self.window
        for i in range(self.instance.agents):
            agent = order[i]
            vertices = self.forecasts[agent].vertices
            start: cython.int = end - 1 if is_clear(self, agent, now[agent]) else self.time
            vertices[self.time % RING] = now[agent]
            weigh(self, agent, start + 1, end, -1)
            look_ahead(self, agent, start)
            weigh(self, agent, start + 1, end, 1)
            self.wishes[agent] = vertices[(self.time + 1) % RING]
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def slot(guide: Guide, vertex: cython.Py_ssize_t, time: cython.uint) -> cython.pointer[Slot]:
    return guide.slots + vertex * RING + time % RING


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def weight(guide: Guide, agent: cython.int, vertex: cython.int) -> cython.int:
    """The price of colliding with the agent at this vertex."""
    return COLLISION_ON_GOAL if vertex == guide.instance.goals[agent] else COLLISION


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def move_on(guide: Guide, agent: cython.int, here: cython.int) -> cython.void:
    """Drop the step of the forecast that has come, and note whether the agent is getting closer."""
    forecast = guide.forecasts + agent
    weigh(guide, agent, guide.time, guide.time, -1)
    forecast.vertices[(guide.time + guide.window) % RING] = NOWHERE
    to_go: cython.int = distances_of(cython.address(guide.instance), agent)[here]
    forecast.stalled += 1
    if to_go < forecast.closest or forecast.closest == 0:
        forecast.closest, forecast.stalled = to_go, 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_clear(guide: Guide, agent: cython.int, here: cython.int) -> cython.bint:
    """Whether the agent is where it expected to be, and its forecast collides with no other."""
    vertices = guide.forecasts[agent].vertices
    if vertices[guide.time % RING] != here:
        return False
    for time in range(guide.time + 1, guide.time + guide.window):
        vertex = vertices[time % RING]
        facing = slot(guide, here, time)
        if slot(guide, vertex, time).load > weight(guide, agent, vertex):
            return False
        if vertex != here and facing.load and facing.origin == vertex:
            return False
        here = vertex
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def weigh(
    guide: Guide, agent: cython.int, first: cython.int, last: cython.int, sign: cython.int
) -> cython.void:
    """Add the agent's forecast for these times to the loads, or take it away."""
    vertices = guide.forecasts[agent].vertices
    for time in range(first, last + 1):
        vertex = vertices[time % RING]
        if vertex != NOWHERE:
            slot(guide, vertex, time).load += sign * weight(guide, agent, vertex)
            if sign > 0:
                slot(guide, vertex, time).origin = vertices[(time - 1) % RING]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def look_ahead(guide: Guide, agent: cython.int, start: cython.int) -> cython.int:
    """Rewrite the agent's forecast after `start`, by A*."""
    instance = cython.address(guide.instance)
    frontier = cython.address(guide.frontier)
    distances = distances_of(instance, agent)
    forecast = guide.forecasts + agent
    here = forecast.vertices[start % RING]
    # An agent that gets no closer minds collisions less and less, until it pushes through.
    dearest: cython.int = max(DEAREST - forecast.stalled // 2, COLLISION)
    offer(frontier, 0, cython.address(slot(guide, here, start).best), 0, here, start, NOWHERE)
    number = take_best(frontier)
    visit = visit_at(frontier, number)[0]
    while visit.time < guide.time + guide.window:
        time: cython.int = visit.time + 1
        facing = slot(guide, visit.vertex, time)
        oncoming: cython.int = facing.origin if facing.load else NOWHERE
        on_goal: cython.bint = distances[visit.vertex] == 0
        count = degree(instance, visit.vertex)
        turn = random_below(cython.address(guide.chance), count)
        for _ in range(count):
            turn = turn + 1 if turn + 1 < count else 0
            vertex = instance.heads[instance.first_edge[visit.vertex] + turn]
            target = slot(guide, vertex, time)
            cost: cython.int = visit.cost + min(target.load, dearest)
            if turn:
                cost += MOVE + LEAVING_GOAL * on_goal + COLLISION * (vertex == oncoming)
            elif not on_goal:
                cost += MOVE
            if cost < target.best and distances[vertex] != UNREACHABLE:
                priority: cython.int = cost + MOVE * (distances[vertex] - distances[here])
                offer(frontier, priority, cython.address(target.best), cost, vertex, time, number)
        number = take_best(frontier)
        visit = visit_at(frontier, number)[0]
    while visit.parent != NOWHERE:
        forecast.vertices[visit.time % RING] = visit.vertex
        visit = visit_at(frontier, visit.parent)[0]
    clear(frontier)
    return 0
