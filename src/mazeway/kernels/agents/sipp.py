# cython: infer_types=True
"""One agent's quickest path past all booked paths, by safe interval path planning (SIPP).

It is A* whose states are the safe intervals of each vertex. To arrive early in an interval is
never worse than to arrive late, since the agent can wait there.
"""

import cython
from cython.cimports.mazeway.kernels.agents.frontier import (
    Frontier,
    clear,
    free_frontier,
    offer,
    take_best,
    visit_at,
)
from cython.cimports.mazeway.kernels.agents.instance import (
    NOBODY,
    NOWHERE,
    UNREACHABLE,
    crossing_of,
    degree,
    distances_of,
    random_below,
    shortest,
)
from cython.cimports.mazeway.kernels.agents.path import Path, resize, vertex_at
from cython.cimports.mazeway.kernels.agents.timetable import (
    Interval,
    Timetable,
    interval_at,
    occupant,
)

# A search that reaches more states fails, so that no one search overruns the time limit.
MOST_STATES = cython.declare(cython.int, 1 << 20)


@cython.final
@cython.cclass
class Sipp:
    frontier: Frontier
    work: cython.longlong

    def __init__(self, table: Timetable, seed: int) -> None:
        self.table = table
        self.chance = seed

    def __dealloc__(self) -> None:
        free_frontier(cython.address(self.frontier))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def search(
        self,
        agent: cython.int,
        old: cython.pointer[cython.const[Path]],
        since: cython.int,
        max_cost: cython.int,
        path: cython.pointer[Path],
    ) -> cython.int:
        """Write a path that follows `old` up to the time `since`, and return 1.

        Return 0 if none costs `max_cost` or less. That much of `old` must be free in the table.
        """
        frontier = cython.address(self.frontier)
        at_goal = self.table.schedules[self.table.instance.goals[agent]]
        for_good = at_goal.intervals + at_goal.count - 1
        if for_good.begin > max_cost:
            return 0
        start = vertex_at(old, since)
        first = interval_at(self.table.schedules + start, since)
        offer(frontier, 0, cython.address(first.best), since, start, since, NOWHERE)
        found: cython.bint = False
        while not found and frontier.count < MOST_STATES:
            number = take_best(frontier)
            if number == NOWHERE:
                break
            found = visit_at(frontier, number).best == cython.address(for_good.best)
            if found:
                write_path(self, number, old, path)
            else:
                expand(self, number, agent, for_good.begin, max_cost)
        self.work += frontier.count
        clear(frontier)
        return found and path.cost <= max_cost


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def expand(
    sipp: Sipp, number: cython.int, agent: cython.int, goal_free: cython.int, max_cost: cython.int
) -> cython.int:
    """Offer each safe interval next door that the agent can enter before it must leave."""
    instance = cython.address(sipp.table.instance)
    frontier = cython.address(sipp.frontier)
    schedules = sipp.table.schedules
    distances = distances_of(instance, agent)
    alone = shortest(instance, agent)
    visit = visit_at(frontier, number)[0]
    stay = cython.cast(cython.pointer[Interval], visit.best)[0]
    moves: cython.int = degree(instance, visit.vertex) - 1
    turn = random_below(cython.address(sipp.chance), moves)
    for _ in range(moves):
        turn = turn + 1 if turn < moves else 1
        edge: cython.int = instance.first_edge[visit.vertex] + turn
        vertex = instance.heads[edge]
        to_go: cython.int = distances[vertex]
        # It cannot leave at the last moment for the vertex that the next agent comes from.
        latest: cython.int = min(stay.end - (stay.origin == vertex), max_cost - to_go)
        if latest <= visit.time or to_go == UNREACHABLE:
            continue
        crossing = crossing_of(instance, edge)
        interval = interval_at(schedules + vertex, visit.time + 1)
        while interval.begin <= latest:
            time: cython.int = max(visit.time + 1, interval.begin)
            while crossing != NOWHERE and occupant(schedules + crossing, time) != NOBODY:
                time += 1
            if time < min(interval.end, interval.best) and time <= latest:
                # States that could all arrive before the goal is free go by distance alone.
                priority: cython.int = min(to_go, alone)
                if time + to_go > goal_free:
                    priority = time + to_go - max(goal_free - alone, 0)
                offer(frontier, priority, cython.address(interval.best), time, vertex, time, number)
            if interval.end >= latest:
                break
            interval += 1
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def write_path(
    sipp: Sipp,
    number: cython.int,
    old: cython.pointer[cython.const[Path]],
    path: cython.pointer[Path],
) -> cython.int:
    time = visit_at(cython.address(sipp.frontier), number).time
    vertices = resize(path, time)
    while number != NOWHERE:
        visit = visit_at(cython.address(sipp.frontier), number)
        while time >= visit.time:
            vertices[time] = visit.vertex
            time -= 1
        number = visit.parent
    for earlier in range(time + 1):
        vertices[earlier] = vertex_at(old, earlier)
    while path.cost and vertices[path.cost - 1] == vertices[path.cost]:  # it had already arrived
        path.cost -= 1
    return 0
