"""Inflating, smoothing and exploring

`explore` races a plain `heapq` loop that calls the same successor and estimate functions, and
both must find the same cost. `inflate` races SciPy's exact distance transform, and both must block
the same cells; its time is also compared across radii and sizes. `smooth` is timed on routes across
maps that it was not tuned on, and on corridors of two lengths.
"""

import heapq
import math
import random
from functools import partial
from statistics import fmean

import numpy as np
from scipy.ndimage import distance_transform_edt

import mazeway as mw
from benchmarks.maps import HELD_OUT, moving_ai
from benchmarks.measure import OURS, Figure, Race, best_times, heat


def run():
    yield Race("explore, against a plain heapq loop", [race_puzzle(*case) for case in puzzles()])
    yield from inflation()
    yield from smoothing()


def heapq_loop(start, successors, is_goal, estimate):
    """A* as one would write it for a puzzle, with ties broken as `explore` breaks them."""
    frontier, best, parent = [(0, 0, start)], {start: 0}, {start: None}
    while frontier:
        _, negated, state = heapq.heappop(frontier)
        so_far = -negated
        if so_far > best[state]:
            continue
        if is_goal(state):
            states = [state]
            while (state := parent[state]) is not None:
                states.append(state)
            return states[::-1], so_far
        for neighbour, price in successors(state):
            cost = so_far + price
            if cost < best.get(neighbour, math.inf):
                best[neighbour], parent[neighbour] = cost, state
                priority = cost + estimate(neighbour) if estimate else cost
                heapq.heappush(frontier, (priority, -cost, neighbour))
    return [], math.inf


def race_puzzle(name, *puzzle):
    assert mw.explore(*puzzle).cost == heapq_loop(*puzzle)[1] < math.inf
    return heat(name, {OURS: partial(mw.explore, *puzzle), "heapq": partial(heapq_loop, *puzzle)})


def puzzles():
    for side in 8, 100, 320:
        yield f"break 3 walls, {side}×{side}", *breaking_walls(side), None
    yield "8-puzzle, with an estimate", *sliding_tiles()
    yield "arithmetic", 1, lambda n: ((n + 1, 1), (n * 2, 2), (n * 3, 3)), (54_321).__eq__, None


def breaking_walls(side):
    walls = (np.random.default_rng(side).random((side, side)) < 0.25).tolist()

    def successors(state):
        row, col, blows = state
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= r < side and 0 <= c < side and blows >= walls[r][c]:
                yield (r, c, blows - walls[r][c]), 1

    return (0, 0, 3), successors, lambda state: state[0] == state[1] == side - 1


def sliding_tiles():
    def apart(a, b):
        return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)

    gaps = [[apart(a, b) for b in range(9)] for a in range(9)]
    beside = [[b for b in range(9) if gaps[a][b] == 1] for a in range(9)]

    def successors(tiles):
        hole = tiles.index(0)
        for place in beside[hole]:
            moved = list(tiles)
            moved[hole], moved[place] = moved[place], 0
            yield tuple(moved), 1

    def estimate(tiles):
        return sum(gaps[place][tile] for place, tile in enumerate(tiles) if tile)

    solved = start = tuple(range(9))
    shuffler = random.Random(1)
    for _ in range(1001):
        start = shuffler.choice(list(successors(start)))[0]
    return start, successors, solved.__eq__, estimate


def inflation():
    heats = []
    for name in "dao/arena", "sc1/IceFloes", "street/Boston_0_512", "random/random512-10-0":
        walls = moving_ai(name).walls
        work = {
            OURS: lambda walls=walls: mw.Grid(walls=walls).inflate(3.5).walls,
            "SciPy": lambda walls=walls: distance_transform_edt(~walls) <= 3.5,
        }
        assert np.array_equal(work[OURS](), work["SciPy"]())
        heats.append(heat(name, work))
    yield Race("inflate, against SciPy's distance transform", heats)

    walls = moving_ai("street/Boston_0_512").walls
    usual, large = (mw.Grid(walls=np.tile(walls, tiles)) for tiles in [(2, 2), (5, 8)])
    times = best_times(
        {
            "narrow": partial(usual.inflate, 1),
            "wide": partial(usual.inflate, 500),
            "large": partial(large.inflate, 1),
        }
    )
    yield Figure("inflate, radius 500 against 1", times["wide"] / times["narrow"], "×", at_most=1.5)
    yield Figure("inflate, ten times the cells", times["large"] / times["narrow"], "×", at_most=20)


def length(points):
    return np.hypot(*np.diff(points, axis=0).T).sum()


def smoothing():
    routes = []
    for chart in (moving_ai(name, 30) for name in HELD_OUT):
        grid = mw.Grid(walls=chart.walls, moves=8)
        routes += [mw.solve(grid, start, goal) for start, goal in chart.queries if start != goal]

    def smooth_all(routes):
        return [mw.smooth(route.grid, route) for route in routes]

    shares = [length(w) / route.cost for w, route in zip(smooth_all(routes), routes, strict=True)]
    assert max(shares) <= 1 + 1e-9
    corridors = [mw.solve(mw.Grid(walls=np.zeros((1, cols), bool))) for cols in (10**5, 10**6)]
    work = {"maps": routes, "usual": corridors[:1], "long": corridors[1:]}
    times = best_times({name: partial(smooth_all, routes) for name, routes in work.items()})
    yield Figure("smooth, a route on a 512×512 map", times["maps"] / len(routes) * 1e6, "µs")
    yield Figure("smooth, length against the 8-way route", 100 * fmean(shares), "%", at_most=100)
    yield Figure("smooth, ten times the route", times["long"] / times["usual"], "×", at_most=20)
