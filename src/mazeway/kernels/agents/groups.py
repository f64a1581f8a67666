# cython: infer_types=True
"""Choose which agents to plan again: one that is late, and those that are in its way.

How many, and from what time on, is a recipe. Recipes are drawn in proportion to the cost that
they have lately saved for their work, since the best one differs from map to map.
"""

import cython
from cython.cimports.mazeway.kernels.agents.groups import LARGEST_GROUP, RECIPES, SIZES
from cython.cimports.mazeway.kernels.agents.instance import (
    NOBODY,
    distances_of,
    random_below,
    shortest,
    shuffle,
)
from cython.cimports.mazeway.kernels.agents.path import Path, vertex_at
from cython.cimports.mazeway.kernels.agents.timetable import Timetable, occupant

MEMORY = cython.declare(cython.double, 0.97)  # what is left of a recipe's record after each use


@cython.final
@cython.cclass
class Group:
    agents: cython.int[LARGEST_GROUP]
    size: cython.int
    gains: cython.double[RECIPES]
    works: cython.double[RECIPES]

    def __init__(self, table: Timetable, seed: int) -> None:
        self.table = table
        self.chance = seed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(self, paths: cython.pointer[cython.const[Path]]) -> cython.void:
        """The late agent comes first, and the others in random order."""
        instance = cython.address(self.table.instance)
        chance = cython.address(self.chance)
        self.recipe = draw_recipe(self)
        wanted: cython.int = 1 << self.recipe % SIZES
        late: cython.int = 0
        for _ in range(instance.agents):
            late = random_below(chance, instance.agents)
            if paths[late].cost > shortest(instance, late):
                break
        self.since = paths[late].cost - (paths[late].cost >> self.recipe // SIZES)
        self.size = 0
        invite(self, late, wanted)
        if random_below(chance, 4):
            invite_from_goal(self, late, wanted)
        agent = late
        for _ in range(10):
            invite_from_walk(self, agent, paths + agent, wanted)
            agent = self.agents[random_below(chance, self.size)]
        shuffle(cython.address(self.agents[1]), self.size - 1, chance)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def learn(self, gain: cython.int, work: cython.longlong) -> cython.void:
        """Note what came of the last group."""
        self.gains[self.recipe] = self.gains[self.recipe] * MEMORY + gain
        self.works[self.recipe] = self.works[self.recipe] * MEMORY + work


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_recipe(group: Group) -> cython.int:
    total: cython.double = 0
    for recipe in range(RECIPES):
        total += promise(group, recipe)
    point = total * random_below(cython.address(group.chance), 1 << 30) / (1 << 30)
    for recipe in range(RECIPES - 1):
        point -= promise(group, recipe)
        if point < 0:
            return recipe
    return RECIPES - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def promise(group: Group, recipe: cython.int) -> cython.double:
    """A recipe that gains nothing keeps a small share, and one not yet tried comes first."""
    return (group.gains[recipe] + 1) / (group.works[recipe] + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invite(group: Group, agent: cython.int, wanted: cython.int) -> cython.void:
    if agent == NOBODY or group.size == wanted:
        return
    for i in range(group.size):
        if group.agents[i] == agent:
            return
    group.agents[group.size] = agent
    group.size += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invite_from_goal(group: Group, agent: cython.int, wanted: cython.int) -> cython.void:
    """Those who pass through the agent's goal when it could be resting there, the last first."""
    instance = cython.address(group.table.instance)
    schedule = group.table.schedules[instance.goals[agent]]
    earliest: cython.int = max(shortest(instance, agent), group.since + 1)
    i: cython.int = schedule.count - 2
    while i > 0 and schedule.intervals[i].begin > earliest and group.size < wanted:
        i -= 1
        invite(group, schedule.intervals[i].agent, wanted)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invite_from_walk(
    group: Group, agent: cython.int, path: cython.pointer[cython.const[Path]], wanted: cython.int
) -> cython.void:
    """Those met on a random walk that leaves the agent's path, and could still arrive sooner."""
    instance = cython.address(group.table.instance)
    chance = cython.address(group.chance)
    schedules = group.table.schedules
    distances = distances_of(instance, agent)
    time: cython.int = group.since + random_below(chance, max(path.cost - group.since, 0))
    here = vertex_at(path, time)
    while group.size < wanted:
        time += 1
        options: cython.int = 0
        there = here
        for edge in range(instance.first_edge[here], instance.first_edge[here + 1]):
            if time + distances[instance.heads[edge]] < path.cost:
                options += 1
                if random_below(chance, options) == 0:
                    there = instance.heads[edge]
        if not options:
            return
        invite(group, occupant(schedules + there, time), wanted)
        oncoming = occupant(schedules + here, time)
        if oncoming != NOBODY and oncoming == occupant(schedules + there, time - 1):
            invite(group, oncoming, wanted)
        here = there
