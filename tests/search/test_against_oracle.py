"""Every algorithm under every mix of rules, against the plain oracle.

Set MAZEWAY_CASES for a longer run.
"""

import math
import os
import random

import numpy as np
import oracle
import pytest
from scipy.sparse import csgraph

import mazeway as mw

SEEDS = range(int(os.environ.get("MAZEWAY_CASES", "400")))


class Case:
    def __init__(self, seed, **keywords):
        self.pick = random.Random(seed)
        self.spec = oracle.random_spec(seed, **keywords)
        self.grid = mw.Grid(**self.spec)
        self.graph = oracle.graph_of(self.spec)
        self.cells = list(self.graph)
        self.start = self.pick.choice(self.cells)
        self.goals = self.pick.choices(self.cells, k=self.pick.choice([1, 1, 1, 3, 60]))
        self.goal = self.goals[0] if len(self.goals) == 1 else self.goals

    def solve(self, algorithm, **options):
        return mw.solve(self.grid, self.start, self.goal, algorithm, **options)

    def least(self, values):
        return min(values.get(goal, math.inf) for goal in self.goals)

    def check_path(self, route):
        if not route:
            assert (route.path.shape, route.steps, route.cost) == ((0, 2), None, math.inf)
            return
        assert route.cells[0] == self.start
        assert route.cells[-1] in self.goals
        assert len(set(route.cells)) == len(route.cells)
        assert close(route.cost, oracle.path_cost(self.graph, route.cells))


def close(a, b):
    return math.isclose(a, b, rel_tol=1e-9)


@pytest.fixture
def cases():
    return map(Case, SEEDS)


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "astar", "bidirectional"])
def test_exact_algorithms_find_the_cheapest_route(cases, algorithm):
    for case in cases:
        route = case.solve(algorithm)
        case.check_path(route)
        assert close(route.cost, case.least(oracle.cheapest(case.graph, [case.start]))), case.spec


def test_jumps_are_exact_on_plain_grids():
    for seed in SEEDS:
        case = Case(seed, rules=(), longest_side=(9, 24)[seed % 2])
        case.spec["moves"] = case.pick.choice([4, 8, 8, 8])
        case.spec["corners"] = case.pick.choice(["never", "one", "always"])
        case.spec["diagonal_cost"] = case.pick.choice([1, 1.25, math.sqrt(2), 2])
        case.grid, case.graph = mw.Grid(**case.spec), oracle.graph_of(case.spec)
        cost = case.least(oracle.cheapest(case.graph, [case.start]))
        for algorithm in ("auto", "jps") if case.grid.moves == 8 else ("auto",):
            route = case.solve(algorithm)
            case.check_path(route)
            assert close(route.cost, cost), (seed, algorithm)


def test_auto_is_exact_in_corridors():
    for seed in range(60):
        walls = mw.generate(15, 21, seed=seed, loops=(0, 0.05, 0.8)[seed % 3]).walls
        spec = {
            "walls": walls,
            "moves": (4, 8)[seed % 2],
            "corners": ("never", "one")[seed % 4 // 3],
        }
        graph = oracle.graph_of(spec)
        route = mw.solve(mw.Grid(**spec), (1, 1), (13, 19))
        assert close(route.cost, oracle.cheapest(graph, [(1, 1)])[13, 19])
        assert close(route.cost, oracle.path_cost(graph, route.cells))


@pytest.mark.parametrize("algorithm", ["bfs", "iddfs"])
def test_fewest_steps(cases, algorithm):
    for case in cases:
        route = case.solve(algorithm)
        case.check_path(route)
        steps = case.least(oracle.fewest_steps(case.graph, case.start))
        assert (route.steps if route else math.inf) == steps, case.spec


@pytest.mark.parametrize("algorithm", ["dfs", "dfs-recursive", "greedy"])
def test_some_route_is_found_when_one_exists(cases, algorithm):
    for case in cases:
        route = case.solve(algorithm)
        case.check_path(route)
        assert route.found == (case.least(oracle.fewest_steps(case.graph, case.start)) < math.inf)


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dfs-recursive", "iddfs"])
def test_a_depth_limit_misses_no_route_that_fits(cases, algorithm):
    for case in cases:
        steps = case.least(oracle.fewest_steps(case.graph, case.start))
        limit = max(0, min(steps, 9) + case.pick.choice([-1, 0, 0, 3]))
        route = case.solve(algorithm, max_depth=limit)
        case.check_path(route)
        assert route.found == (steps <= limit), case.spec
        assert not route or route.steps <= limit


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "astar"])
def test_max_cost_is_inclusive(cases, algorithm):
    for case in cases:
        cost = case.least(oracle.cheapest(case.graph, [case.start]))
        if 0 < cost < math.inf:
            assert close(case.solve(algorithm, max_cost=cost).cost, cost), case.spec
            assert not case.solve(algorithm, max_cost=cost * 0.9999), case.spec


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra"])
def test_turn_cost(cases, algorithm):
    for case in cases:
        turn_cost = case.pick.choice([0.1, 1, 7])
        route = case.solve(algorithm, turn_cost=turn_cost)
        assert close(route.cost, case.least(oracle.cheapest(case.graph, [case.start], turn_cost)))
        if route:
            turns = (route.cost - oracle.path_cost(case.graph, route.cells)) / turn_cost
            assert -1e-6 < turns < len(route.path)


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra"])
def test_nearest_ends_at_the_closest_then_cheapest_then_lowest_cell(cases, algorithm):
    for case in cases:
        goal = tuple(case.pick.randrange(side) for side in case.grid.shape)
        turn_cost, limit = case.pick.choice([0, 0, 2]), case.pick.choice([math.inf, 4.3])
        costs = oracle.cheapest(case.graph, [case.start], turn_cost)
        best = min(
            (cell for cell in costs if costs[cell] <= limit),
            key=lambda cell: (math.dist(cell, goal), float(f"{costs[cell]:.11g}"), cell),
        )
        options = {"nearest": True, "turn_cost": turn_cost, "max_cost": limit}
        route = mw.solve(case.grid, case.start, goal, algorithm, **options)
        assert (route.found, route.cells[0], route.cells[-1]) == (best == goal, case.start, best)
        assert close(route.cost, costs[best])


