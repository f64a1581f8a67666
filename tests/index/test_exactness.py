"""A prepared grid gives legal routes of the oracle's cost, whatever shape its index takes."""

import itertools
import math
import random

import numpy as np
import pytest
from oracle import RULES, cheapest, graph_of, path_cost, random_spec
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazeway as mw
from mazeway import index
from mazeway.index import building

pytestmark = pytest.mark.usefixtures("no_trial")


def assert_exact(grid, spec, seed, starts=3, goals=25):
    graph = graph_of(spec)
    pick = random.Random(seed)
    cells = list(graph)
    for start in pick.choices(cells, k=starts):
        costs = cheapest(graph, [start])
        for goal in [start, *pick.choices(cells, k=goals)]:
            route = mw.solve(grid, start, goal)
            assert route.found == (goal in costs)
            assert route.cost == pytest.approx(costs.get(goal, math.inf), rel=1e-9)
            if route:
                assert (route.cells[0], route.cells[-1]) == (start, goal)
                assert path_cost(graph, route.cells) == pytest.approx(route.cost, rel=1e-9)
                assert len(set(route.cells)) == len(route.cells)
            else:
                assert route.path.shape == (0, 2)


@pytest.fixture(params=["usual", "no core", "tiny core", "no table"])
def shape_of_index(request, monkeypatch):
    """Small grids would otherwise fit whole in the table, and leave most of the code idle."""
    sizes = {"no core": 0, "tiny core": 6, "no table": 25}
    if request.param in sizes:
        monkeypatch.setattr(building, "core_size", lambda *_: sizes[request.param])
    if request.param == "no table":
        monkeypatch.setattr(building, "core_table", lambda *_: None)


@pytest.mark.usefixtures("shape_of_index")
@pytest.mark.parametrize("rules", [("moves",), RULES])
def test_random_grids_under_every_rule(rules):
    hierarchies = 0
    for seed in range(120):
        spec = random_spec(seed, rules, longest_side=16)
        grid = mw.Grid(**spec).prepare()
        hierarchies += grid.board.index.hierarchy is not None
        assert_exact(grid, spec, seed, starts=2, goals=8)
    assert hierarchies > 60


@pytest.mark.parametrize("diagonal_cost", [1, 1.1, math.sqrt(2), 2])
@pytest.mark.parametrize("corners", ["never", "one", "always"])
def test_subgoals_under_each_diagonal_rule(corners, diagonal_cost):
    for seed, share in enumerate([0.02, 0.1, 0.25, 0.4]):
        walls = np.random.default_rng(seed).random((24, 29)) < share
        spec = {"walls": walls, "moves": 8, "corners": corners, "diagonal_cost": diagonal_cost}
        grid = mw.Grid(**spec).prepare()
        assert grid.board.index.hierarchy.parts["entry_table"] is not None
        assert_exact(grid, spec, seed, starts=2)


