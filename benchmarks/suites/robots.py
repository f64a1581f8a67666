"""Robots and warehouses

`inflate` races SciPy's exact distance transform. `distance_matrix`, on all cores, races SciPy's
Dijkstra on a graph built beforehand; SciPy is timed on 10 of the 200 points, since each costs it
the same. Both must give the same answers. A tour's cost is compared with the true optimum, which
SciPy's integer programming finds, on round trips through maps with and without costs. `smooth`
is timed on routes across maps that it was not tuned on.
"""

from functools import cache, partial
from itertools import product
from statistics import fmean

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse.csgraph import dijkstra

import mazeway as mw
from benchmarks.maps import HELD_OUT, chosen_maps, largest_region, moving_ai
from benchmarks.measure import OURS, Figure, Heat, Race, best_times, heat
from benchmarks.options import options
from benchmarks.tour_bound import cheapest_round_trip

MAPS = ["dao/arena", "dao/brc202d", "street/Boston_0_512"]
POINTS, TIMED_POINTS = 200, 10


def run():
    yield Race("`inflate`, against SciPy", map(inflating, chosen_maps(MAPS)))
    yield Figure("`inflate`, radius 500 against 1", radius_growth, "×", at_most=1.5, detail=True)
    for name, moves, is_priced in ("4-way", 4, False), ("8-way", 8, False), ("costs", 8, True):
        heats = map(partial(matrix, moves=moves, is_priced=is_priced), chosen_maps(MAPS))
        yield Race(f"`distance_matrix` of 200 points, {name}, against SciPy", heats, mean_floor=15)
    yield Figure("`tour`, above the optimum: mean", lambda: fmean(tour_excess()), "%", at_most=0.5)
    yield Figure("`tour`, above the optimum: worst", lambda: max(tour_excess()), "%", at_most=2)
    yield Figure("`tour` of 200 stops on a 512×512 map", tour_seconds, "s")
    yield Figure("`smooth`, a route on a 512×512 map", partial(smoothing, 0), "µs")
    yield Figure("`smooth`, the same with soft costs", partial(smoothing, 5), "µs")
    yield Figure("`smooth`, ten times the route", smooth_growth, "×", at_most=20, detail=True)


def seconds(call):
    return best_times({OURS: call})[OURS]


def points_of(walls, count, seed=0):
    return np.random.default_rng(seed).permutation(np.argwhere(largest_region(walls)))[:count]


def inflating(world):
    work = {
        OURS: lambda: mw.Grid(walls=world.walls).inflate(3.5).walls,
        "SciPy": lambda: distance_transform_edt(~world.walls) <= 3.5,
    }
    assert np.array_equal(work[OURS](), work["SciPy"]())
    return heat(world.name, work)


def radius_growth():
    grid = mw.Grid(walls=moving_ai("street/Boston_0_512").walls)
    times = best_times({radius: partial(grid.inflate, radius) for radius in (1, 500)})
    return times[500] / times[1]


def matrix(world, moves, is_priced):
    grid = mw.Grid(walls=world.walls, costs=world.float_costs() if is_priced else None, moves=moves)
    points, graph = points_of(world.walls, POINTS), grid.to_scipy()
    nodes, results = np.ravel_multi_index(points.T, grid.shape), {}
    times = best_times(
        {
            OURS: lambda: results.update(ours=mw.distance_matrix(grid, points)),
            "SciPy": lambda: results.update(theirs=dijkstra(graph, indices=nodes[:TIMED_POINTS])),
        },
        0.2,
    )
    np.testing.assert_allclose(results["ours"][:TIMED_POINTS], results["theirs"][:, nodes])
    return Heat(world.name, times[OURS], "SciPy", times["SciPy"] * POINTS / TIMED_POINTS)


@cache
def tour_excess():
    excess = []
    counts = (20, 50, 100) if options.long else (20, 50)
    for count, name, is_priced in product(counts, ["dao/arena", "dao/den312d"], [False, True]):
        world = moving_ai(name)
        costs = world.float_costs() if is_priced else None
        # Costs that differ by direction take the integer programme too long on many stops.
        pricing = "enter" if count <= 20 else "mean"
        grid = mw.Grid(walls=world.walls, costs=costs, moves=8, pricing=pricing)
        points = points_of(world.walls, count + 1, seed=count)
        cost = mw.tour(grid, points[0], points[1:], goal=points[0]).cost
        best = cheapest_round_trip(mw.distance_matrix(grid, points))
        assert cost > best * (1 - 1e-6)
        excess.append(max(round(100 * (cost / best - 1), 4), 0))
    return excess


def tour_seconds():
    walls = moving_ai("street/Boston_0_512").walls
    start, *stops = points_of(walls, POINTS + 1)
    return seconds(partial(mw.tour, mw.Grid(walls=walls, moves=8), start, stops))


def smoothing(soft_cost):
    routes = []
    for world in (moving_ai(name, 20) for name in HELD_OUT):
        grid = mw.Grid(walls=world.walls, moves=8).inflate(0, soft_cost)
        routes += [mw.solve(grid, start, goal) for start, goal in world.queries]
    return 1e6 * seconds(lambda: [mw.smooth(route.grid, route) for route in routes]) / len(routes)


def smooth_growth():
    routes = [mw.solve(mw.Grid(walls=np.zeros((1, cols), bool))) for cols in (10**5, 10**6)]
    short, long = (seconds(partial(mw.smooth, route.grid, route)) for route in routes)
    return long / short
