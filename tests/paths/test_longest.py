import numpy as np
import oracle
import pytest
from paths_oracle import simple_paths, small_question

import mazeway as mw
from mazeway.search.counting import OutOfReachError
from mazeway.search.longest import longest_path


def assert_longest(spec, start, goals, paths):
    graph = oracle.graph_of(spec)
    route = longest_path(mw.Grid(**spec), start, goals)
    assert route.steps == max((len(path) - 1 for path in paths), default=None)
    if paths:
        cells = route.cells
        assert (cells[0], len(set(cells))) == (start, len(cells))
        assert [cell in goals for cell in cells] == [False] * route.steps + [True]
        assert route.cost == pytest.approx(oracle.path_cost(graph, cells))


def test_every_rule_against_plain_recursion():
    for seed in range(1000):
        spec, start, goals = small_question(seed, two_way=seed % 4 == 0)
        assert_longest(spec, start, goals, simple_paths(oracle.graph_of(spec), start, goals))


def test_mazes_with_loops_and_one_way_cells_against_listing():
    found = 0
    for seed in range(200):
        arrays = np.random.default_rng(seed)
        walls = mw.generate(11, 13, "kruskal", seed, loops=0.5).walls
        exits = np.where(arrays.random(walls.shape) < seed % 4 / 25, 1 << seed // 4 % 4, 15)
        start, *goals = map(tuple, arrays.permutation(np.argwhere(~walls))[: 2 + seed % 3].tolist())
        spec = {"walls": walls, "exits": exits}
        paths = list(mw.all_paths(mw.Grid(**spec), start, goals))
        assert_longest(spec, start, goals, paths)
        found += len(paths) > 5
    assert found > 100


@pytest.mark.parametrize(("rows", "cols", "steps"), [(9, 9, 80), (8, 8, 62), (3, 1000, 2999)])
def test_an_open_room_is_covered_as_far_as_its_colours_allow(rows, cols, steps):
    assert longest_path(mw.Grid(walls=np.zeros((rows, cols)))).steps == steps


@pytest.mark.parametrize("side", [20, 200])
def test_a_maze_out_of_reach_is_refused_early(side):
    shares = []
    with pytest.raises(OutOfReachError, match=r"longest path .*algorithm='dfs'"):
        longest_path(mw.Grid(walls=np.zeros((side, side))), progress=shares.append)
    assert max(shares, default=0) < 0.01


def test_the_budget_is_adjustable():
    with pytest.raises(OutOfReachError, match=r"max_memory is 488\.3 KiB; raise it"):
        longest_path(mw.Grid(walls=np.zeros((9, 9))), max_memory=500_000)
