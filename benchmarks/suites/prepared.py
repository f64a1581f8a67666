"""Prepared grids and batches

Many routes on one map, through `solve` and with full paths, after `prepare` with its default
budget. The gain is over our own unprepared search, on up to 1,000 different scenarios a map; the
number of queries after which preparing has paid follows from it. The size of an index is what it
adds to the grid's pickle. Scaling is one thread's time over two's.
"""

import math
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from statistics import median

import numpy as np

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import HELD_OUT, LARGE, Map, chosen_maps, moving_ai
from benchmarks.measure import Figure, Heat, Race, Result, Slowdown, best_times
from benchmarks.races import Caller, euclidean_length, race, route_heat
from benchmarks.suites.changes import as_array_rows, same_question, solver

EQUAL_COSTS = ["8-way", "4-way"]
COSTS = "costs 1 to 9"
MAPS_WITH_COSTS = ["dao/brc202d", "rooms/32room_000", "sc1/Aftershock", "random/random512-40-0"]
SECONDS = 0.4


@dataclass(frozen=True)
class Outcome:
    grid: mw.Grid
    gain: Heat
    seconds: float
    bytes_a_cell: float

    @property
    def pays_after(self) -> float:
        saved = self.gain.theirs - self.gain.ours
        return self.seconds / saved if saved > 0 else math.inf


def grid_for(world: Map, kind: str) -> mw.Grid:
    if kind == COSTS:
        return mw.Grid(costs=world.integer_costs())
    return mw.Grid(walls=world.walls, moves=8 if kind == "8-way" else 4)


@cache
def outcome(kind: str, world: Map) -> Outcome:
    plain, grid = grid_for(world, kind), grid_for(world, kind)
    began = time.process_time()
    grid.prepare()
    seconds = time.process_time() - began
    ours, theirs = (Caller(solver(each), world.queries) for each in (grid, plain))
    gain = race(world.name, ours, {"unprepared": theirs}, len(world.queries), SECONDS)
    size = len(pickle.dumps(grid)) - len(pickle.dumps(plain))
    return Outcome(grid, gain, seconds, size / world.walls.size)


def outcomes(kinds: list[str], names: list[str]) -> Iterator[Outcome]:
    return (outcome(kind, world) for kind in kinds for world in chosen_maps(names))


def gains(kind: str, names: list[str]) -> Iterator[Heat]:
    return (each.gain for each in outcomes([kind], names))


def copy_of(grid: mw.Grid) -> mw.Grid:
    """With an index of its own, none of which has been queried."""
    return pickle.loads(pickle.dumps(grid))


def against_peers(world: Map) -> Heat:
    grid = copy_of(outcome("8-way", world).grid)
    return route_heat(world, solver(grid), peers.eight_way(world.walls), SECONDS, euclidean_length)


def array_rows(world: Map) -> Heat:
    grids = [copy_of(outcome("8-way", world).grid) for _ in range(2)]
    return same_question(world, grids, as_array_rows(world.queries))


def costs_of_preparing(
    title: str, kinds: list[str], names: list[str], seconds: float, size: float
) -> Iterator[Figure]:
    def over_maps(summary, field: str) -> float:
        return summary(getattr(each, field) for each in outcomes(kinds, names))

    yield Figure(f"{title}: longest `prepare`", partial(over_maps, max, "seconds"), "s", seconds)
    for which, summary, most in ("median", median, size), ("largest", max, 2 * size):
        used = partial(over_maps, summary, "bytes_a_cell")
        yield Figure(f"{title}: {which} index", used, "bytes a cell", most)
    pays = partial(over_maps, median, "pays_after")
    yield Figure(f"{title}: pays after, on the median map", pays, "queries")


def batch_scaling(prepared: bool) -> float:
    world = moving_ai("random/random512-25-0")
    grid = outcome("8-way", world).grid if prepared else grid_for(world, "8-way")
    queries = world.queries * 10 if prepared else world.queries[:300]
    starts, goals = np.array(queries).swapaxes(0, 1)
    work = {n: lambda n=n: mw.solve_many(grid, starts, goals, threads=n).costs for n in (1, 2)}
    assert (work[1]() == work[2]()).all()
    times = best_times(work)
    return times[1] / times[2]


def solve_scaling() -> float:
    world = moving_ai("random/random512-25-0")
    grid, queries = grid_for(world, "8-way"), world.queries[:300]

    def solve_each(queries: list) -> list[float]:
        return [mw.solve(grid, start, goal).cost for start, goal in queries]

    def spread(threads: int) -> list[list[float]]:
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(solve_each, [queries[::2], queries[1::2]]))

    assert spread(1) == spread(2)
    times = best_times({n: partial(spread, n) for n in (1, 2)})
    return times[1] / times[2]


def run() -> Iterator[Result]:
    for kind in EQUAL_COSTS:
        yield Race(
            f"Gain, {kind}, large and held-out maps", gains(kind, LARGE + HELD_OUT), 5.5, 1.5
        )
    yield Race(f"Gain, {COSTS}", gains(COSTS, MAPS_WITH_COSTS), 5.5, 1.5)
    yield Race("Prepared, 8-way", map(against_peers, chosen_maps(LARGE)), 200, 20)
    yield Race("Prepared, 8-way, held-out maps", map(against_peers, chosen_maps(HELD_OUT)), 2, 2)
    yield Slowdown("Prepared, endpoints as array rows", map(array_rows, chosen_maps(LARGE)), 1.3)
    yield from costs_of_preparing("Equal costs", EQUAL_COSTS, LARGE + HELD_OUT, 3, 100)
    yield from costs_of_preparing("Costs 1 to 9", [COSTS], MAPS_WITH_COSTS, math.inf, math.inf)
    yield Figure("`solve` on two threads", solve_scaling, "×", at_least=1.5)
    for state in ("unprepared", "prepared"):
        ratio = partial(batch_scaling, state == "prepared")
        yield Figure(f"`solve_many` on two threads, {state}", ratio, "×", at_least=1.7)
