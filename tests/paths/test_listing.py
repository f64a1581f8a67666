from itertools import islice

import numpy as np
import oracle
import pytest
from paths_oracle import reference, simple_paths, small_question

import mazeway as mw

LISTED = [case for case in reference("traversals") if "all_paths" in case]


def cells_of(paths):
    return [list(map(tuple, path.tolist())) for path in paths]


@pytest.mark.parametrize("case", LISTED, ids=lambda case: case["name"])
def test_reference_order(case):
    paths = mw.all_paths(mw.Grid(walls=case["walls"]), case["start"], case["goal"])
    assert [path.tolist() for path in paths] == case["all_paths"]


def test_every_rule_against_plain_recursion():
    for seed in range(1500):
        spec, start, goals = small_question(seed)
        depth = None if seed % 2 else seed % 7
        order = oracle.offsets(spec["moves"], 0)
        expected = simple_paths(oracle.graph_of(spec), start, goals, depth)
        assert cells_of(mw.all_paths(mw.Grid(**spec), start, goals, order, depth)) == expected, seed


def test_pruning_under_a_depth_limit_misses_nothing():
    """One-way streets are where pruning by remembered distances most easily goes wrong."""
    for seed in range(200):
        arrays = np.random.default_rng(seed)
        exits = np.bitwise_or.reduce(arrays.integers(0, 16, (2 + seed % 2, 5, 6)))
        spec = {"walls": np.zeros((5, 6)), "exits": exits}
        depth = 5 + seed % 9
        expected = simple_paths(oracle.graph_of(spec), (1, 1), [(3, 3)], depth)
        assert cells_of(mw.all_paths(mw.Grid(**spec), (1, 1), (3, 3), "UDLR", depth)) == expected


@pytest.mark.parametrize("max_depth", [None, 100, 900, 10**12])
def test_it_does_not_wander_in_a_room_with_no_way_on(max_depth):
    walls = np.zeros((32, 30), bool)
    walls[1, 1:] = True
    paths = mw.all_paths(mw.Grid(walls=walls), (0, 0), (0, 1), "DLRU", max_depth)
    assert cells_of(paths) == [[(0, 0), (0, 1)]]


def test_it_is_lazy_and_each_path_is_the_callers_own():
    first, second = islice(mw.all_paths(mw.Grid(walls=np.zeros((300, 300)))), 2)
    assert first.dtype == np.int32
    assert first.flags.owndata
    assert first.tolist() != second.tolist()


def test_a_path_far_longer_than_the_recursion_limit():
    (path,) = mw.all_paths(mw.Grid(walls=np.zeros((1, 500_000))))
    assert path.shape == (500_000, 2)


def test_the_grids_own_order_is_the_default():
    grid = mw.Grid(walls=np.zeros((2, 2)), order="DRUL")
    assert next(mw.all_paths(grid))[1].tolist() == [1, 0]
    assert next(mw.all_paths(grid, order="RDUL"))[1].tolist() == [0, 1]


def test_an_update_does_not_reach_a_listing_under_way():
    grid = mw.Grid(walls=np.zeros((3, 3)))
    paths = mw.all_paths(grid)
    grid.update((1, 1), wall=True)
    assert len(list(paths)) == 12


@pytest.mark.parametrize(
    "options", [{"order": "LR"}, {"max_depth": -1}, {"max_depth": 1.5}, {"goal": (9, 9)}]
)
def test_bad_arguments_are_refused_before_the_first_path(options):
    with pytest.raises(mw.MazeError, match=next(iter(options))):
        mw.all_paths(mw.Grid(walls=np.zeros((3, 3))), **options)


def test_the_trace_replays_to_the_same_paths():
    for seed in range(300):
        spec, start, goals = small_question(seed)
        grid, depth = mw.Grid(**spec), None if seed % 2 else seed % 7
        search = mw.trace(grid, start, goals, "all-paths", max_depth=depth, limit=10**7)
        stack, replayed = [], []
        fields = ["kind", "reason", "row", "col", "parent_row", "parent_col", "cost"]
        for kind, reason, row, col, *parent, cost in search.events[fields].tolist():
            if kind == mw.Event.VISIT:
                assert (row, col) not in stack
                assert (tuple(parent), cost) == (stack[-1] if stack else (-1, -1), len(stack))
                stack.append((row, col))
            elif kind == mw.Event.BACKTRACK:
                assert stack.pop() == (row, col)
            elif kind == mw.Event.FOUND:
                replayed.append(list(stack))
            elif reason != mw.Reason.WALL:
                assert ((row, col) in stack) == (reason == mw.Reason.VISITED)
        assert not stack
        assert not search.truncated
        assert replayed == cells_of(search.paths)
        assert replayed == cells_of(mw.all_paths(grid, start, goals, max_depth=depth))
        assert search.route.cells == (replayed[0] if replayed else [])
        if replayed:
            cost = oracle.path_cost(oracle.graph_of(spec), replayed[0])
            assert search.route.cost == pytest.approx(cost)


def test_the_trace_enters_dead_ends_and_notes_walls():
    grid = mw.Grid(walls=[[0, 0], [0, 1], [0, 1]], goal=(0, 1))
    search = mw.trace(grid, algorithm="all-paths")
    assert search.visited.tolist() == [[0, 0], [0, 1], [1, 0], [2, 0]]
    assert np.count_nonzero(search.events["reason"] == mw.Reason.WALL) == 2
    assert (search.order, search.route.expanded) == ("LRUD", 4)


def test_the_trace_stops_at_any_limit():
    grid = mw.Grid(walls=np.zeros((2, 3)))
    whole = mw.trace(grid, algorithm="all-paths").events
    for limit in range(1, len(whole) + 1):
        search = mw.trace(grid, algorithm="all-paths", limit=limit)
        assert search.events.tolist() == whole[:limit].tolist()
        assert search.truncated == (limit < len(whole))
        assert len(search.paths) == np.count_nonzero(search.events["kind"] == mw.Event.FOUND)


def test_the_trace_stops_before_long_paths_fill_memory():
    search = mw.trace(mw.Grid(walls=np.zeros((100, 100))), algorithm="all-paths", limit=10**7)
    assert search.truncated
    assert sum(map(len, search.paths)) < 21_000_000
    assert len(search.paths) == np.count_nonzero(search.events["kind"] == mw.Event.FOUND)


def test_a_grid_with_too_many_moves_is_refused():
    moves = [(row, col) for row in range(-5, 6) for col in range(-5, 6) if row or col]
    with pytest.raises(mw.MazeError, match="at most 2,147,483,647 moves"):
        mw.all_paths(mw.Grid(walls=np.zeros((4300, 4300), bool), moves=moves))
