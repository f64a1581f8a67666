"""Budgets, progress, interruption, pickles and threads."""

import itertools
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import mazeway as mw
from mazeway import index
from mazeway.index import budget, building, graphs, trial
from mazeway.kernels import dispatch


def test_queries_use_the_index(terrain):
    grid, starts, goals = terrain
    plain = mw.solve_many(grid, starts, goals)
    assert not grid.prepared
    assert grid.prepare().prepared
    routes = [mw.solve(grid, start, goal) for start, goal in zip(starts, goals, strict=True)]
    assert [route.cost for route in routes] == pytest.approx(plain.costs, rel=1e-9)
    assert sum(r.expanded for r in routes) < sum(r.expanded for r in plain) / 10


@pytest.mark.parametrize("seconds", [0, None])
def test_an_unreachable_goal_takes_no_search(seconds):
    walls = np.zeros((50, 50), bool)
    walls[25] = True
    grid = mw.Grid(walls=walls).prepare(seconds)
    for route in mw.solve(grid), mw.solve_many(grid, [(0, 0)], [(49, 49)])[0]:
        assert (route.found, route.cost, route.expanded) == (False, math.inf, 0)


@pytest.mark.usefixtures("no_trial")
def test_a_budget_that_ends_at_any_point_keeps_what_was_built(terrain, monkeypatch):
    grid, starts, goals = terrain
    expected = mw.solve_many(grid, starts, goals).costs
    stages = set()
    for readings in [1, 3, 6, 7, 9, 12, 1000]:
        # The clock stands still for so many readings, and then shows that time is up.
        times = itertools.chain([0] * readings, itertools.repeat(1))
        monkeypatch.setattr(budget, "time", SimpleNamespace(perf_counter=times.__next__))
        hierarchy = grid.prepare(1).board.index.hierarchy
        stages.add(hierarchy and hierarchy.has_table)
        assert mw.solve_many(grid, starts, goals).costs == pytest.approx(expected, rel=1e-9)
    assert stages == {None, False, True}


def noise(share, side=200):
    return mw.Grid(walls=np.random.default_rng(0).random((side, side)) < share, moves=8)


def test_a_hierarchy_is_kept_only_if_it_takes_less_work():
    assert noise(0.3).prepare().board.index.hierarchy is not None
    # Among a few scattered walls, the plain search heads straight for the goal.
    assert noise(0.015).prepare().board.index.hierarchy is None


def test_the_trial_names_loops_that_exist():
    assert set(trial.WORK_BY_LOOP) <= {*dispatch.LOOPS, dispatch.NO_SEARCH}


def test_the_default_budget_does_not_depend_on_the_clock(terrain, monkeypatch):
    grid = terrain[0]
    monkeypatch.setattr(index, "WORK_A_CELL", 0.7)  # too little to finish
    usual = grid.replace().prepare()
    assert not usual.board.index.hierarchy.has_table
    times = itertools.count(step=1000)
    monkeypatch.setattr(budget, "time", SimpleNamespace(perf_counter=times.__next__))
    slow = grid.replace().prepare()
    assert pickle.dumps(slow.board.index) == pickle.dumps(usual.board.index)


@pytest.mark.usefixtures("no_trial")
@pytest.mark.parametrize("moves", [8, "hex"])
def test_a_graph_past_the_limit_gets_regions_only(monkeypatch, moves):
    monkeypatch.setattr(graphs, "MAX_ARCS", 10)
    monkeypatch.setattr(building, "MAX_ARCS", 10)
    grid = mw.Grid(walls=np.eye(20, k=1) * (np.arange(20) % 2), moves=moves)
    expected = mw.solve(grid).cost
    assert grid.prepare().board.index.hierarchy is None
    assert mw.solve(grid).cost == expected


def test_preparing_again_keeps_a_finished_index(terrain):
    finished = terrain[0].prepare().board.index
    assert terrain[0].prepare(0).board.index is terrain[0].prepare().board.index is finished


