"""`solve_many` answers as `solve` does, names a bad query, and stops when told."""

import math
import pickle
import threading

import numpy as np
import pytest
from oracle import cheapest, graph_of, random_spec

import mazeway as mw
from mazeway.search import threads

ROOM = mw.Grid(walls=[[0, 0, 1, 0], [0, 0, 1, 0]])


def summary(route):
    # A grid learns its regions from searches that fail, so only the work of the others repeats.
    expanded = route.found and route.expanded
    return route.found, route.cells, route.cost, expanded, route.start, route.goals


@pytest.fixture
def eager_helpers(monkeypatch):
    monkeypatch.setattr(threads, "SECONDS_ALONE", -1)


@pytest.mark.usefixtures("eager_helpers")
@pytest.mark.parametrize("prepared", [False, True])
@pytest.mark.parametrize("count", [1, 3, None])
def test_routes_are_those_of_solve(terrain, prepared, count):
    grid, starts, goals = terrain
    routes = mw.solve_many(grid.prepare() if prepared else grid, starts, goals, threads=count)
    singles = [mw.solve(grid, start, goal) for start, goal in zip(starts, goals, strict=True)]
    assert list(map(summary, routes)) == list(map(summary, singles))
    assert routes.costs.tolist() == [route.cost for route in singles]
    assert {route.found for route in routes} == {False, True}


def test_unprepared_grids_under_every_rule():
    for seed in range(150):
        spec = random_spec(seed)
        graph = graph_of(spec)
        cells = list(graph)
        costs = cheapest(graph, cells[-1:])
        routes = mw.solve_many(mw.Grid(**spec), cells[-1], cells)
        assert routes.costs == pytest.approx([costs.get(c, math.inf) for c in cells], rel=1e-9)


def test_routes_are_a_sequence():
    routes = mw.solve_many(ROOM, [(0, 0), (0, 3), (1, 1)], [(0, 1), (0, 0), (1, 1)])
    assert repr(routes) == "Routes(3 asked, 2 found)"
    assert [route.steps for route in routes] == [1, None, 0]
    assert routes[-1].cells == [(1, 1)]
    assert [route.cost for route in routes[::-1]] == [0, math.inf, 1]
    routes[0].path[:] = 9
    assert pickle.loads(pickle.dumps(routes))[0].cells == [(0, 0), (0, 1)]
    with pytest.raises(IndexError):
        routes[3]


@pytest.mark.parametrize(
    "starts",
    [
        [[0, 0], [1, 0]],
        np.array([[0, 1], [0, 0]], np.uint8).T,
        np.array([[0.0, 0.0], [1.0, 0.0]]),
        [np.array([0, 0]), (1, 0)],
    ],
)
def test_cells_in_any_form(starts):
    assert mw.solve_many(ROOM, starts, iter([(1, 1), (1, 1)])).costs.tolist() == [2, 1]
    assert mw.solve_many(ROOM, starts, (1, 1)).costs.tolist() == [2, 1]


def test_no_queries_and_one():
    assert mw.solve_many(ROOM, [], []).costs.shape == (0,)
    assert mw.solve_many(ROOM, (0, 0), []).costs.shape == (0,)
    assert mw.solve_many(ROOM, (0, 0), (1, 1)).costs.tolist() == [2]


@pytest.mark.parametrize(
    ("starts", "goals", "message"),
    [
        ([(0, 0), (0, 1)], [(1, 1)], "2 starts but 1 goals, so index 1"),
        ([(0, 0), (0, 2)], [(1, 1), (1, 1)], r"starts\[1\] \(0, 2\) is on a wall"),
        ([(0, 0), (0, 1)], [(1, 1), (2, 0)], r"goals\[1\] \(2, 0\) is outside"),
        ([(0, 0), (-1, 1)], (1, 1), r"starts\[1\] \(-1, 1\) is outside"),
        ([(0, 0), (0.5, 1)], (1, 1), r"starts\[1\] must be a \(row, col\) pair of whole"),
        ([(0, 0), (0, 1, 2)], (1, 1), r"starts\[1\] must be a \(row, col\) pair"),
        ([(0, 0)], (1, 2), r"goals \(1, 2\) is on a wall"),
        ({(0, 0), (0, 1)}, (1, 1), "no order"),
        (None, (1, 1), "starts must be"),
    ],
)
def test_a_bad_query_is_named_before_any_work(starts, goals, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve_many(ROOM, starts, goals, progress=pytest.fail)


@pytest.mark.parametrize("count", [0, -1, 1.5, "2"])
def test_a_bad_thread_count_is_refused(count):
    with pytest.raises(mw.MazeError, match="threads must be"):
        mw.solve_many(ROOM, [], [], threads=count)


@pytest.mark.usefixtures("eager_helpers")
def test_progress_rises_to_one_in_the_calling_thread(terrain):
    calls = []
    mw.solve_many(*terrain, 3, lambda share: calls.append((share, threading.get_ident())))
    shares, callers = zip(*calls, strict=True)
    assert list(shares) == sorted(shares)
    assert 0 <= shares[0] < shares[-1] == 1
    assert set(callers) == {threading.get_ident()}


@pytest.mark.usefixtures("eager_helpers")
@pytest.mark.parametrize("failing", ["MainThread", "mazeway"])
def test_a_failure_in_one_thread_stops_the_endless_jobs_of_the_others(failing):
    def new_worker(check_in):
        def work(_):
            while True:
                check_in()
                if threading.current_thread().name == failing:
                    raise MemoryError

        return work

    with pytest.raises(MemoryError):
        threads.share_out(10, new_worker, 3, None)
    assert "mazeway" not in [thread.name for thread in threading.enumerate()]


def test_an_interrupted_batch_leaves_a_working_grid(terrain):
    def interrupt(_):
        raise KeyboardInterrupt

    grid, starts, goals = terrain
    expected = mw.solve_many(grid, starts, goals).costs
    with pytest.raises(KeyboardInterrupt):
        mw.solve_many(grid.prepare(), starts, goals, progress=interrupt)
    assert mw.solve_many(grid, starts, goals).costs == pytest.approx(expected, rel=1e-9)