def town(seed, side):
    """Blocks at all angles, whose walls are staircases, with a little noise."""
    arrays = np.random.default_rng(seed)
    cells = np.indices((side, side)).transpose(1, 2, 0) @ [1, 1j]
    walls = arrays.random((side, side)) < arrays.choice([0, 0.01, 0.15])
    for _ in range(side // 3):
        turned = (cells - arrays.choice(cells.ravel())) * np.exp(1j * arrays.uniform(0, math.pi))
        walls |= (abs(turned.real) < arrays.uniform(1, 12)) & (
            abs(turned.imag) < arrays.uniform(0, 4)
        )
    return walls


def assert_exact_on_town(seed, side, rules, queries=600):
    """Costs are SciPy's, on the oracle's graph, and every move of every path is in that graph."""
    spec = {"walls": town(seed, side), **rules}
    graph = graph_of(spec)
    matrix = np.full((side, side, 3, 3), np.inf)
    links = [(a, b, cost) for a, onward in graph.items() for b, cost, _ in onward]
    tails, heads, costs = (np.array(column) for column in zip(*links, strict=True))
    matrix[*tails.T, *(heads - tails + 1).T] = costs
    sparse = csr_array((costs, (tails @ [side, 1], heads @ [side, 1])), (side * side,) * 2)
    arrays = np.random.default_rng(seed)
    cells = np.argwhere(~spec["walls"])
    starts, goals = arrays.choice(cells, 20), arrays.choice(cells, queries)
    which = np.arange(queries) % len(starts)
    expected = dijkstra(sparse, indices=starts @ [side, 1])[which, goals @ [side, 1]]
    routes = mw.solve_many(mw.Grid(**spec).prepare(), starts[which], goals, threads=1)
    np.testing.assert_allclose(routes.costs, expected, rtol=1e-9)
    for route in filter(None, routes):
        path = route.path
        assert (tuple(path[0]), tuple(path[-1])) == (route.start, route.goals[0])
        assert math.isclose(matrix[*path[:-1].T, *(path[1:] - path[:-1] + 1).T].sum(), route.cost)


@pytest.mark.parametrize("candidate", [0, -1], ids=["one search", "straight first"])
@pytest.mark.parametrize("corners", [None, "never", "one", "always"])
def test_slanted_walls(corners, candidate, monkeypatch):
    monkeypatch.setattr(index, "best_hierarchy", lambda hierarchies, *_: hierarchies[candidate])
    monkeypatch.setattr(building, "core_size", lambda *_: 40)
    for seed in range(3):
        assert_exact_on_town(seed, 60, {"moves": 8, "corners": corners} if corners else {})


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("shape", [(3, 700), (700, 3), (290, 300)])
def test_open_stretches_longer_than_a_byte(shape, moves):
    arrays = np.random.default_rng(0)
    walls = np.zeros(shape, bool)
    walls.flat[arrays.choice(walls.size, 3)] = True
    starts, goals = arrays.choice(np.argwhere(~walls), (2, 40))
    grid = mw.Grid(walls=walls, moves=moves)
    plain = mw.solve_many(grid, starts, goals)
    for route, expected in zip(mw.solve_many(grid.prepare(), starts, goals), plain, strict=True):
        assert (route.cost, route.steps) == (expected.cost, expected.steps)
        assert not walls[tuple(route.path.T)].any()


def uphill(here, there, length):
    return length * (1 + np.maximum(there - here, 0))


def gentle(here, there, length):
    return there - here < 5


@pytest.mark.parametrize("rule", [None, uphill, gentle])
@pytest.mark.parametrize("spacing", [None, 0.3, (1, 2.5)])
@pytest.mark.parametrize("pricing", ["enter", "mean"])
def test_pricing_spacing_and_rules(pricing, spacing, rule):
    """SciPy works on the grid's own moves, which other tests hold to the oracle."""
    for seed, (moves, costs) in enumerate(itertools.product([4, 8], ["none", "equal", "varied"])):
        arrays = np.random.default_rng(seed)
        walls, heights = arrays.random((14, 17)) < 0.2, arrays.uniform(1, 9, (14, 17))
        layer = {"none": None, "equal": np.full(walls.shape, 3), "varied": heights[::-1]}[costs]
        grid = mw.Grid(walls=walls, costs=layer, moves=moves, pricing=pricing, spacing=spacing)
        grid = grid.with_rule(heights, rule) if rule else grid
        moves_between = grid.to_scipy().toarray()
        expected = dijkstra(moves_between)
        assert grid.prepare().board.index.hierarchy is not None
        for route in mw.solve_many(grid, *arrays.choice(np.argwhere(~walls), (2, 100)), threads=1):
            ends = np.array([route.start, route.goals[0]]) @ [17, 1]
            assert math.isclose(route.cost, expected[*ends], rel_tol=1e-9)
            if route:
                cells = route.path @ [17, 1]
                costs_of_moves = moves_between[cells[:-1], cells[1:]]
                assert costs_of_moves.all()
                assert math.isclose(costs_of_moves.sum(), route.cost, rel_tol=1e-9)


def test_the_index_does_not_answer_a_query_with_cells_to_avoid():
    grid = mw.Grid(walls=np.zeros((3, 5), bool)).prepare()
    assert mw.solve(grid, (1, 0), (1, 4), avoid=[(1, 2)]).cost == 6
    assert mw.solve(grid, (1, 0), (1, 4)).cost == 4


def test_a_leap_too_long_for_stored_moves():
    spec = {"walls": np.zeros((1, 900), bool), "portals": [((0, 100), (0, 700), 2)]}
    assert_exact(mw.Grid(**spec).prepare(), spec, 0, starts=10)


def test_a_way_back_that_wraps_round_has_its_own_length():
    spec = {"walls": np.zeros((1, 3), bool), "moves": [(0, 1), (0, 2)], "wrap": True}
    spec["walls"][0, 2] = True
    assert_exact(mw.Grid(**spec).prepare(), spec, 0, starts=10)


@pytest.mark.parametrize("spread", [1e6, 1e12, 1e200])
def test_costs_far_apart(spread):
    arrays = np.random.default_rng(1)
    costs = np.where(arrays.random((20, 20)) < 0.35, spread, arrays.uniform(1, 1.001, (20, 20)))
    spec = {"walls": np.zeros((20, 20), bool), "costs": costs, "moves": 8}
    assert_exact(mw.Grid(**spec).prepare(), spec, 1, starts=10)


@pytest.mark.parametrize("walls", [[[0]], [[1]], [[0, 1, 0]]])
@pytest.mark.parametrize("keywords", [{}, {"moves": "hex"}, {"wrap": True}])
def test_grids_with_next_to_nothing_in_them(walls, keywords):
    spec = {"walls": walls, **keywords}
    grid = mw.Grid(**spec).prepare()
    assert grid.prepared
    if not walls[0][0]:
        assert_exact(grid, spec, 0)
