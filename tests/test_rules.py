"""Spacing, pricing, a user's rule, a place in the world and a third axis: examples and bad values.

`search/test_against_oracle.py` checks the searches under random mixes of them.
"""

import math
from functools import partial

import numpy as np
import pytest
from scipy.sparse import csgraph
from skimage.graph import MCP_Geometric

import mazeway as mw

FLAT, CUBE = np.zeros((3, 4), bool), np.zeros((3, 4, 5), bool)
HEIGHTS = np.arange(12).reshape(3, 4)


def climb(here, there, length):
    return length + abs(there - here)


@pytest.mark.parametrize(("shape", "moves"), [((40, 50), 8), ((40, 50), 4), ((9, 10, 11), 26)])
def test_mean_pricing_and_spacing_agree_with_scikit_image(shape, moves):
    costs = np.random.default_rng(0).uniform(1, 10, shape)
    spacing, source = (3, 0.5, 2)[: len(shape)], (2,) * len(shape)
    grid = mw.Grid(costs=costs, moves=moves, corners="always", pricing="mean", spacing=spacing)
    expected, _ = MCP_Geometric(costs, None, moves != 4, spacing).find_costs([source])
    np.testing.assert_allclose(mw.distances(grid, source), expected)


@pytest.mark.parametrize("moves", [6, 18, 26])
@pytest.mark.parametrize("kind", ["open", "noise", "maze", "costs"])
def test_larger_volumes_agree_with_scipy(moves, kind):
    dice = np.random.default_rng(moves)
    walls = dice.random((21, 23, 25)) < (0.003 if kind == "open" else 0.25)
    if kind == "maze":
        walls = mw.generate(23, 25, levels=21, seed=1, loops=0.02).walls
    costs = dice.uniform(1, 10, walls.shape) if kind == "costs" else None
    grid = mw.Grid(walls=walls, costs=costs, moves=moves)
    for _ in range(2):
        start, *goals = dice.choice(np.argwhere(~grid.walls), 12)
        first = np.ravel_multi_index(start, walls.shape)
        expected = csgraph.dijkstra(grid.to_scipy(), indices=first).reshape(walls.shape)
        np.testing.assert_allclose(mw.distances(grid, start), expected)
        found = mw.solve_many(grid, start, goals).costs
        np.testing.assert_allclose(found, expected[*np.transpose(goals)])
        grid.update(np.argwhere(grid.walls)[::97][:15], wall=False)


def test_a_building_has_stairs():
    on_a_level = [(0, 0, 1), (0, 0, -1), (0, 1, 0), (0, -1, 0)]
    building = mw.Grid(walls=CUBE[:2], moves=on_a_level, portals=[((0, 3, 0), (1, 3, 0), 5)])
    assert mw.solve(building, (0, 0, 0), (1, 0, 0)).cost == 11
    assert not mw.solve(building, (1, 0, 0), (0, 0, 0))


def test_a_trace_in_3d_names_its_levels():
    events = mw.trace(mw.Grid(walls=CUBE), (2, 0, 0), (1, 0, 0)).events
    assert events[["level", "parent_level"]][[0, -1]].tolist() == [(2, -1), (1, 2)]


def test_rules_add_up_and_unsigned_heights_do_not_wrap_round():
    grid = mw.Grid(walls=FLAT).with_rule(HEIGHTS.astype("u1"), lambda a, b, _: b - a < 2)
    grid = grid.with_rule(HEIGHTS, climb)
    assert grid.neighbours((1, 1)) == [(0, 1), (1, 0), (1, 2)]
    assert grid.move_cost((1, 1), (0, 1)) == 5
    assert grid.replace(start=(1, 1)).move_cost((1, 1), (0, 1)) == 5


def test_a_rule_may_give_nan_where_a_wall_is_in_the_way():
    heights = np.where(HEIGHTS == 5, np.nan, HEIGHTS)
    assert mw.solve(mw.Grid(walls=np.isnan(heights)).with_rule(heights, climb)).cost == 16
    with pytest.raises(mw.MazeError, match=r"costs nan at \(1, 1\)"):
        mw.Grid(walls=FLAT).with_rule(heights, climb)


def test_a_live_array_has_a_place_in_the_world():
    grid = mw.Grid(walls=FLAT, resolution=0.5, origin=(10, 20))
    assert grid.to_world((2, 0)).tolist() == [10.25, 20.25]
    assert grid.replace(moves=8).to_cell(11.9, 21.4) == (0, 3)
    assert grid.replace(origin=(0, 0)).resolution == 0.5
    assert grid.replace(resolution=None).origin is None
    assert not grid.equals(mw.Grid(walls=FLAT))


def test_a_door_in_a_thin_wall():
    grid = mw.Grid(walls=[[0, 0]])
    grid.update((0, 0), exits=0)
    assert not mw.solve(grid)
    grid.update((0, 0), exits=8)
    assert mw.solve(grid)


def test_weight_and_heuristic_show_in_a_trace():
    search = mw.trace(mw.Grid(walls=FLAT), algorithm="auto", heuristic="euclidean", weight=2)
    assert search.algorithm == "astar"
    assert search.events["priority"][0] == pytest.approx(2 * math.hypot(2, 3))


