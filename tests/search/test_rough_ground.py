"""Routes over ground where every cell has its own cost, against SciPy's Dijkstra."""

import itertools
import math
import os

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import mazeway as mw

SEEDS = range(int(os.environ.get("MAZEWAY_CASES", "400")) // 4)


def random_costs(random, shape):
    """Whole numbers tie often, and a few very cheap cells make narrow bands."""
    kinds = [
        random.integers(1, 10, shape),
        random.uniform(1, 200, shape),
        np.where(random.random(shape) < 0.05, 1, random.integers(5, 7, shape)),
    ]
    costs = kinds[random.integers(len(kinds))].astype(float)
    costs[random.random(shape) < random.choice([0, 0.2, 0.4])] = np.inf
    costs.flat[0] = 1
    return costs


def graph_of(costs, diagonals):
    numbers = np.pad(np.arange(costs.size).reshape(costs.shape), 1, constant_values=-1)
    tails, heads, weights = [], [], []
    for move in itertools.product((-1, 0, 1), repeat=costs.ndim):
        if any(move) and (diagonals or np.count_nonzero(move) == 1):
            there = np.roll(numbers, np.negative(move), range(costs.ndim))
            is_edge = (numbers >= 0) & (there >= 0)
            tails.append(numbers[is_edge])
            heads.append(there[is_edge])
            weights.append(math.hypot(*move) * costs.flat[there[is_edge]])
    edges = np.concatenate(tails), np.concatenate(heads)
    return coo_array((np.concatenate(weights), edges), (costs.size,) * 2).tocsr()


@pytest.mark.parametrize(("axes", "moves"), [(2, 4), (2, 8), (3, 6), (3, 26)])
def test_routes_are_the_cheapest(axes, moves):
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        costs = random_costs(random, random.integers(2, 50 if axes == 2 else 13, axes))
        grid = mw.Grid(costs=costs, moves=moves, corners="always")
        graph, cells = graph_of(costs, moves in (8, 26)), np.flatnonzero(costs < np.inf)
        first = random.choice(cells)
        expected, start = dijkstra(graph, indices=first), np.unravel_index(first, costs.shape)
        near = cells[np.argsort(expected[cells])[:4]]
        for last in [*near, *random.choice(cells, 6)]:
            goal = np.unravel_index(last, costs.shape)
            route = mw.solve(grid, start, goal)
            assert math.isclose(route.cost, expected[last], rel_tol=1e-9), seed
            if not route:
                continue
            path = np.ravel_multi_index(route.path.T, costs.shape)
            steps = [graph[tail, head] for tail, head in itertools.pairwise(path)]
            assert (path[0], path[-1], all(steps)) == (first, last, True), seed
            assert math.isclose(sum(steps), route.cost), seed
            assert mw.solve(grid, start, goal, max_cost=route.cost), seed
            assert first == last or not mw.solve(grid, start, goal, max_cost=0.999 * route.cost)


@pytest.mark.parametrize("sealed", ["start", "goal"])
def test_a_sealed_end_stops_the_flood_from_the_other(sealed):
    costs = np.random.default_rng(0).uniform(1, 9, (400, 400))
    costs[30, :31] = costs[:31, 30] = np.inf
    ends = [(5, 5), (300, 300)][:: 1 if sealed == "start" else -1]
    route = mw.solve(mw.Grid(costs=costs), *ends)
    assert not route
    assert route.expanded < costs.size / 10
