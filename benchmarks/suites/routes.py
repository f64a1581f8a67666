"""Routes

One route at a time, with the full path returned, on the scenarios of the large and the held-out
maps. One-shot: an array goes in, and building the `Grid` is timed. Reused: the `Grid` exists.
Each row races every peer that can solve the same problem. w9-pathfinding, whose grid takes long to
build, runs only against a reused `Grid`; only nano-astar has our rule for diagonals.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import HELD_OUT, LARGE, Map, chosen_maps
from benchmarks.measure import Heat, Race, Result
from benchmarks.races import any_route, entry_costs, euclidean_length, route_heat

SECONDS = 0.4
HEADLINE_SECONDS = 1


def four_way(world: Map, seconds: float = SECONDS) -> Heat:
    walls = world.walls
    rivals = peers.four_way(walls)
    return route_heat(world, lambda a, b: mw.solve(mw.Grid(walls=walls), a, b), rivals, seconds)


def four_way_reused(world: Map, seconds: float = SECONDS) -> Heat:
    grid = mw.Grid(walls=world.walls)
    rivals = peers.four_way(world.walls) | {"w9-pathfinding": peers.with_w9(world.walls)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals, seconds)


def eight_way(world: Map, seconds: float = SECONDS) -> Heat:
    def ours(start, goal):
        return mw.solve(mw.Grid(walls=walls, moves=8), start, goal)

    walls = world.walls
    return route_heat(world, ours, peers.eight_way(walls), seconds, euclidean_length)


def eight_way_reused(world: Map, seconds: float = SECONDS) -> Heat:
    grid, rivals = mw.Grid(walls=world.walls, moves=8), peers.eight_way(world.walls)
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals, seconds, euclidean_length)


def with_costs(world: Map, seconds: float = SECONDS, whole: bool = True) -> Heat:
    def ours(start, goal):
        return mw.solve(mw.Grid(costs=costs), start, goal)

    costs = world.integer_costs() if whole else world.float_costs()
    rivals = {"pyastar2d": peers.with_pyastar2d(costs)}
    if whole:
        rivals["tcod"] = peers.with_tcod(costs)
    return route_heat(world, ours, rivals, seconds, entry_costs(costs))


def bfs(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls)
    w9 = {"w9-pathfinding": peers.with_w9(world.walls, peers.pf.BFS)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b, "bfs"), w9, SECONDS)


def dfs(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls)
    w9 = {"w9-pathfinding": peers.with_w9(world.walls, peers.pf.DFS)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b, "dfs"), w9, SECONDS, any_route)


def row(name: str, heat: Callable[[Map], Heat], maps: Iterable[str], *floors: float) -> Race:
    return Race(name, map(heat, chosen_maps(maps)), *floors)


def run() -> Iterator[Result]:
    headlines = [
        ("4-way, one-shot", four_way, 8, 4),
        ("8-way, reused", eight_way_reused, 70, 3),
        ("4-way, costs 1 to 9, one-shot", with_costs, 3.5, 2.5),
    ]
    for name, heat, *floors in headlines:
        longer = partial(heat, seconds=HEADLINE_SECONDS)
        yield row(name, longer, LARGE, *floors)
        yield row(f"{name}, held-out maps", longer, HELD_OUT, 2, 2)
    yield row("4-way, reused", four_way_reused, LARGE, 8, 4)
    yield row("8-way, one-shot", eight_way, LARGE, 25, 2.5)
    yield row("4-way, float costs, one-shot", partial(with_costs, whole=False), LARGE, 2.5, 2)
    yield row("`bfs`, reused", bfs, LARGE, 3, 1)
    yield row("`dfs`, reused", dfs, LARGE, 3, 1)
    yield row("4-way, one-shot, small map", four_way, ["dao/arena"], 2, 2)