@pytest.mark.parametrize("algorithm", ["auto", "jps", "astar"])
def test_found_carries_the_true_cost(algorithm):
    search = mw.trace(mw.Grid(costs=np.full((4, 4), 5), moves=8), algorithm=algorithm)
    assert search.events["cost"][-1] == pytest.approx(15 * math.sqrt(2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mw.Grid(walls=FLAT, pricing="exit"), "pricing must be"),
        (lambda: mw.Grid(walls=FLAT, spacing=(1, 2, 3)), "one number or 2"),
        (lambda: mw.Grid(walls=FLAT, spacing=0), "spacing must be"),
        (lambda: mw.Grid(walls=FLAT, spacing=10**400), "spacing must be"),
        (lambda: mw.Grid(walls=FLAT, spacing=(1, 2), diagonal_cost=1), "square cells"),
        (lambda: mw.Grid(walls=FLAT, origin=(0, 0)), "needs a resolution"),
        (lambda: mw.Grid(walls=FLAT, resolution=-1), "above 0"),
        (lambda: mw.Grid(costs=[[1, math.nan]]), r"walls=np.isnan\(costs\)"),
        (lambda: mw.Grid(walls=CUBE, moves=8), "6, 18, 26"),
        (lambda: mw.Grid(walls=CUBE, moves=[(0, 1)]), "level, row, col"),
        (lambda: mw.Grid(walls=CUBE, corners="one"), "needs a 2D grid"),
        (lambda: mw.Grid(walls=CUBE, resolution=1), "need a 2D grid"),
        (lambda: mw.Grid(exits=CUBE + 15), "2D grid"),
        (lambda: mw.Grid(walls=CUBE[None]), "rows and columns"),
        (lambda: mw.solve(mw.Grid(walls=CUBE), (0, 0), (1, 1, 1)), "level, row, col"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), (0, 0), (1, 1, 1)), r"\(row, col\) pair"),
        (lambda: mw.solve(mw.Grid(walls=CUBE, moves=26), algorithm="jps"), "jps needs a 2D"),
        (lambda: mw.solve(mw.Grid(walls=FLAT, moves="hex"), heading="U", turn_cost=1), "two moves"),
        (lambda: mw.generate(5, 5, progress=1), "progress must be a function"),
        (lambda: mw.tour(mw.Grid(walls=FLAT), None, [], progress=1), "progress must be a function"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, climb).replace(moves=8), "with_rule"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), heading="U"), "only with turn_cost"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), heading=(1, 1), turn_cost=1), "grid's moves"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), heuristic="taxi"), "manhattan"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), heuristic=-HEIGHTS), r"-1.0 at \(0, 1\)"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), weight=-1), "weight must be"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), algorithm="bfs", weight=2), "cannot honour weight"),
        (lambda: mw.solve(mw.Grid(walls=FLAT), avoid=[(9, 9)]), "outside"),
        (lambda: mw.distances(mw.Grid(walls=FLAT), (0, 0), source_costs=[1, 2]), "one value"),
        (lambda: mw.flow(mw.Grid(walls=FLAT), (0, 0), goal_costs=[math.nan]), "finite"),
        (lambda: mw.Grid(walls=FLAT).move_cost((0, 0), (2, 2)), "no move leads"),
        (lambda: mw.Grid(walls=~FLAT).nearest_open((0, 0)), "no open cell"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, lambda a, b, _: b - a), "costs -4"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, lambda a, b, _: "up"), "must return"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, lambda a, b, _: max(a, b)), "np.maximum"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, lambda a, b: a < b), "there, length"),
        (lambda: mw.solve(FLAT, algorithm=lambda start, goal, neighbours: None), "expected a Grid"),
        (lambda: mw.trace(mw.Grid(walls=FLAT), visits_only="no"), "True or False"),
        (lambda: mw.trace(mw.Grid(walls=FLAT), algorithm="all-paths", progress=1), "function"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, climb).replace(spacing=2), "with_rule"),
        (lambda: mw.Grid(walls=FLAT).with_rule(HEIGHTS, climb).update((0, 0), cost=2), "with_rule"),
    ],
)
def test_a_bad_value_names_its_cause(call, message):
    with pytest.raises(mw.MazeError, match=message):
        call()


def test_equals_ignores_what_a_rule_says_of_moves_that_are_never_made():
    def with_move(**layers):
        return mw.Grid(walls=[[0, 0]], moves=[(0, 1)], **layers)

    assert with_move(move_costs=[[[2, 5]]]).equals(with_move(move_costs=[[[2, math.inf]]]))
    assert not with_move(move_costs=[[[2, 5]]]).equals(with_move(move_costs=[[[3, 5]]]))
    assert not with_move(move_costs=[[[0, 0]]]).equals(with_move())
    assert with_move(allowed_moves=[[[True, False]]]).equals(with_move())
    assert not with_move(allowed_moves=[[[False, True]]]).equals(with_move())
    assert not with_move(allowed_moves=[[[True, False]]], wrap=True).equals(with_move(wrap=True))
    forbidden = with_move(move_costs=[[[2, 2]]], allowed_moves=[[[False, True]]])
    assert forbidden.equals(with_move(move_costs=[[[math.inf, 1]]]))


def test_an_order_in_letters_equals_its_offsets():
    grid = mw.Grid(walls=FLAT, order=[(0, 1), (1, 0), (0, -1), (-1, 0)])
    assert grid.equals(grid.replace(order="RDLU"))
    assert not grid.equals(grid.replace(order="DRLU"))
    assert not grid.equals(grid.replace(order=None))


def test_a_bad_value_is_refused_even_after_an_equal_good_one():
    mw.Grid(walls=FLAT, spacing=1)
    with pytest.raises(mw.MazeError, match="spacing must be"):
        mw.Grid(walls=FLAT, spacing=True)


@pytest.mark.parametrize(
    "call", [mw.longest_path, partial(mw.trace, algorithm="all-paths"), mw.solve, mw.count_paths]
)
def test_goals_may_come_from_an_iterator(call):
    grid = mw.Grid(walls=FLAT)
    assert repr(call(grid, (0, 0), iter([(1, 2)]))) == repr(call(grid, (0, 0), (1, 2)))
