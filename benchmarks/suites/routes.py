"""One route at a time, with the full path returned. One-shot: an array goes in, and building the
`Grid` is timed. Reused: the `Grid` exists. Each map gets a seeded sample of 30 of its scenarios.
The peers are nano-astar, pyastar2d, tcod, dijkstra3d and w9-pathfinding, wherever they can solve
the same problem; w9-pathfinding, whose grid takes long to build, runs only reused.
"""

from collections.abc import Callable, Iterator

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import HELD_OUT, LARGE, Map, moving_ai
from benchmarks.measure import Heat, Race, Result
from benchmarks.races import entry_costs, octile_length, route_heat, steps


def four_way(world: Map) -> Heat:
    walls = world.walls
    return route_heat(
        world, lambda a, b: mw.solve(mw.Grid(walls=walls), a, b), peers.four_way(walls)
    )


def four_way_reused(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls)
    rivals = peers.four_way(world.walls) | {"w9-pathfinding": peers.with_w9(world.walls)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals)


def eight_way_reused(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves=8)
    nano = {"nano-astar": peers.with_nano(world.walls, diagonal=True)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), nano, octile_length)


def eight_way(world: Map) -> Heat:
    walls = world.walls
    nano = {"nano-astar": peers.with_nano(walls, diagonal=True)}
    return route_heat(
        world, lambda a, b: mw.solve(mw.Grid(walls=walls, moves=8), a, b), nano, octile_length
    )


def integer_costs(world: Map) -> Heat:
    costs = world.integer_costs()
    rivals = {"pyastar2d": peers.with_pyastar2d(costs), "tcod": peers.with_tcod(costs)}
    return route_heat(
        world, lambda a, b: mw.solve(mw.Grid(costs=costs), a, b), rivals, entry_costs(costs)
    )


def float_costs(world: Map) -> Heat:
    costs = world.float_costs()
    rivals = {"pyastar2d": peers.with_pyastar2d(costs)}
    return route_heat(
        world, lambda a, b: mw.solve(mw.Grid(costs=costs), a, b), rivals, entry_costs(costs)
    )


def bfs(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls)
    w9 = {"w9-pathfinding": peers.with_w9(world.walls, peers.pf.BFS)}
    return route_heat(world, lambda a, b: mw.solve(grid, a, b, "bfs"), w9, steps)


def dfs(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls)
    w9 = {"w9-pathfinding": peers.with_w9(world.walls, peers.pf.DFS)}
    # Any route is right, so only whether one is found is compared.
    return route_heat(world, lambda a, b: mw.solve(grid, a, b, "dfs"), w9, lambda path: 1)


RACES: list[tuple[str, Callable[[Map], Heat], float, float]] = [
    ("4-way, one-shot", four_way, 8, 4),
    ("4-way, reused", four_way_reused, 8, 4),
    ("8-way, reused", eight_way_reused, 70, 3),
    ("8-way, one-shot", eight_way, 25, 2.5),
    ("4-way, integer costs 1 to 9, one-shot", integer_costs, 3.5, 2.5),
    ("4-way, float costs, one-shot", float_costs, 2.5, 2),
    ("`bfs`, reused", bfs, 3, 1),
    ("`dfs`, reused", dfs, 3, 1),
]


def run() -> Iterator[Result]:
    for name, race, mean_floor, each_floor in RACES:
        yield Race(name, [race(moving_ai(map_name)) for map_name in LARGE], mean_floor, each_floor)
    yield Race("4-way, one-shot, small map", [four_way(moving_ai("dao/arena"))], 2, 2)
    for name, race, _, _ in RACES[:5]:
        yield Race(f"{name}, held-out maps", [race(moving_ai(name, 10)) for name in HELD_OUT])
