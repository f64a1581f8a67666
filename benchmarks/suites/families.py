"""Every family and size of map

Generated maps from 16×16 to 2048×2048, with seeded queries: empty, 0.1% scattered obstacles, 20%
noise, and a perfect maze. Goals with no route have rows of their own: one is walled in, and the
others lie beyond a wall across the map. Where the peers would take most of a second for each
query, a row stops at 512×512.
"""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

import mazeway as mw
from benchmarks.maps import Map, largest_region, random_queries
from benchmarks.measure import Heat, Race, Result
from benchmarks.options import options
from benchmarks.suites import routes

SIDES = [16, 64, 512, 2048]
REACHABLE = ["empty", "scattered", "noise", "maze"]
UNREACHABLE = ["walled in", "split"]
SECONDS = 0.3


@cache
def generated(family: str, side: int) -> Map:
    random = np.random.default_rng(side)
    walls = random.random((side, side)) < {"scattered": 0.001, "noise": 0.2}.get(family, 0)
    if family == "maze":
        walls = mw.generate(side + 1, side + 1, seed=side).walls[1:, 1:].copy()
    if family == "split":
        walls[:, side // 2] = True
    if family == "walled in":
        walls[side - 5 : side - 2, side - 5 : side - 2] = True
        walls[side - 4, side - 4] = False
    starts = largest_region(walls)
    goals = ~walls & ~starts if family in UNREACHABLE else starts
    return Map(f"{family} {side}×{side}", walls, random_queries(starts, goals))


def heats(
    heat: Callable[[Map, float], Heat], families: list[str], longest: int = SIDES[-1]
) -> Iterator[Heat]:
    for family in families:
        for side in SIDES:
            if side <= longest and options.wants_input(f"{family} {side}×{side}"):
                yield heat(generated(family, side), SECONDS)


def run() -> Iterator[Result]:
    yield Race("4-way, one-shot", heats(routes.four_way, REACHABLE))
    yield Race("8-way, one-shot", heats(routes.eight_way, REACHABLE))
    yield Race("4-way, reused", heats(routes.four_way_reused, REACHABLE, 512))
    yield Race("Costs 1 to 9, one-shot", heats(routes.with_costs, REACHABLE, 512))
    yield Race("Costs 1 to 9 on winding mazes", heats(routes.with_costs, ["maze"]), 2, 2)
    yield Race("No route, 4-way, one-shot", heats(routes.four_way, UNREACHABLE, 512))
    yield Race("No route, 8-way, one-shot", heats(routes.eight_way, UNREACHABLE, 512))
    yield Race("No route, costs 1 to 9, one-shot", heats(routes.with_costs, UNREACHABLE, 512))
