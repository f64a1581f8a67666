"""Race our routes against the peers', after checking that the answers agree."""

import math
from collections.abc import Callable

import numpy as np

import mazeway as mw
from benchmarks.maps import Cell, Map
from benchmarks.measure import OURS, Heat, heat
from benchmarks.peers import Finder

Price = Callable[[np.ndarray], float]


def steps(path: np.ndarray) -> float:
    return len(path) - 1


def octile_length(path: np.ndarray) -> float:
    return float(np.hypot(*np.diff(path, axis=0).T).sum())


def entry_costs(costs: np.ndarray) -> Price:
    return lambda path: float(costs[path[1:, 0], path[1:, 1]].sum(dtype=float))


def price_of(path: object, price: Price) -> float:
    return math.inf if path is None or not len(path) else price(np.asarray(path, int))


def route_heat(
    world: Map,
    ours: Callable[[Cell, Cell], mw.Route],
    peers: dict[str, Finder],
    price: Price = steps,
) -> Heat:
    """A peer that returns a dearer route is left out. One that beats our cost stops the run."""
    costs = [price_of(ours(*query).path, price) for query in world.queries]
    correct = {}
    for name, peer in peers.items():
        theirs = [price_of(peer(*query), price) for query in world.queries]
        if any(a > b * (1 + 1e-6) for a, b in zip(costs, theirs, strict=True)):
            raise AssertionError(f"{name} found a cheaper route on {world.name}")
        if np.allclose(costs, theirs, rtol=1e-4):
            correct[name] = peer

    def all_queries(find: Finder) -> Callable[[], None]:
        def run() -> None:
            for start, goal in world.queries:
                find(start, goal)

        return run

    work = {name: all_queries(find) for name, find in {OURS: ours, **correct}.items()}
    return heat(world.name, work, len(world.queries))
