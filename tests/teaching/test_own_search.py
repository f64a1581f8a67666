"""A user's function as an algorithm."""

import pickle
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import learners
import numpy as np
import pytest

import mazeway as mw
from mazeway.search.own import search_with

ROOM = mw.load("example:room")


def cells_of(trace, kind):
    return trace.events[trace.events["kind"] == kind][["row", "col"]].tolist()


@pytest.mark.parametrize("seed", range(12))
def test_a_learners_bfs_is_traced_as_ours_is(seed):
    chance = np.random.default_rng(seed)
    walls = chance.random((7, 9)) < 0.3
    walls[0, 0] = walls[-1, -1] = False
    grid = mw.Grid(walls=walls, moves=[4, 8][seed % 2], wrap=seed % 3 == 0)
    order = "".join(chance.permutation(list("UDLR")))
    mine, ours = (mw.trace(grid, algorithm=each, order=order) for each in (learners.bfs, "bfs"))
    for kind in mw.Event.VISIT, mw.Event.DISCOVER, mw.Event.FOUND:
        assert cells_of(mine, kind) == cells_of(ours, kind)
    assert (mine.order, mine.frontier) == (ours.order, "unknown")
    assert (mine.route.cells, mine.route.expanded) == (ours.route.cells, ours.route.expanded)
    assert mine.route.cost == pytest.approx(ours.route.cost)


def test_a_fourth_parameter_gets_the_costs():
    grid = mw.Grid(costs=np.random.default_rng(0).integers(1, 9, (9, 9)))
    assert mw.solve(grid, algorithm=learners.astar).cost == mw.solve(grid).cost
    assert mw.solve(grid, algorithm=learners.dfs_recursive)


def test_avoided_cells_are_not_handed_out():
    grid = mw.Grid(walls=np.zeros((2, 3)))
    route = mw.solve(grid, (0, 0), (0, 2), learners.bfs, avoid=[(0, 1), (0, 2)])
    assert route.avoided.tolist() == [[0, 1], [0, 2]]
    assert route.cells == [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]


def test_an_exception_points_at_the_learners_line():
    def mine(start, goal, neighbours):
        return neighbours([start])

    line = mine.__code__.co_firstlineno + 1
    with pytest.raises(mw.MazeError, match=f"mine failed at test_own_search.py, line {line} ") as e:
        mw.trace(ROOM, algorithm=mine)
    assert "the cell given to neighbours" in str(e.value)
    assert e.value.__cause__ is not None
    assert str(pickle.loads(pickle.dumps(e.value))) == str(e.value)


def exits(start, goal, neighbours):
    sys.exit(0)


def swallows_everything(start, goal, neighbours):
    while True:
        try:
            neighbours(start)
        except:  # noqa: E722
            time.sleep(0)


def gives_up_when_stopped(start, goal, neighbours):
    try:
        while True:
            neighbours(start)
    except:  # noqa: E722
        return []


def yields_for_ever(start, goal, neighbours):
    while True:
        yield start


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (exits, "SystemExit"),
        (learners.remembers_nothing, r"never to end.* learners.py, line \d+"),
        (learners.parents_in_a_circle, r"never ends.* learners.py, line \d+"),
        (swallows_everything, "never to end"),
        (gives_up_when_stopped, "never to end"),
        (yields_for_ever, "never ends"),
        (lambda start, goal, neighbours: [start, (3, -1)], "outside the maze"),
        (lambda start, goal, neighbours: [start, start], "twice in a row"),
        (lambda start, goal, neighbours: {start, goal}, "not a list of cells"),
        (lambda start, goal, neighbours: ([start, goal], 8), "not a list of cells"),
    ],
)
def test_a_bad_search_is_stopped_from_any_thread_and_leaves_none_behind(function, message):
    before = set(threading.enumerate())
    with ThreadPoolExecutor(1) as pool, pytest.raises(mw.MazeError, match=message):
        pool.submit(search_with, function, ROOM, patience=0.3).result()
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()


def test_a_slow_search_is_left_alone_while_it_visits_cells():
    def slow(start, goal, neighbours):
        return learners.bfs(start, goal, lambda cell: time.sleep(0.03) or neighbours(cell))

    shares = []
    assert search_with(
        slow, mw.load("example:corridors"), progress=shares.append, patience=0.3
    ).route
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1


def test_limit_replaces_the_test_for_going_in_circles():
    def dawdles(start, goal, neighbours):
        for _ in range(6000):
            neighbours(start)

    with pytest.raises(mw.MazeError, match="never to end"):
        mw.trace(ROOM, algorithm=dawdles)
    assert mw.trace(ROOM, algorithm=dawdles, limit=6000).route.expanded == 6000
    with pytest.raises(mw.MazeError, match="raise limit"):
        mw.trace(ROOM, algorithm=dawdles, limit=5999)


@pytest.mark.parametrize("suffix", ["txt", "png", "svg", "gif", "html"])
def test_it_races_ours_in_every_view(tmp_path, suffix):
    grid = mw.load("example:corridors")
    race = [mw.trace(grid, algorithm=each) for each in (learners.flood_from_the_goal, "bfs")]
    mw.save(race, tmp_path / f"race.{suffix}")
    mw.save(race[1:], tmp_path / f"ours.{suffix}")
    assert (tmp_path / f"race.{suffix}").read_bytes() != (tmp_path / f"ours.{suffix}").read_bytes()


def test_it_searches_in_3d():
    grid = mw.generate(5, 7, seed=1, loops=0.3, levels=3)
    mine, ours = (mw.trace(grid, algorithm=each) for each in (learners.bfs, "bfs"))
    assert (mine.route.cells, mine.order) == (ours.route.cells, ours.order)
    assert np.array_equal(mine.visited, ours.visited)


def test_several_goals_are_refused():
    with pytest.raises(mw.MazeError, match="one goal"):
        mw.solve(ROOM, goal=[(1, 1), (2, 2)], algorithm=learners.bfs)
