"""One change to a plain query

The time of an 8-way query with one thing changed, over that of the plain query, on the large maps
with the `Grid` reused. Patches, avoided cells and portals of cost 1 lie at seeded open cells. Where
the change can alter the cost, the first queries are checked against `dijkstra`.

The last two rows say how many times faster than a search of the whole map a goal in a sealed room
is answered. The room is a square of wall with a side of 5, 30 or 150 cells.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import mazeway as mw
from benchmarks.maps import LARGE, Map, chosen_maps, largest_region, random_queries
from benchmarks.measure import Heat, Race, Result, Slowdown, best_times
from benchmarks.races import Caller, Finder, race

SECONDS = 0.4
CHECKED = 3
ROOM_QUERIES = 200
ROOM_SIDES = (5, 30, 150)
ROOM_MAPS = ["dao/brc202d", "street/Paris_0_1024", "sc1/Aftershock"]


def plain_grid(world: Map, **rules: object) -> mw.Grid:
    return mw.Grid(walls=world.walls, moves=8, **rules)


def solver(grid: mw.Grid) -> Finder:
    return lambda start, goal: mw.solve(grid, start, goal)


def open_cells(world: Map, count: int) -> list[tuple[int, int]]:
    cells = np.random.default_rng(2).choice(np.argwhere(~world.walls), count, replace=False)
    return list(map(tuple, cells.tolist()))


def against_plain(case: str, changed: Caller, plain: Caller, same_costs: bool = False) -> Heat:
    return race(case, changed, {"the plain query": plain}, len(plain.queries), SECONDS, same_costs)


def same_question(world: Map, grids: list[mw.Grid], queries: list, **keywords: object) -> Heat:
    """Each side has its own grid, or one would warm the cache for the other."""
    find = partial(mw.solve, grids[0], **keywords) if keywords else solver(grids[0])
    plain = Caller(solver(grids[1]), world.queries)
    return against_plain(world.name, Caller(find, queries), plain, same_costs=True)


def other_question(
    world: Map, grid: mw.Grid, queries: list | None = None, **keywords: object
) -> Heat:
    queries = queries or world.queries
    find = partial(mw.solve, grid, **keywords) if keywords else solver(grid)
    plain = Caller(solver(plain_grid(world)), world.queries)
    result = against_plain(world.name, Caller(find, queries), plain)
    for start, goal in queries[:CHECKED]:
        expected = mw.solve(grid, start, goal, "dijkstra", **keywords).cost
        assert math.isclose(find(start, goal).cost, expected, rel_tol=1e-9), (world.name, start)
    return result


def as_numpy_integers(queries: list) -> list:
    return [(tuple(start), tuple(goal)) for start, goal in np.array(queries)]


def as_array_rows(queries: list) -> list:
    return [(start, goal) for start, goal in np.array(queries)]


def other_endpoints(convert: Callable[[list], list], world: Map) -> Heat:
    return same_question(world, [plain_grid(world), plain_grid(world)], convert(world.queries))


def loose_max_cost(world: Map) -> Heat:
    grids = [plain_grid(world), plain_grid(world)]
    return same_question(world, grids, world.queries, max_cost=float(world.walls.size))


def four_goals(world: Map) -> Heat:
    goals = [goal for _, goal in world.queries]
    queries = [
        (start, [goal, *(goals[(i + 250 * k) % len(goals)] for k in (1, 2, 3))])
        for i, (start, goal) in enumerate(world.queries)
    ]
    return other_question(world, plain_grid(world), queries)


def patches(world: Map) -> Heat:
    costs = np.ones(world.walls.shape)
    for row, col in open_cells(world, 10):
        costs[row : row + 6, col : col + 6] = 4
    return other_question(world, plain_grid(world, costs=costs))


def wrap(world: Map) -> Heat:
    return other_question(world, plain_grid(world, wrap=True))


def portals(count: int, world: Map) -> Heat:
    cells = open_cells(world, 2 * count)
    links = [(a, b, 1) for a, b in zip(cells[::2], cells[1::2], strict=True)]
    return other_question(world, plain_grid(world, portals=links))


def avoided_cells(world: Map) -> Heat:
    return other_question(world, plain_grid(world), avoid=open_cells(world, 20))


def sealed_room(world: Map, side: int, nearest: bool) -> Heat:
    walls, inside = world.walls.copy(), np.zeros_like(world.walls)
    top, left = np.clip(np.subtract(open_cells(world, 1)[0], side // 2), 0, None)
    inside[top : top + side, left : left + side][1:-1, 1:-1] = True
    walls[top : top + side, left : left + side] = True
    walls[inside] = world.walls[inside]
    outside = largest_region(walls | inside)
    grid = mw.Grid(walls=walls, moves=8)
    sealed = Caller(
        partial(mw.solve, grid, nearest=nearest), random_queries(outside, inside & ~walls)
    )
    seconds, _ = sealed(0, ROOM_QUERIES)
    flood = best_times({"": partial(mw.distances, grid, sealed.queries[0][0])}, 0.03)[""]
    for start, goal in sealed.queries[:CHECKED]:
        route = sealed.find(start, goal)
        assert not route.found
        if nearest:
            expected = mw.solve(grid, start, goal, "dijkstra", nearest=True)
            assert math.isclose(math.dist(route.path[-1], goal), math.dist(expected.path[-1], goal))
    case = f"{world.name}, side {side}"
    return Heat(case, seconds / ROOM_QUERIES, "`distances`", flood, ROOM_QUERIES)


def sealed_rooms(nearest: bool) -> Iterator[Heat]:
    for world in chosen_maps(ROOM_MAPS):
        for side in ROOM_SIDES:
            yield sealed_room(world, side, nearest)


CHANGES: list[tuple[str, Callable[[Map], Heat], float]] = [
    ("Endpoints as NumPy integers", partial(other_endpoints, as_numpy_integers), 1.3),
    ("Endpoints as array rows", partial(other_endpoints, as_array_rows), 1.3),
    ("A `max_cost` that does not bind", loose_max_cost, 1.3),
    ("Four goals", four_goals, 3),
    ("Ten 6×6 patches of cost 4", patches, 4),
    ("`wrap=True`", wrap, 5),
    ("22 portals", partial(portals, 22), 8),
    ("33 portals", partial(portals, 33), 8),
    ("1,000 portals", partial(portals, 1000), 8),
    ("20 cells to `avoid`", avoided_cells, math.inf),
]


def run() -> Iterator[Result]:
    for name, change, at_most in CHANGES:
        yield Slowdown(name, map(change, chosen_maps(LARGE)), at_most)
    yield Race("The goal in a sealed room", sealed_rooms(nearest=False), 10, 3)
    yield Race("The goal in a sealed room, with `nearest`", sealed_rooms(nearest=True), 10, 3)