def test_distances(cases):
    for case in cases:
        limit = case.pick.choice([math.inf, math.inf, 3, 7.7])
        expected = np.full(case.grid.shape, np.inf)
        for cell, cost in oracle.cheapest(case.graph, case.goals).items():
            expected[cell] = cost if cost <= limit * (1 + 1e-12) else np.inf
        np.testing.assert_allclose(mw.distances(case.grid, case.goal, limit), expected, rtol=1e-9)


def test_flow(cases):
    for case in cases:
        route = mw.flow(case.grid, case.goal).route(case.start)
        case.check_path(route)
        assert close(route.cost, case.least(oracle.cheapest(case.graph, [case.start]))), case.spec


def scipy_graph(case):
    number = {cell: i for i, cell in enumerate(case.cells)}
    dense = np.full((len(number), len(number)), np.inf)
    for cell, links in case.graph.items():
        for other, cost, _ in links:
            dense[number[cell], number[other]] = min(cost, dense[number[cell], number[other]])
    return csgraph.csgraph_from_dense(dense, null_value=np.inf)


def test_the_oracle_and_auto_agree_with_scipy(cases):
    for case in cases:
        costs = csgraph.dijkstra(scipy_graph(case), indices=case.cells.index(case.start))
        expected = case.least(dict(zip(case.cells, costs, strict=True)))
        assert close(case.least(oracle.cheapest(case.graph, [case.start])), expected)
        assert close(case.solve("auto").cost, expected)


def test_regions_are_the_weak_components(cases):
    for case in cases:
        _, components = csgraph.connected_components(scipy_graph(case), connection="weak")
        labels = mw.regions(case.grid)
        assert [labels[cell] for cell in case.cells] == list(components + 1)
        assert not labels[case.grid.walls].any()


def test_two_way(cases):
    for case in cases:
        links = {(a, b, way is None) for a, out in case.graph.items() for b, _, way in out}
        assert case.grid.two_way == all((b, a, kind) in links for a, b, kind in links)


def test_an_updated_grid_answers_like_a_new_one(cases):
    for case in cases:
        walls = case.spec["walls"].copy()
        costs = np.array(case.spec.get("costs", np.ones(walls.shape)), float)
        costs[walls & (costs == 0)] = 1  # on a wall, 0 is no cost
        for _ in range(4):
            for algorithm in ("auto", "bfs"):  # so that there are tables to go stale
                case.solve(algorithm)
            cell = tuple(case.pick.randrange(side) for side in walls.shape)
            if case.pick.random() < 0.2:
                costs[cell] = case.pick.choice([0, 0.5, 12])
                case.grid.update(cell, cost=costs[cell])
            elif cell != case.start and cell not in case.goals:
                walls[cell] = not walls[cell]
                case.grid.update(cell, wall=walls[cell])
        case.graph = oracle.graph_of(case.spec | {"walls": walls, "costs": costs})
        for algorithm in ("auto", "astar"):
            route = case.solve(algorithm)
            case.check_path(route)
            assert close(route.cost, case.least(oracle.cheapest(case.graph, [case.start])))