def test_progress_rises_to_one(terrain):
    shares = []
    terrain[0].prepare(progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-2] < shares[-1] == 1


def test_progress_must_be_a_function(terrain):
    with pytest.raises(mw.MazeError, match="progress must be"):
        terrain[0].prepare(progress=True)
    with pytest.raises(mw.MazeError, match="progress must be"):
        mw.solve_many(*terrain, progress=True)


def test_an_interrupted_prepare_leaves_the_grid_as_it_was(terrain):
    grid, starts, goals = terrain
    expected = mw.solve_many(grid, starts, goals).costs
    calls = []
    grid.replace().prepare(progress=calls.append)
    for last_call in [0, 2, 5, len(calls) // 2]:

        def interrupt(_, count=itertools.count(), last_call=last_call):  # noqa: B008
            if next(count) == last_call:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            grid.prepare(progress=interrupt)
        assert not grid.prepared
    assert (mw.solve_many(grid, starts, goals).costs == expected).all()


def test_an_update_during_prepare_leaves_no_stale_index():
    grid = mw.Grid(walls=np.zeros((1, 9)))
    grid.prepare(progress=lambda _: grid.update((0, 4), wall=True))
    assert not grid.prepared
    assert not mw.solve(grid)


def test_nothing_keeps_hold_of_the_board_and_so_makes_an_update_copy_it(terrain):
    grid, starts, goals = terrain
    routes = mw.solve_many(grid.prepare(), starts, goals)
    board = id(grid.board)
    grid.update(routes[0].start, cost=2)
    assert id(grid.board) == board


def test_a_volume_is_refused_by_name():
    with pytest.raises(mw.MazeError, match="prepare needs a 2D grid"):
        mw.Grid(walls=np.zeros((3, 3, 3), bool)).prepare()


@pytest.mark.parametrize("seconds", [-1, math.nan, "5", True])
def test_a_bad_budget_is_refused(seconds):
    with pytest.raises(mw.MazeError, match="seconds must be"):
        mw.Grid(walls=[[0]]).prepare(seconds)


@pytest.mark.usefixtures("no_trial")
@pytest.mark.parametrize("equal_costs", [False, True])
def test_a_pickle_carries_the_index_even_in_odd_read_only_buffers(terrain, equal_costs):
    grid, starts, goals = terrain
    grid = (grid.replace(costs=None) if equal_costs else grid).prepare()
    buffers = []
    data = pickle.dumps(grid, protocol=5, buffer_callback=buffers.append)
    shifted = [memoryview(b"x" + buffer.raw().tobytes())[1:] for buffer in buffers]
    expected = [(r.cells, r.expanded) for r in mw.solve_many(grid, starts, goals)]
    for twin in pickle.loads(pickle.dumps(grid)), pickle.loads(data, buffers=shifted):
        assert twin.board.index.hierarchy.parts["arcs"].ctypes.data % 8 == 0
        assert [(r.cells, r.expanded) for r in mw.solve_many(twin, starts, goals)] == expected


def test_threads_query_while_another_edits_and_prepares(terrain):
    grid, starts, goals = terrain
    door = max(mw.solve_many(grid, starts, goals), key=lambda route: len(route.path)).cells[20]
    allowed = []
    for cost in (1, 500):
        grid.update(door, cost=cost)
        allowed.append(mw.solve_many(grid, starts, goals).costs)
    assert (allowed[0] != allowed[1]).any()
    grid.prepare()

    def edit():
        for cost in (1, 500) * 2:
            grid.update(door, cost=cost)
            grid.prepare()

    def ask(editor):
        while True:
            batch = mw.solve_many(grid, starts, goals).costs
            assert any(np.allclose(batch, costs, rtol=1e-9) for costs in allowed)
            singles = [mw.solve(grid, *ends).cost for ends in zip(starts[:20], goals, strict=False)]
            assert np.isclose(singles, np.array(allowed)[:, :20], rtol=1e-9).any(axis=0).all()
            if editor.done():
                return editor.result()

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(ask, [pool.submit(edit)] * 4))
