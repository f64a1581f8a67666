"""Every algorithm under every mix of rules, against the plain oracle.

Set MAZEWAY_CASES for a longer run.
"""

import math
import os
import random
from functools import lru_cache

import numpy as np
import oracle
import pytest
from scipy.sparse import csgraph

import mazeway as mw

SEEDS = range(int(os.environ.get("MAZEWAY_CASES", "400")))


@lru_cache(maxsize=1000)
def usual_graph(seed):
    return oracle.graph_of(oracle.any_spec(seed))


class Case:
    def __init__(self, seed, spec=None):
        self.pick = random.Random(seed)
        self.spec = spec or oracle.any_spec(seed)
        self.grid = mw.Grid(**{key: self.spec[key] for key in self.spec.keys() - {"rule"}})
        if "rule" in self.spec:
            self.grid = self.grid.with_rule(*self.spec["rule"])
        self.graph = oracle.graph_of(spec) if spec else usual_graph(seed)
        self.cells = list(self.graph)
        self.start = self.pick.choice(self.cells)
        self.goals = self.pick.choices(self.cells, k=self.pick.choice([1, 1, 1, 3, 60]))
        self.goal = self.goals[0] if len(self.goals) == 1 else self.goals

    def solve(self, algorithm, **options):
        return mw.solve(self.grid, self.start, self.goal, algorithm, **options)

    def least(self, values):
        return min(values.get(goal, math.inf) for goal in self.goals)

    def distance(self, one, other):
        return math.hypot(*np.subtract(one, other) * self.spec.get("spacing", 1))

    def check_path(self, route):
        if not route:
            assert route.path.shape == (0, len(self.start))
            assert (route.steps, route.cost) == (None, math.inf)
            return
        assert route.cells[0] == self.start
        assert route.cells[-1] in self.goals
        assert len(set(route.cells)) == len(route.cells)
        assert close(route.cost, oracle.path_cost(self.graph, route.cells))


def close(a, b):
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)


def rounded(number):
    return float(f"{number:.11g}")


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
        case = Case(seed, oracle.random_spec(seed, (), (9, 24)[seed % 2]))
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


@pytest.mark.parametrize("algorithm", ["dfs", "dfs-on-push", "dfs-recursive", "greedy"])
def test_some_route_is_found_when_one_exists(cases, algorithm):
    for case in cases:
        route = case.solve(algorithm)
        case.check_path(route)
        assert route.found == (case.least(oracle.fewest_steps(case.graph, case.start)) < math.inf)


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dfs-on-push", "dfs-recursive", "iddfs"])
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
            key=lambda cell: (rounded(case.distance(cell, goal)), rounded(costs[cell]), cell),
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
        costs = np.ones(walls.shape) * (1 if case.spec.get("costs") is None else case.spec["costs"])
        costs[walls & (costs == 0)] = 1  # on a wall, 0 is no cost
        for _ in range(4):
            for algorithm in ("auto", "bfs"):  # so that there are tables to go stale
                case.solve(algorithm)
            cell = tuple(case.pick.randrange(side) for side in walls.shape)
            if case.pick.random() < 0.2 and case.grid.description()["move_costs"] is None:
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


@pytest.mark.parametrize(("sides", "share"), [((12, 24), 4), ((100, 110), 100)])
def test_nearly_plain_grids_as_they_change(sides, share):
    for seed in SEEDS[::share]:
        case = Case(seed, oracle.nearly_plain_spec(seed, sides))
        for _ in range(2):
            costs = oracle.cheapest(case.graph, [case.start])
            for count in (1, 1, 1, 1, 1, 1, 4, 40):
                case.goal = case.goals = case.pick.choices(case.cells, k=count)
                route = case.solve("auto", max_cost=case.pick.choice([None, 1e9]))
                case.check_path(route)
                assert close(route.cost, case.least(costs)), seed
            changed = [cell for cell in case.pick.sample(case.cells, 4) if cell != case.start]
            lowest = case.spec.setdefault("costs", np.ones(case.grid.shape)).min()
            case.spec["costs"][changed[0]], case.spec["walls"][changed[1]] = lowest * 3, True
            case.grid.update(changed[0], cost=lowest * 3)
            case.grid.update(changed[1], wall=True)
            case.spec.setdefault("exits", np.full(case.grid.shape, 15))[changed[2]] = seed % 16
            case.grid.update(changed[2], exits=seed % 16)
            case.graph = oracle.graph_of(case.spec)
            case.cells = list(case.graph)


def without(case, cells, exempt):
    """The case's graph with some cells made walls."""
    walls = case.spec["walls"].copy()
    for cell in set(cells) - set(exempt):
        walls[cell] = True
    return oracle.graph_of(case.spec | {"walls": walls})


