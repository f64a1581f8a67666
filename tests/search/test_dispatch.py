"""Each row of the table of loops has a case that reaches it, and gives the oracle's answer."""

import math

import numpy as np
import oracle
import pytest

import mazeway as mw
from mazeway.kernels import dispatch, fields

SIDE = 45
START = (1, 1)


def scattered(share, side=SIDE):
    walls = np.random.default_rng(1).random((side, side)) < share
    walls[:3, :3] = walls[-3:, -3:] = False
    return walls


OPEN, NOISE = {"walls": scattered(0.01)}, {"walls": scattered(0.25)}
MAZE = {"walls": np.array(mw.generate(SIDE, SIDE, seed=1).walls)}
SMALL = {"walls": np.pad(np.ones((1, 2), bool), [(2, 3), (2, 2)])}
COSTS = {"costs": np.random.default_rng(1).integers(1, 10, (SIDE, SIDE))}
EIGHT = {"moves": 8}
MANY_MOVES = {"moves": [(r, c) for r in range(-3, 4) for c in range(-3, 4) if r or c]}
WRAP = {"wrap": True}

# For each row: the keywords of the grid, and of the call.
CASES = {
    "auto: jumps": (OPEN | EIGHT, {}),
    "auto: bfs": (MAZE, {}),
    "auto: corridors": (MAZE | COSTS, {}),
    "auto: two stacks": (NOISE, {}),
    "auto: tiny jumps": (SMALL | EIGHT, {}),
    "auto: dial": (NOISE | COSTS, {}),
    "auto: buckets": (NOISE | EIGHT | COSTS, {}),
    "auto: turns": (NOISE, {"turn_cost": 2}),
    "auto: astar": (NOISE | MANY_MOVES, {}),
    "field: bfs": (NOISE, {}),
    "field: dial": (NOISE | COSTS, {}),
    "field: buckets": (NOISE | EIGHT, {}),
    "field: dijkstra": (NOISE | MANY_MOVES, {}),
    "bfs: branchless": (NOISE, {}),
    "bfs: textbook": (NOISE | WRAP, {}),
    "dfs: walk": (NOISE, {}),
    "dfs: textbook": (NOISE | WRAP, {}),
    "dfs-recursive: walk": (NOISE, {}),
    "dfs-recursive: textbook": (NOISE | WRAP, {}),
    "dfs-on-push: textbook": (NOISE, {}),
    "iddfs: textbook": (SMALL, {}),
    "dijkstra: textbook": (NOISE | COSTS, {}),
    "astar: textbook": (NOISE | COSTS, {}),
    "greedy: textbook": (NOISE, {}),
    "bidirectional: textbook": (NOISE | COSTS, {}),
    "jps: jumps": (NOISE | EIGHT, {}),
}
FIND_ANY_ROUTE = {"dfs", "dfs-recursive", "dfs-on-push", "greedy"}


@pytest.fixture
def loops_run(monkeypatch):
    names, search = [], dispatch.search
    for module in dispatch, fields:
        monkeypatch.setattr(module, "search", lambda *given: names.append(search(*given)))
    return names


def test_every_row_has_a_case():
    assert list(CASES) == dispatch.LOOPS


@pytest.mark.parametrize("row", CASES)
def test_the_row_runs_and_is_right(row, loops_run):
    (spec, options), job = CASES[row], row.partition(":")[0]
    grid, graph = mw.Grid(**spec), oracle.graph_of(spec)
    costs = oracle.cheapest(graph, [START], options.get("turn_cost", 0))
    if job == "field":
        expected = np.full(grid.shape, math.inf)
        expected[*np.transpose(list(costs))] = list(costs.values())
        np.testing.assert_allclose(mw.distances(grid, START), expected, rtol=1e-9)
    else:
        goal = (grid.shape[0] - 2, grid.shape[1] - 2)
        # With a progress callback, even the everyday question goes through `search`.
        route = mw.solve(grid, START, goal, job, progress=lambda _: None, **options)
        assert (route.cells[0], route.cells[-1]) == (START, goal)
        assert oracle.path_cost(graph, route.cells) <= route.cost * (1 + 1e-9)
        assert job in FIND_ANY_ROUTE or math.isclose(route.cost, costs[goal], rel_tol=1e-9)
    assert loops_run == [row]


@pytest.mark.parametrize("moves", [4, 8])
def test_a_clear_way_needs_no_search(moves, loops_run):
    spec = {"walls": scattered(0.02, 20), "moves": moves}
    grid, graph = mw.Grid(**spec), oracle.graph_of(spec)
    for goal, cost in oracle.cheapest(graph, [START], 0).items():
        route = mw.solve(grid, START, goal, progress=lambda _: None)
        assert (route.cells[0], route.cells[-1]) == (START, goal)
        assert math.isclose(oracle.path_cost(graph, route.cells), cost)
        assert math.isclose(route.cost, cost)
    assert 50 < loops_run.count(dispatch.NO_SEARCH) < len(loops_run)
