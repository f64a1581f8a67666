"""Many routes on one map, after `prepare` with its default budget, through `solve` and with full
paths. The races use the same 30 scenarios a map as the unprepared ones, so the parts of the index
that they need stay in the cache. The figures for 1,000 different scenarios do not have that help;
they also give the number of queries after which preparing has paid, against our own unprepared
search. The size of an index is that of its pickle. Scaling is one thread's time over two's.
"""

import math
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import geometric_mean, median

import numpy as np

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import HELD_OUT, LARGE, Map, moving_ai
from benchmarks.measure import Figure, Heat, Race, Result, best_times
from benchmarks.races import entry_costs, octile_length, route_heat, steps

FLOORS = {"8-way": (200, 20), "4-way": (60, 1), "integer costs 1 to 9": (20, 1)}
SECONDS_A_CELL = 5 / 512**2


@dataclass(frozen=True)
class Outcome:
    heat: Heat
    seconds: float
    share_of_allowance: float
    bytes_a_cell: float
    query: float
    plain_query: float

    @property
    def pays_after(self) -> float:
        saved = self.plain_query - self.query
        return self.seconds / saved if saved > 0 else math.inf


def grid_for(world: Map, kind: str) -> mw.Grid:
    if kind == "integer costs 1 to 9":
        return mw.Grid(costs=world.integer_costs())
    return mw.Grid(walls=world.walls, moves=8 if kind == "8-way" else 4)


def race(world: Map, kind: str, grid: mw.Grid) -> Heat:
    if kind == "8-way":
        rivals, cost = {"nano-astar": peers.with_nano(world.walls, diagonal=True)}, octile_length
    elif kind == "4-way":
        rivals, cost = peers.four_way(world.walls), steps
    else:
        costs = world.integer_costs()
        rivals = {"pyastar2d": peers.with_pyastar2d(costs), "tcod": peers.with_tcod(costs)}
        cost = entry_costs(costs)
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals, cost)


def solve_each(grid: mw.Grid, queries: list) -> list[float]:
    return [mw.solve(grid, start, goal).cost for start, goal in queries]


def measure(name: str, kind: str, raced: int) -> Outcome:
    world = moving_ai(name, raced)
    plain, grid = grid_for(world, kind), grid_for(world, kind)
    began = time.perf_counter()
    grid.prepare()
    seconds = time.perf_counter() - began
    allowance = SECONDS_A_CELL * max(world.walls.size, 512**2) * (1 if grid.costs is None else 4)
    size = len(pickle.dumps(grid.board.index)) / world.walls.size

    many = moving_ai(name, 1000).queries
    few = many[:100]
    assert np.allclose(solve_each(grid, few), solve_each(plain, few), rtol=1e-9, atol=0)
    work = {"index": lambda: solve_each(grid, many), "plain": lambda: solve_each(plain, few)}
    times = best_times(work, 0.05)
    query, plain_query = times["index"] / len(many), times["plain"] / len(few)
    return Outcome(race(world, kind, grid), seconds, seconds / allowance, size, query, plain_query)


def figures(title: str, outcomes: list[Outcome], equal_costs: bool) -> Iterator[Figure]:
    query = geometric_mean(each.query for each in outcomes)
    yield Figure(f"{title}: 1,000 different queries, each", 1e6 * query, "µs")
    gain = min(each.plain_query / each.query for each in outcomes)
    yield Figure(f"{title}: least gain on unprepared", gain, "×", at_least=0.8)
    yield Figure(f"{title}: longest `prepare`", max(each.seconds for each in outcomes), "s")
    share = max(each.share_of_allowance for each in outcomes)
    yield Figure(f"{title}: most of the allowed time used", 100 * share, "%", at_most=100)
    size = max(each.bytes_a_cell for each in outcomes)
    yield Figure(f"{title}: largest index", size, "bytes a cell", 100 if equal_costs else math.inf)
    pays = median(each.pays_after for each in outcomes)
    yield Figure(f"{title}: pays after, on the median map", pays, "queries")


def batch_scaling(grid: mw.Grid, queries: list, repeats: int) -> float:
    starts, goals = np.array(queries * repeats).swapaxes(0, 1)
    work = {n: lambda n=n: mw.solve_many(grid, starts, goals, threads=n).costs for n in (1, 2)}
    assert (work[1]() == work[2]()).all()
    times = best_times(work, 1.5)
    return times[1] / times[2]


def solve_scaling(grid: mw.Grid, queries: list) -> float:
    def spread(threads: int) -> list[float]:
        with ThreadPoolExecutor(threads) as pool:
            halves = pool.map(lambda half: solve_each(grid, half), [queries[::2], queries[1::2]])
            return [cost for half in halves for cost in half]

    assert spread(1) == spread(2)
    times = best_times({n: lambda n=n: spread(n) for n in (1, 2)}, 1.5)
    return times[1] / times[2]


def scaling() -> Iterator[Figure]:
    world = moving_ai("random/random512-25-0", 500)
    grid = grid_for(world, "8-way")
    title = "on two threads"
    yield Figure(f"`solve` {title}", solve_scaling(grid, world.queries), "×", at_least=1.5)
    for state, repeats in ("unprepared", 1), ("prepared", 40):
        ratio = batch_scaling(grid, world.queries, repeats)
        yield Figure(f"`solve_many` {title}, {state}", ratio, "×", at_least=1.7)
        grid.prepare()


def run() -> Iterator[Result]:
    for kind, floors in FLOORS.items():
        for maps, raced, suffix in (LARGE, 30, ""), (HELD_OUT, 10, ", held-out maps"):
            title = f"Prepared, {kind}{suffix}"
            outcomes = [measure(name, kind, raced) for name in maps]
            yield Race(title, [each.heat for each in outcomes], *floors if maps is LARGE else ())
            yield from figures(title, outcomes, equal_costs=kind.endswith("-way"))
    yield from scaling()
