"""Race on many different queries, none asked twice, and check the answers as they come.

Asking a query again would find its cells in the cache and its branches predicted. Times are
processor time, which other programs on the machine disturb least.
"""

import gc
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from benchmarks.maps import Cell, Map
from benchmarks.measure import OURS, Heat
from benchmarks.options import options

Finder = Callable[[Cell, Cell], Any]
Field = Callable[[Cell], np.ndarray]
Price = Callable[[np.ndarray], float]
Entrant = Callable[[int, int], tuple[float, list[float]]]
"""Answers the queries from one number up to another, and returns the seconds and the costs."""

FIRST_TURN = 4
LONGEST_TURN = 100


def steps(path: np.ndarray) -> float:
    return len(path) - 1


def euclidean_length(path: np.ndarray) -> float:
    return float(np.linalg.norm(np.diff(path, axis=0), axis=1).sum())


def entry_costs(costs: np.ndarray) -> Price:
    return lambda path: float(costs[tuple(path[1:].T)].sum(dtype=float))


def any_route(path: np.ndarray) -> float:
    """Compares only whether a route was found."""
    return 0


@dataclass(frozen=True)
class Caller:
    """An entrant that calls `find(start, goal)` for each query.

    `price` works out the cost of the path, or of the route's path. Without it, the route's own
    cost is taken.
    """

    find: Finder
    queries: Sequence[Any]
    price: Price | None = None

    def __call__(self, first: int, last: int) -> tuple[float, list[float]]:
        find, queries = self.find, self.queries[first:last]
        part = "path" if self.price else "cost"  # A whole route would keep a one-shot grid alive.
        gc.disable()  # The answers are kept for checking, which should not cost collections.
        began = time.process_time()
        answers = [getattr(answer := find(start, goal), part, answer) for start, goal in queries]
        seconds = time.process_time() - began
        gc.enable()
        return seconds, list(map(self.cost_of, answers)) if self.price else answers

    def cost_of(self, path: Any) -> float:
        return math.inf if path is None or not len(path) else self.price(np.asarray(path, int))


def race(
    case: str,
    ours: Entrant,
    peers: dict[str, Entrant],
    queries: int,
    seconds: float,
    compare: bool = True,
) -> Heat:
    """Our time and the fastest peer's, on the same queries.

    They take turns until the queries are used up, or those still running have used the seconds.
    Query 0 only warms up. If costs are to `compare`, a peer with a dearer route is dropped, and
    a cheaper one stops the race.
    """
    entrants = {OURS: ours} | peers
    for entrant in entrants.values():
        entrant(0, 1)
    taken = dict.fromkeys(entrants, 0.0)
    allowed = seconds * (10 if options.long else 1)
    first, turn = 1, FIRST_TURN
    while turn > 0:
        costs = {}
        for name in taken:
            spent, costs[name] = entrants[name](first, first + turn)
            taken[name] += spent
        if compare and (wrong := wrong_peers(case, costs)):
            right = {name: peer for name, peer in peers.items() if name not in wrong}
            assert right, f"no peer agrees with us on {case}"
            heat = race(case, ours, right, queries, seconds)
            return replace(heat, wrong=(*heat.wrong, *wrong))
        first += turn
        best, *others = sorted(taken.keys() - {OURS}, key=taken.__getitem__)
        for name in others:
            if taken[name] > taken[best] * (1.3 + 8 / first):  # too far behind for it to be chance
                del taken[name]
        affordable = int(allowed / sum(taken.values()) * (first - 1))
        turn = min(2 * turn, LONGEST_TURN, affordable + 1 - first, queries - first)
    asked, slower = first - 1, tuple(name for name in peers if name != best)
    return Heat(case, taken[OURS] / asked, best, taken[best] / asked, asked, slower)


def wrong_peers(case: str, costs: dict[str, list[float]]) -> list[str]:
    ours = np.array(costs[OURS])
    for name, theirs in costs.items():
        assert np.all(ours <= np.multiply(theirs, 1 + 1e-6)), f"{name} is cheaper on {case}"
    # Peers add up in single precision.
    return [name for name in costs if not np.allclose(costs[name], ours, rtol=1e-4, atol=0)]


def route_heat(
    world: Map, ours: Finder, peers: dict[str, Finder], seconds: float, price: Price = steps
) -> Heat:
    """Race calls from a start and a goal to a path, on the map's queries."""
    rivals = {name: Caller(find, world.queries, price) for name, find in peers.items()}
    return race(world.name, Caller(ours, world.queries, price), rivals, len(world.queries), seconds)


def field_race(world: Map, ours: Field, peers: dict[str, Field], seconds: float) -> Heat:
    """Race distance fields from the map's starts. Check the answers before calling this."""

    def entrant(field: Field) -> Entrant:
        def find(start: Cell, goal: Cell) -> None:
            field(start)  # and let it go, or the next would need fresh pages

        return Caller(find, world.queries, any_route)

    rivals = {name: entrant(field) for name, field in peers.items()}
    return race(world.name, entrant(ours), rivals, len(world.queries), seconds, compare=False)