def test_avoided_cells_are_walls_for_one_query(cases):
    for case in cases:
        before = case.solve("auto").cells
        avoid = case.pick.choices(case.cells, k=case.pick.choice([1, 5]))
        graph = without(case, avoid, [case.start, *case.goals])
        least = case.least(oracle.cheapest(graph, [case.start]))
        for algorithm in ("auto", "astar", "bidirectional", "dfs"):
            route = case.solve(algorithm, avoid=avoid)
            assert route.found == (least < math.inf)
            assert not route or close(route.cost, oracle.path_cost(graph, route.cells))
            assert algorithm == "dfs" or close(route.cost, least)
        if case.start in avoid or not set(avoid) & set(case.goals):
            assert close(mw.flow(case.grid, case.goals, avoid=avoid).route(case.start).cost, least)
        costs = oracle.cheapest(without(case, avoid, [case.start]), [case.start])
        cells, found = mw.reachable(case.grid, case.start, 4.3, avoid)
        assert list(map(tuple, cells.tolist())) == sorted(
            c for c in costs if costs[c] <= 4.3 + 1e-12
        )
        assert np.allclose(found, [costs[tuple(cell)] for cell in cells.tolist()])
        assert case.solve("auto").cells == before


def test_fields_with_starting_values(cases):
    for case in cases:
        spread = case.pick.choice([3, 1e4])
        first = [case.pick.uniform(-spread, spread) for _ in case.goals]
        limit = case.pick.choice([None, None, -1.5, 2])
        backward = {cell: [] for cell in case.graph}
        for cell, links in case.graph.items():
            for other, cost, way in links:
                backward[other].append((cell, cost, way))
        chase = mw.flow(case.grid, case.goals, goal_costs=first, max_cost=limit)
        field = mw.distances(case.grid, case.goals, limit, source_costs=first)
        for found, graph in ((field, case.graph), (chase.distances, backward)):
            expected = np.full(case.grid.shape, np.inf)
            for cell, cost in oracle.cheapest(graph, case.goals, source_costs=first).items():
                expected[cell] = cost if limit is None or cost <= limit else np.inf
            np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-9)
        assert np.array_equal(chase.goal_index < 0, np.isinf(chase.distances))
        if route := chase.route(case.start):
            which = chase.goal_index[case.start]
            assert route.cells[-1] == case.goals[which]
            assert route.cost == pytest.approx(oracle.path_cost(case.graph, route.cells), abs=1e-9)
            assert route.cost + first[which] == pytest.approx(chase.distances[case.start])


def test_a_heading_makes_the_first_turn_count(cases):
    for case in cases:
        ways = oracle.offsets(case.spec["moves"], 0)
        way = case.pick.randrange(len(ways))
        least = case.least(oracle.cheapest(case.graph, [case.start], 2, way))
        for algorithm in ("auto", "astar"):
            assert close(case.solve(algorithm, turn_cost=2, heading=ways[way]).cost, least)


def test_estimates_that_never_overstate_keep_their_promise(cases):
    for case in cases:
        least = case.least(oracle.cheapest(case.graph, [case.start]))
        truth = mw.flow(case.grid, case.goals).distances
        shares = np.random.default_rng(0).uniform(0.01, 1, truth.shape)  # and so inconsistent
        is_usual = case.spec["moves"] != "hex" and case.spec.get("diagonal_cost", 2) >= 2**0.5
        for heuristic in ["zero", truth, truth * shares] + ["euclidean", "chebyshev"] * is_usual:
            weight = case.pick.choice([1, 1, 0.5, 3])
            route = case.solve("astar", heuristic=heuristic, weight=weight)
            case.check_path(route)
            assert least * (1 - 1e-9) <= route.cost <= least * max(weight, 1) * (1 + 1e-9)


def test_the_grid_as_a_graph(cases):
    for case in cases:
        matrix = case.grid.to_scipy().tocoo()
        cells = list(np.ndindex(case.grid.shape))
        found = {
            (cells[a], cells[b]): c for a, b, c in zip(*matrix.coords, matrix.data, strict=True)
        }
        expected = {}
        for cell, links in case.graph.items():
            for other, cost, _ in links:
                expected[cell, other] = min(cost, expected.get((cell, other), cost))
        assert found == pytest.approx(expected)
        neighbours = case.grid.neighbours(case.start)
        assert sorted(neighbours) == sorted(b for a, b in expected if a == case.start)
        for other in neighbours:
            assert close(case.grid.move_cost(case.start, other), expected[case.start, other])
        wish = case.pick.choice(cells)
        closest = min(case.cells, key=lambda cell: (rounded(case.distance(cell, wish)), cell))
        assert case.grid.nearest_open(wish) == closest


def test_solve_many_answers_as_solve_does(cases):
    for case in cases:
        routes = mw.solve_many(case.grid, case.start, case.goals[:3])
        for route, goal in zip(routes, case.goals, strict=False):
            assert route.cells == mw.solve(case.grid, case.start, goal).cells


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dfs-recursive"])
def test_the_fast_loops_do_just_what_the_textbook_ones_do(cases, algorithm):
    for case in cases:
        order = case.pick.sample(case.grid.movement.offsets, len(case.grid.movement.offsets))
        options = {"order": order, "max_depth": case.pick.choice([None, None, 3])}
        fast = case.solve(algorithm, **options)
        plain = mw.trace(case.grid, case.start, case.goal, algorithm, **options).route
        assert (fast.cells, fast.cost, fast.expanded) == (plain.cells, plain.cost, plain.expanded)
