"""Against the first release

Today's code and commit fced906 run in a process each, take turns on the same queries, and must find
the same costs. The `Grid` is reused unless the row says one-shot. Most rows use four large maps of
different kinds. The geometric mean of a row may be at most 5% slower than the release; a single map
varies by more than that from run to run.
"""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

import mazeway as mw
from benchmarks.maps import Map, largest_region, moving_ai, random_queries
from benchmarks.measure import Heat, Race, Result
from benchmarks.options import options
from benchmarks.races import Caller, Entrant, Finder, any_route, race
from benchmarks.release import Remote, release_python

MIXED = ["dao/brc202d", "mazes/maze512-1-0", "random/random512-25-0", "sc1/Aftershock"]
ROOMY = [
    "dao/brc202d",
    "bg512/AR0011SR",
    "rooms/32room_000",
    "street/Paris_0_1024",
    "mazes/maze512-32-0",
    "sc1/Aftershock",
]
SMALL = ["dao/arena", "dao/den312d"]
INEXACT = ("dfs", "dfs-recursive", "greedy")
SECONDS = 0.25


def with_queries(name: str) -> Map:
    """Up to 10,000 of them, since a thousand quick ones are over too soon to time to 5%."""
    world = moving_ai(name, 10_000)
    if name not in SMALL:
        return world
    region = largest_region(world.walls)
    return Map(name, world.walls, random_queries(region, region, 10_000))


def solving(grid: mw.Grid, **keywords: object) -> Finder:
    if not keywords:
        return lambda start, goal: mw.solve(grid, start, goal)
    return partial(mw.solve, grid, **keywords)


def one_shot(grid: mw.Grid) -> Finder:
    layer = {"walls": np.array(grid.walls)} if grid.costs is None else {"costs": grid.costs}
    moves = grid.moves
    return lambda start, goal: mw.solve(mw.Grid(**layer, moves=moves), start, goal)


def prepared(grid: mw.Grid) -> Finder:
    return solving(grid.prepare())


def tracing(grid: mw.Grid, algorithm: str) -> Finder:
    return lambda start, goal: mw.trace(grid, start, goal, algorithm).route


def measuring(grid: mw.Grid) -> Finder:
    return lambda start, goal: mw.distances(grid, start)[goal]


def flowing(grid: mw.Grid) -> Finder:
    return lambda start, goal: mw.flow(grid, goal).distances[start]


@dataclass(frozen=True)
class Workload:
    name: str
    moves: int | str = 4
    costs: Callable[[Map], np.ndarray] | None = None
    finder: Callable[..., Finder] = solving
    keywords: dict[str, object] = field(default_factory=dict)
    maps: list[str] = field(default_factory=lambda: MIXED)
    floor: float = 0.95

    def entrant(self, map_name: str) -> Entrant:
        world = with_queries(map_name)
        layer = {"costs": self.costs(world)} if self.costs else {"walls": world.walls}
        find = self.finder(mw.Grid(**layer, moves=self.moves), **self.keywords)
        is_inexact = self.keywords.get("algorithm") in INEXACT
        return Caller(find, world.queries, any_route if is_inexact else None)


def named(algorithm: str, moves: int = 4, costs: Callable | None = None) -> Workload:
    name = f"`{algorithm}`, {moves}-way" + ", costs" * bool(costs)
    return Workload(name, moves, costs, keywords={"algorithm": algorithm})


def traced(algorithm: str, moves: int = 4) -> Workload:
    name = f"`trace` of `{algorithm}`, {moves}-way"
    return Workload(name, moves, None, tracing, {"algorithm": algorithm}, [MIXED[0], *SMALL])


WORKLOADS = [
    Workload("Plain 8-way on games, rooms, streets and wide mazes", 8, maps=ROOMY, floor=1.5),
    Workload("Plain 8-way on narrow mazes and noise", 8, maps=MIXED[1:3]),
    Workload("Plain 4-way"),
    Workload("Plain 4-way, one-shot", finder=one_shot),
    Workload("Plain 8-way, one-shot", 8, finder=one_shot),
    Workload("Small maps, 4-way", maps=SMALL),
    Workload("Small maps, 8-way, one-shot", 8, finder=one_shot, maps=SMALL),
    Workload("Costs 1 to 9, 4-way", 4, Map.integer_costs),
    Workload("Float costs, 8-way", 8, Map.float_costs),
    Workload("Float costs, 4-way, one-shot", 4, Map.float_costs, one_shot),
    Workload("Hex moves", "hex"),
    Workload("Knight moves", "knight"),
    Workload("`turn_cost`, 4-way", 4, keywords={"turn_cost": 1}, floor=5),
    Workload("`turn_cost`, 8-way", 8, keywords={"turn_cost": 1}, floor=5),
    Workload("Prepared, 8-way", 8, finder=prepared),
    named("bfs"),
    named("dfs"),
    named("dfs-recursive"),
    named("dijkstra", 8),
    named("astar", 8),
    named("astar", 4, Map.integer_costs),
    named("bidirectional"),
    named("greedy", 8),
    named("jps", 8),
    traced("bfs"),
    traced("dfs"),
    traced("astar", 8),
    Workload("`distances`, 4-way", finder=measuring),
    Workload("`distances`, 8-way", 8, finder=measuring),
    Workload("`distances`, float costs", 8, Map.float_costs, measuring),
    Workload("`flow`, 4-way", finder=flowing),
]


def heats(workload: Workload) -> Iterator[Heat]:
    with Remote(sys.executable) as today, Remote(release_python()) as release:
        for name in filter(options.wants_input, workload.maps):
            make = partial(workload.entrant, name)
            ours, theirs = today.entrant(make), {"the release": release.entrant(make)}
            queries = len(with_queries(name).queries)
            yield race(name, ours, theirs, queries, SECONDS)


def run() -> Iterator[Result]:
    # Both sides inherit one core, since two cores need not run at the same speed.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for workload in WORKLOADS:
        yield Race(workload.name, heats(workload), workload.floor, each_floor=0)
