# cython: infer_types=True
"""One step for all agents, by priority inheritance with backtracking (PIBT).

In order of priority, each agent claims the best cell beside it. An agent that stands there must
choose next, and if it has nowhere to go, the first agent tries its next best cell.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.mazeway.kernels.agents.instance import (
    NOBODY,
    NOWHERE,
    UNREACHABLE,
    crossing_of,
    distances_of,
    edge_between,
    keep,
    random_bits,
    unpack,
)
from cython.cimports.mazeway.kernels.agents.pibt import Option, Turn
from cython.cimports.mazeway.kernels.agents.swaps import Crowd, swap_partner
from cython.cimports.mazeway.kernels.basics.intrinsics import fetch_early

cnp.import_array()


@cython.final
@cython.cclass
class Pibt:
    arrays: list[Any]
    crowd: Crowd
    wishes: cython.p_const_int
    spares_goals: cython.bint
    step_number: cython.int

    def __init__(self, instance: Any, seed: int) -> None:
        self.arrays = arrays = [instance]
        self.instance = unpack(instance)
        self.chance = seed
        occupants = np.full(self.instance.vertices, NOBODY, np.intc)
        claims = np.zeros(self.instance.places, np.intc)
        turns = np.empty((self.instance.agents + 1, cython.sizeof(Turn)), np.uint8)
        options = np.empty((len(instance.roadmap.heads), cython.sizeof(Option)), np.uint8)
        self.crowd.occupants = cython.cast(cython.p_int, keep(arrays, occupants))
        self.crowd.instance = cython.address(self.instance)
        self.claims = cython.cast(cython.p_int, keep(arrays, claims))
        self.turns = cython.cast(cython.pointer[Turn], keep(arrays, turns))
        self.options = cython.cast(cython.pointer[Option], keep(arrays, options))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def step(
        self,
        now: cython.p_const_int,
        order: cython.p_const_int,
        forced: cython.p_const_int,
        forced_count: cython.int,
        then: cython.p_int,
    ) -> cython.int:
        """Write where each agent goes from `now` into `then`.

        The first `forced_count` agents of `order` must take the edges in `forced`. Returns how
        many of `order` had their move when one failed, or the number of agents if none did.
        """
        instance = cython.address(self.instance)
        self.now, self.then = now, then
        self.step_number += 1
        i: cython.int
        for i in range(instance.agents):
            self.crowd.occupants[now[i]] = i
            then[i] = NOWHERE
        settled: cython.int = 0
        for i in range(instance.agents):
            if i + 8 < instance.agents:
                fetch_early(distances_of(instance, order[i + 8]) + now[order[i + 8]])
            agent = order[i]
            if i < forced_count:
                if not force(self, agent, forced[i]):
                    break
            elif then[agent] == NOWHERE and not (rest(self, agent) or push_through(self, agent)):
                break
            settled += 1
        for i in range(instance.agents):
            self.crowd.occupants[now[i]] = NOBODY
        return settled


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(pibt: Pibt, agent: cython.int, edge: cython.int) -> cython.bint:
    """Send the agent along the edge, unless that collides with a move already chosen."""
    target = pibt.instance.heads[edge]
    if pibt.claims[target] == pibt.step_number:
        return False
    other = pibt.crowd.occupants[target]
    if other != NOBODY and pibt.then[other] == pibt.now[agent]:
        return False
    crossing = crossing_of(cython.address(pibt.instance), edge)
    if crossing != NOWHERE:
        if pibt.claims[crossing] == pibt.step_number:
            return False
        pibt.claims[crossing] = pibt.step_number
    pibt.claims[target] = pibt.step_number
    pibt.then[agent] = target
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def force(pibt: Pibt, agent: cython.int, edge: cython.int) -> cython.bint:
    """Claim a move that the agent did not choose, unless it has no way on from there."""
    to_go = distances_of(cython.address(pibt.instance), agent)[pibt.instance.heads[edge]]
    return to_go != UNREACHABLE and claim(pibt, agent, edge)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def rest(pibt: Pibt, agent: cython.int) -> cython.bint:
    """Keep the agent on its goal, if it is there and nobody needs the cell."""
    here = pibt.now[agent]
    if here != pibt.instance.goals[agent] or (pibt.wishes and pibt.wishes[agent] != here):
        return False
    return claim(pibt, agent, pibt.instance.first_edge[here])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def push_through(pibt: Pibt, agent: cython.int) -> cython.bint:
    """Choose for this agent and for all that it pushes. False if it can neither go nor stay."""
    turn = pibt.turns
    begin_turn(pibt, turn, agent, pibt.options)
    while True:
        if claim_best(pibt, turn):
            pushed = pibt.crowd.occupants[pibt.then[turn.agent]]
            if pushed == NOBODY or pibt.then[pushed] != NOWHERE:
                break
            begin_turn(pibt, turn + 1, pushed, turn.options + turn.left)
            turn += 1
        elif turn == pibt.turns:
            return False
        else:  # it stays, and takes over the claim that its pusher made on its cell
            pibt.then[turn.agent] = pibt.now[turn.agent]
            turn -= 1
            pibt.then[turn.agent] = turn.follower = NOBODY
            crossing = crossing_of(cython.address(pibt.instance), turn.edge)
            if crossing != NOWHERE:
                pibt.claims[crossing] = 0
    while turn != pibt.turns:
        pull_follower(pibt, turn)
        turn -= 1
    pull_follower(pibt, turn)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def begin_turn(
    pibt: Pibt, turn: cython.pointer[Turn], agent: cython.int, options: cython.pointer[Option]
) -> cython.void:
    """Rank the agent's moves: its wish first, and then by the distance to go.

    Ties go to a move that pushes nobody off a goal, then by hindrance, and then by chance.
    """
    instance = cython.address(pibt.instance)
    distances = distances_of(instance, agent)
    here = pibt.now[agent]
    luck: uint64_t = random_bits(cython.address(pibt.chance))
    count: cython.int = 0
    edge: cython.int
    i: cython.int
    for edge in range(instance.first_edge[here], instance.first_edge[here + 1]):
        distance: uint64_t = distances[instance.heads[edge]]
        luck = luck >> 11 | luck << 53
        options[count].rank = distance << 32 | luck & 0x7FF
        options[count].edge = edge
        other = pibt.crowd.occupants[instance.heads[edge]]
        if pibt.spares_goals and other != NOBODY and instance.goals[other] == instance.heads[edge]:
            options[count].rank += 1 << 24
        count += distance != UNREACHABLE
    for edge in range(instance.first_edge[here] + 1, instance.first_edge[here + 1]):
        other = pibt.crowd.occupants[instance.heads[edge]]
        if other != NOBODY:  # a move hinders a neighbour if it stays ahead of it, on its way
            theirs = distances_of(instance, other)
            for i in range(count):
                target = instance.heads[options[i].edge]
                hinders: cython.int = (theirs[target] < theirs[here]) & (
                    target != instance.heads[edge]
                )
                options[i].rank += hinders << 11
    turn.agent, turn.options, turn.left = agent, options, count
    best = instance.heads[options[best_option(turn)].edge]
    turn.follower = swap_partner(cython.address(pibt.crowd), pibt.then, here, best)
    if turn.follower != NOBODY:  # back away, until there is room to pass
        for i in range(count):
            options[i].rank = ~options[i].rank
    elif pibt.wishes:
        for i in range(count):
            if instance.heads[options[i].edge] == pibt.wishes[agent]:
                options[i].rank = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def best_option(turn: cython.pointer[Turn]) -> cython.int:
    best: cython.int = 0
    lowest: uint64_t = turn.options[0].rank
    i: cython.int
    for i in range(1, turn.left):
        best = i if turn.options[i].rank < lowest else best
        lowest = min(lowest, turn.options[i].rank)
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim_best(pibt: Pibt, turn: cython.pointer[Turn]) -> cython.bint:
    """Use up options, best first, until one can be claimed."""
    while turn.left:
        best = best_option(turn)
        turn.edge = turn.options[best].edge
        turn.left -= 1
        turn.options[best] = turn.options[turn.left]
        if claim(pibt, turn.agent, turn.edge):
            return True
        turn.follower = NOBODY
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pull_follower(pibt: Pibt, turn: cython.pointer[Turn]) -> cython.void:
    """Move the other agent of a swap into the cell that this one leaves."""
    if turn.follower != NOBODY and pibt.then[turn.follower] == NOWHERE:
        instance = cython.address(pibt.instance)
        edge = edge_between(instance, pibt.now[turn.follower], pibt.now[turn.agent])
        if edge != NOWHERE:
            force(pibt, turn.follower, edge)
