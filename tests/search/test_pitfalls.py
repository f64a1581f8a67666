"""Small inputs on which other pathfinders go wrong."""

import math
import sys

import numpy as np
import pytest

import mazeway as mw
from mazeway.search.algorithms import ALGORITHMS

EXACT = ["auto", "dijkstra", "astar", "bidirectional"]


def maze(text, **rules):
    """Rows are split by `/`, and a digit is the cost of entering."""
    chars = np.array([list(row) for row in text.split("/")])
    codes = (chars == "#") + 2 * (chars == "S") + 3 * (chars == "G")
    costs = np.where(np.char.isdigit(chars), chars, "1").astype(int)
    return mw.Grid(codes=codes, costs=costs, **rules)


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if ALGORITHMS[name].solves])
def test_every_algorithm_treats_the_edge_cases_alike(algorithm):
    line = maze("S...G", moves=8)
    for _ in range(2):
        assert mw.solve(line, algorithm=algorithm).cells == [(0, col) for col in range(5)]
    here = mw.solve(line, (0, 2), (0, 2), algorithm)
    assert (here.found, here.cells, here.steps, here.cost) == (True, [(0, 2)], 0, 0)
    assert not mw.solve(maze("S#G", moves=8), algorithm=algorithm)
    with pytest.raises(mw.MazeError, match=r"start \(0, 0\) is on a wall"):
        mw.solve(maze("#..", moves=8), (0, 0), (0, 2), algorithm)


@pytest.mark.parametrize("goal", [(2, 1), (0, -1), [(0, 1), (0, 3)], (2**70, 0)])
def test_an_endpoint_outside_names_the_shape_and_the_order(goal):
    with pytest.raises(mw.MazeError, match=r"\(row, col\)"):
        mw.solve(maze("S../##G"), (0, 0), goal)


@pytest.mark.parametrize("algorithm", EXACT)
def test_costs(algorithm):
    assert mw.solve(maze("S2..G/....."), algorithm=algorithm).cost == 5
    cheap_below = mw.Grid(costs=[[1] * 4, [0.1] * 4])
    assert mw.solve(cheap_below, (0, 0), (0, 3), algorithm).cost == pytest.approx(1.4)
    with_portal = mw.Grid(walls=[[0] * 7], portals=[((0, 0), (0, 6), 1)])
    assert mw.solve(with_portal, (0, 1), (0, 6), algorithm).cost == 2


@pytest.mark.parametrize("algorithm", [*EXACT, "jps", "greedy"])
def test_a_straight_line_stays_straight(algorithm):
    route = mw.solve(maze("...../S...G/.....", moves=8), algorithm=algorithm)
    assert (route.cells, route.cost) == ([(1, col) for col in range(5)], 4)


@pytest.mark.parametrize("algorithm", [*EXACT, "jps"])
@pytest.mark.parametrize(
    ("corners", "costs"),
    [("never", [math.inf, 2]), ("one", [math.inf, 2**0.5]), ("always", [2**0.5, 2**0.5])],
)
def test_corner_rules(algorithm, corners, costs):
    grids = [maze(text, moves=8, corners=corners) for text in ("S#/#G", "S#/.G")]
    assert [mw.solve(grid, algorithm=algorithm).cost for grid in grids] == costs


def test_distances_stop_at_max_cost():
    assert mw.distances(maze("S...."), max_cost=2).tolist() == [[0, 1, 2, math.inf, math.inf]]


def test_nearest():
    route = mw.solve(maze("S.#./...."), goal=(0, 2), nearest=True)
    assert (route.found, route.cells[-1], route.cost) == (False, (0, 1), 1)


@pytest.mark.parametrize("text", ["S./../#G", "S.#/..G"])
def test_one_turn(text):
    assert mw.solve(maze(text), turn_cost=10).cost == 13


def test_a_very_long_corridor_needs_no_recursion():
    limit = sys.getrecursionlimit()
    route = mw.solve(mw.Grid(walls=np.zeros((1, 5_000_000), bool)), algorithm="dfs-recursive")
    assert (route.steps, sys.getrecursionlimit()) == (4_999_999, limit)


def test_bfs_queues_each_cell_once():
    events = mw.trace(mw.Grid(walls=np.zeros((200, 200))), algorithm="bfs").events
    assert np.count_nonzero(events["kind"] == mw.Event.DISCOVER) == 200 * 200


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
@pytest.mark.parametrize("moves", [4, 8, "hex"])
def test_ties_on_open_ground_do_not_flood_it(algorithm, moves):
    route = mw.solve(mw.Grid(walls=np.zeros((300, 500)), moves=moves), algorithm=algorithm)
    assert route.expanded < 20 * route.steps


def test_a_walled_in_goal_does_not_flood_the_map():
    route = mw.solve(maze("S" + "." * 50 + "#./" + "." * 51 + "#G"))
    assert (route.found, route.expanded) == (False, 0)


def test_wildly_uneven_costs_are_exact_without_endless_rework():
    costs = 10 ** np.random.default_rng(0).uniform(-3, 0, (150, 150))
    costs[70, 70] = 1e9
    fast, plain = (mw.solve(mw.Grid(costs=costs), algorithm=name) for name in ("auto", "dijkstra"))
    assert fast.cost == pytest.approx(plain.cost, rel=1e-12)
    assert fast.expanded <= 4 * costs.size


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "a*"}, "unknown algorithm"),
        ({"order": "UDLR"}, "auto cannot honour order"),
        ({"algorithm": "astar", "max_depth": 3}, "cannot honour max_depth"),
        ({"algorithm": "bfs", "max_cost": 3}, "cannot honour max_cost"),
        ({"algorithm": "greedy", "nearest": True}, "cannot honour nearest"),
        ({"algorithm": "bidirectional", "turn_cost": 1}, "cannot honour turn_cost"),
        ({"algorithm": "bfs", "order": "UDL"}, "each of U, D, L and R"),
        ({"algorithm": "bfs", "order": [(0, 1)]}, "each of the grid's moves"),
        ({"algorithm": "dfs", "max_depth": -1}, "max_depth must be"),
        ({"algorithm": "jps"}, "jps needs moves=8 and equal costs"),
        ({"max_cost": math.nan}, "max_cost must be"),
        ({"turn_cost": -1}, "turn_cost must be"),
        ({"turn_cost": None}, "turn_cost must be"),
        ({"start": (0.5, 0)}, "whole numbers"),
        ({"start": "0,0"}, "whole numbers"),
        ({"goal": []}, "goal is empty"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve(maze("S2G"), **options)


def test_an_array_is_not_a_grid():
    with pytest.raises(mw.MazeError, match="expected a Grid"):
        mw.solve(np.zeros((2, 2)), (0, 0), (1, 1))
