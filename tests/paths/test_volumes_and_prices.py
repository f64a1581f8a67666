"""Listing, counting and the longest path in 3D, and under pricing, spacing and rules."""

import numpy as np
import pytest
from paths_oracle import only_cheapest, simple_paths

import mazeway as mw


def random_question(seed):
    """(grid, its graph, start, goal), with ten open cells at most."""
    arrays = np.random.default_rng(seed)
    shape = (2, 2, 3) if seed % 2 else (3, 4)
    walls = arrays.permutation(np.arange(12) >= (10 if seed % 3 else 8)).reshape(shape)
    moves = [2 * len(shape), 18 if seed % 2 else 8][seed % 3 == 0]
    spacing = arrays.choice([1, 0.5, 3], len(shape)) if seed % 3 else arrays.choice([1, 2.5])
    cells = list(map(tuple, arrays.permutation(np.argwhere(~walls)).tolist()))
    grid = mw.Grid(
        walls=walls,
        costs=arrays.integers(1, 3, shape),
        moves=moves,
        spacing=spacing,
        pricing=str(arrays.choice(["enter", "mean"])),
        portals=[(cells[2], cells[3], 2), (cells[3], cells[2], 1)] if seed % 5 == 0 else None,
    )
    rules = [lambda a, b, _: abs(b - a) < 3, lambda a, b, _: b < a + 3, lambda a, b, _: 1 + (b > a)]
    if seed % 7 < 3:
        grid = grid.with_rule(arrays.integers(0, 4, shape), rules[seed % 7])
    graph = {c: [(n, grid.move_cost(c, n), None) for n in grid.neighbours(c)] for c in cells}
    return grid, graph, cells[0], cells[1]


def listed(paths):
    return sorted(list(map(tuple, path.tolist())) for path in paths)


def test_against_plain_recursion():
    ties = 0
    for seed in range(420):
        grid, graph, start, goal = random_question(seed)
        paths = sorted(simple_paths(graph, start, [goal]))
        assert listed(mw.all_paths(grid, start, goal)) == paths, seed
        assert listed(mw.trace(grid, start, goal, "all-paths", limit=10**6).paths) == paths
        longest = mw.longest_path(grid, start, goal)
        assert len(longest.path) == max(map(len, paths), default=0)
        assert longest.cells in (paths or [[]])
        if grid.two_way:
            assert mw.count_paths(grid, start, goal) == len(paths)
        cheapest = only_cheapest(graph, paths)
        assert listed(mw.all_paths(grid, start, goal, shortest=True)) == cheapest, seed
        assert mw.count_paths(grid, start, goal, shortest=True) == len(cheapest)
        ties += len(cheapest) > 1
    assert ties > 20


def test_open_cubes():
    """The totals agree with listing every path in rustworkx."""
    cubes = [mw.Grid(walls=np.zeros((side,) * 3)) for side in (2, 3)]
    assert [mw.count_paths(cube) for cube in cubes] == [18, 2459352]
    assert [mw.count_paths(cube, shortest=True) for cube in cubes] == [6, 90]


def test_one_level_of_a_volume_counts_like_a_flat_grid():
    walls = np.ones((3, 9, 9), bool)
    walls[1] = False
    assert mw.count_paths(mw.Grid(walls=walls), (1, 0, 0), (1, 8, 8)) == 3266598486981642


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"walls": np.zeros((2, 2, 2)), "moves": 26}, r"not of sqrt\(1\), sqrt\(2\), sqrt\(3\)"),
        ({"walls": np.zeros((2, 2)), "spacing": (1, np.pi)}, "spacing must be a simple fraction"),
        ({"walls": [[0, 0]], "move_costs": np.full((4, 1, 2), 1.5)}, r"from \(0, 0\) costs 1.5"),
    ],
)
def test_ties_that_cannot_be_decided_are_refused(keywords, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.count_paths(mw.Grid(**keywords), shortest=True)
