import math

import numpy as np
import oracle
import pytest
from paths_oracle import only_cheapest, simple_paths, small_question

import mazeway as mw


def test_every_rule_against_plain_recursion():
    refused = 0
    for seed in range(1500):
        spec, start, goals = small_question(seed, whole_costs=True)
        grid, graph = mw.Grid(**spec), oracle.graph_of(spec)
        order = oracle.offsets(spec["moves"], 0)
        try:
            total = mw.count_paths(grid, start, goals, shortest=True)
        except mw.MazeError as error:
            refused += 1
            if not (isinstance(spec["moves"], list) and "two square roots" in str(error)):
                raise
            continue
        expected = only_cheapest(graph, simple_paths(graph, start, goals))
        assert total == len(expected), seed
        for depth in (None, 2):
            paths = mw.all_paths(grid, start, goals, order, depth, shortest=True)
            within = [path for path in expected if depth is None or len(path) <= depth + 1]
            assert [list(map(tuple, path.tolist())) for path in paths] == within, seed
    assert refused < 150


def test_open_ground_gives_binomials():
    walls = np.zeros((200, 300))
    assert mw.count_paths(mw.Grid(walls=walls), shortest=True) == math.comb(498, 199)
    assert mw.count_paths(mw.Grid(walls=walls, moves=8), shortest=True) == math.comb(299, 199)


@pytest.mark.parametrize(("straight", "diagonal"), [(131836323, 93222358), (318281039, 225058681)])
def test_costs_too_close_for_floats_are_no_tie(straight, diagonal):
    """straight / diagonal is nearer to sqrt(2) than the next float is."""
    grid = mw.Grid(costs=[[1, np.inf], [straight, diagonal]], moves=8, corners="always")
    (path,) = mw.all_paths(grid, (0, 0), [(1, 0), (1, 1)], shortest=True)
    assert path[-1].tolist() == [1, int(2 * diagonal**2 < straight**2)]


def test_a_decimal_diagonal_means_what_was_typed():
    grid = mw.Grid(costs=[[1, np.inf], [11, 10]], moves=8, corners="always", diagonal_cost=1.1)
    assert mw.count_paths(grid, (0, 0), [(1, 0), (1, 1)], shortest=True) == 2


def test_a_huge_cost_off_the_way_does_no_harm():
    grid = mw.Grid(costs=[[1, 2**53, 1], [1, 1, 1]], moves=8)
    assert mw.count_paths(grid, (0, 0), (0, 2), shortest=True) == 1


@pytest.mark.parametrize("call", [mw.count_paths, mw.all_paths])
@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"costs": [[1, 0], [1, 1]]}, r"cell \(0, 1\) costs 0"),
        ({"costs": [[1, 1], [2.5, 1]]}, r"cell \(1, 0\) costs 2.5"),
        ({"portals": [((0, 0), (1, 1), 0)]}, r"portal at \(0, 0\) costs 0"),
        ({"moves": 8, "diagonal_cost": math.pi / 2}, "diagonal_cost"),
        ({"moves": [(0, 1), (1, 1), (1, 2)]}, r"sqrt\(1\), sqrt\(2\), sqrt\(5\)"),
        ({"moves": 8, "costs": np.full((2, 2), 1e12)}, "scale the costs down"),
    ],
)
def test_what_cannot_be_decided_exactly_is_refused(call, keywords, cause):
    with pytest.raises(mw.MazeError, match=cause):
        call(mw.Grid(walls=np.zeros((2, 2)), **keywords), shortest=True)


def test_the_budget_holds_here_too():
    with pytest.raises(mw.MazeError, match="max_memory"):
        mw.count_paths(mw.Grid(walls=np.zeros((200, 200))), shortest=True, max_memory=10**5)
