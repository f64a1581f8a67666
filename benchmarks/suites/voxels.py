"""Three dimensions

The large maps are Moving AI's `Simple` and `Complex`, and generated noise, caves and mazes of 96³
(also 400³ with `--long`); the small ones are generated at 16³ and 32³. dijkstra3d runs in each of
its modes; with costs, in those that can give diagonals their lengths. Its 26-way routes cut corners
and are not the cheapest, so those rows race it unchecked, and check ours against the published
costs or `dijkstra`. Memory is the rise in a fresh process's peak, `Grid` included, while it
searches the whole of an open volume.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

import dijkstra3d
import numpy as np

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import Cell, Map
from benchmarks.measure import Figure, Heat, Race, Result, peak_bytes
from benchmarks.options import options
from benchmarks.races import Finder, any_route, entry_costs, field_race, route_heat
from benchmarks.suites.scaling import growth
from benchmarks.volumes import PUBLISHED, chosen_volumes, generated_names, published

SECONDS = 0.5
FACES = [tuple(sign * axis) for axis in np.eye(3, dtype=int) for sign in (-1, 1)]
ALGORITHMS = ["auto", "bfs", "dfs", "dfs-recursive", "dijkstra", "astar"]


def seconds_for(world: Map) -> float:
    return 5 * SECONDS if world.name == "Complex" else SECONDS  # The peers are slowest there.


def dijkstra3d_modes(costs: np.ndarray, moves: int) -> dict[str, Finder]:
    search = partial(dijkstra3d.dijkstra, np.asfortranarray(costs), connectivity=moves)
    return {
        "dijkstra3d": search,
        "dijkstra3d compass": partial(search, compass=True),
        "dijkstra3d bidirectional": partial(search, bidirectional=True),
    }


def six_way_peers(world: Map) -> dict[str, Finder]:
    return dijkstra3d_modes(world.equal_costs(), 6) | {
        "dijkstra3d": peers.with_dijkstra3d(world.walls),  # its call for walls is the quicker
        "tcod": peers.with_tcod_graph(world.walls, FACES, cardinal=1, z=1),
    }


def six_way(world: Map) -> Heat:
    def ours(start: Cell, goal: Cell) -> mw.Route:
        return mw.solve(mw.Grid(walls=world.walls, moves=6), start, goal)

    return route_heat(world, ours, six_way_peers(world), seconds_for(world))


def six_way_reused(world: Map) -> Heat:
    rivals = {
        f"w9 {finder.__name__}": peers.with_w9(world.walls, finder, peers.envs.Grid3D)
        for finder in (peers.pf.AStar, peers.pf.BiBFS)
    }
    return route_heat(world, partial(mw.solve, mw.Grid(walls=world.walls)), rivals, SECONDS / 2)


def check_against_dijkstra(grid: mw.Grid, world: Map) -> None:
    costs = [mw.solve(grid, *world.queries[1], name).cost for name in ("auto", "dijkstra")]
    assert math.isclose(*costs, rel_tol=1e-9), world.name


def twenty_six_way(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves=26)
    rivals = dijkstra3d_modes(world.equal_costs(), 26)
    rivals["dijkstra3d"] = partial(dijkstra3d.binary_dijkstra, np.asfortranarray(~world.walls))
    result = route_heat(world, partial(mw.solve, grid), rivals, seconds_for(world), any_route)
    if world.name in PUBLISHED:
        assert published_mismatches(world.name, result.queries + 1) == 0
    else:
        check_against_dijkstra(grid, world)
    return result


def float_routes(moves: int, world: Map) -> Heat:
    def ours(start: Cell, goal: Cell) -> mw.Route:
        return mw.solve(mw.Grid(costs=costs, moves=moves, corners="always"), start, goal)

    costs = world.float_costs()
    rivals = dijkstra3d_modes(costs, moves)
    if moves == 6:
        return route_heat(world, ours, rivals, SECONDS, entry_costs(costs))
    check_against_dijkstra(mw.Grid(costs=costs, moves=moves, corners="always"), world)
    del rivals["dijkstra3d bidirectional"]  # It cannot give diagonals their lengths.
    rivals = {name: partial(find, anisotropy=(1, 1, 1)) for name, find in rivals.items()}
    return route_heat(world, ours, rivals, SECONDS, any_route)


def float_fields(world: Map) -> Heat:
    def ours(source: Cell) -> np.ndarray:
        return mw.distances(mw.Grid(costs=costs, moves=6), source)

    costs = world.float_costs()
    theirs = partial(dijkstra3d.distance_field, np.asfortranarray(costs), connectivity=6)
    expected = ours(source := world.queries[0][0])
    reached = np.isfinite(expected)
    np.testing.assert_allclose(theirs(source)[reached], expected[reached], rtol=2e-4)
    return field_race(world, ours, {"dijkstra3d": theirs}, SECONDS)


def published_mismatches(name: str, count: int | None = None) -> int:
    world, costs = published(name)
    starts, goals = np.array(world.queries[:count]).swapaxes(0, 1)
    found = mw.solve_many(mw.Grid(walls=world.walls, moves=26), starts, goals).costs
    return int(np.count_nonzero(~np.isclose(found, costs[:count], rtol=1e-6, atol=0)))


def bytes_a_voxel(moves: int, algorithm: str, side: int) -> float:
    setup = (
        "import numpy as np, mazeway as mw\n"
        f"walls = np.full(({side},) * 3, False); walls[-2] = True"
    )
    ends = f"(0, 0, 0), ({side - 1},) * 3"
    search = f"assert not mw.solve(mw.Grid(walls=walls, moves={moves}), {ends}, {algorithm!r})"
    return peak_bytes(setup, search) / side**3


def most_bytes_a_voxel() -> float:
    return max(bytes_a_voxel(26, algorithm, 100) for algorithm in ALGORITHMS)


def short_query(moves: int, side: int) -> Callable[[], object]:
    walls = np.zeros((side,) * 3, bool)
    walls[4:9, 4:9, 6] = True
    return partial(mw.solve, mw.Grid(walls=walls, moves=moves), (6, 6, 3), (6, 6, 9))


def short_query_growth() -> float:
    return max(growth(partial(short_query, moves), 16, 400) for moves in (6, 26))


def run() -> Iterator[Result]:
    small = generated_names(16, 32)
    generated = generated_names(96, 400) if options.long else generated_names(96)
    large = PUBLISHED + generated
    with_costs = large if options.long else ["Simple", *generated]
    for name, heat, names, *floors in [
        ("6-way, one-shot", six_way, large, 10, 1),
        ("6-way, one-shot, small maps", six_way, small, 1, 1),
        ("6-way, reused, against w9-pathfinding", six_way_reused, generated_names(96), 2, 1),
        ("26-way, reused", twenty_six_way, large, 10, 1),
        ("Float costs, 6-way, one-shot", partial(float_routes, 6), with_costs, 3, 1),
        ("Float costs, 26-way, one-shot", partial(float_routes, 26), with_costs, 3, 1),
        ("Float costs, 6-way fields", float_fields, with_costs, 3, 1),
    ]:
        yield Race(name, map(heat, chosen_volumes(names)), *floors)
    yield Figure("A 6-way search", partial(bytes_a_voxel, 6, "auto", 200), "bytes a voxel", 3)
    yield Figure("Any 26-way search without costs", most_bytes_a_voxel, "bytes a voxel", 16)
    yield Figure("A short query on a reused 400³ grid", short_query_growth, "× 16³", at_most=3)
    for name in PUBLISHED if options.long else ():
        wrong = partial(published_mismatches, name)
        yield Figure(f"Published costs of `{name}` that differ", wrong, "of 10,000", at_most=0)
