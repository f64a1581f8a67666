"""Replay every trace, and check at each event what the views rely on."""

import math
import random

import numpy as np
import oracle
import pytest

import mazeway as mw
from mazeway import Event, Reason
from mazeway.search.algorithms import ALGORITHMS


def replay(search):
    """Rebuild the frontier from the events alone. Returns the number of visits."""
    style = ALGORITHMS[search.algorithm].frontier
    frontier, visited, visits = [], set(), 0
    for event in search.events.tolist():
        kind, reason, layer, row, col, parent_row, parent_col, *_ = event
        node, parent = (row, col, layer), (parent_row, parent_col)
        assert 0 <= row < search.grid.shape[0]
        assert 0 <= col < search.grid.shape[1]
        if kind == Event.DEEPEN:
            assert not frontier
            visited.clear()
        elif kind == Event.DISCOVER:
            assert style == "stack" or node not in frontier
            assert parent == (-1, -1) or parent in visited
            frontier.append(node)
        elif kind == Event.IMPROVE:
            assert node in frontier
        elif kind == Event.VISIT:
            visits += 1
            visited.add(node[:2])
            if style == "calls":
                assert parent == (frontier[-1][:2] if frontier else (-1, -1))
                frontier.append(node)
            elif style in ("heap", "heaps"):
                frontier.remove(node)
            else:
                assert frontier.pop(0 if style == "queue" else -1) == node
        elif kind == Event.BACKTRACK or reason == Reason.STALE:
            assert frontier.pop() == node
        elif reason == Reason.VISITED:
            assert node[:2] in visited
        elif reason == Reason.QUEUED:
            assert node in frontier
    assert search.route.found == (search.events["kind"][-1] == Event.FOUND)
    return visits


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if ALGORITHMS[name].solves])
def test_a_trace_is_the_search_that_solves(algorithm):
    for seed in range(250):
        pick = random.Random(seed)
        spec = oracle.random_spec(seed, () if algorithm == "jps" or seed % 3 == 0 else oracle.RULES)
        grid = mw.Grid(**spec | ({"moves": 8} if algorithm == "jps" else {}))
        start, goal = pick.choices(np.argwhere(~grid.walls).tolist(), k=2)
        limit = {option: 6 for option in ("max_depth", "max_cost") if seed % 5 == 0}
        options = {key: limit[key] for key in limit if key in ALGORITHMS[algorithm].options}
        search = mw.trace(grid, start, goal, algorithm, **options)
        route = mw.solve(grid, tuple(start), tuple(goal), search.algorithm, **options)
        assert route.cost == pytest.approx(mw.solve(grid, start, goal, algorithm, **options).cost)
        assert (search.route.cells, search.route.cost) == (route.cells, route.cost)
        assert replay(search) == search.route.expanded
        assert search.visited[0].tolist() == start
        if route:
            assert search.visited[-1].tolist() == goal, seed


@pytest.mark.parametrize("algorithm", ["dijkstra", "astar"])
def test_a_heap_gives_up_its_lowest_priority_first(algorithm):
    for seed in range(100):
        grid = mw.Grid(**oracle.random_spec(seed))
        cells = np.argwhere(~grid.walls)
        events = mw.trace(grid, cells[0], cells[-1], algorithm).events
        priorities = events["priority"][events["kind"] == Event.VISIT]
        assert (np.diff(priorities) >= -1e-9 * priorities[1:]).all()


def test_jps_scans_run_along_open_lines():
    walls = np.random.default_rng(1).random((30, 30)) < 0.1
    walls[0, 0] = walls[-1, -1] = False
    events = mw.trace(mw.Grid(walls=walls, moves=8), algorithm="jps").events
    scans = events[events["kind"] == Event.SCAN]
    assert len(scans)
    for row, col, from_row, from_col in scans[["row", "col", "parent_row", "parent_col"]].tolist():
        steps = max(abs(row - from_row), abs(col - from_col))
        line = np.linspace((from_row, from_col), (row, col), steps + 1)
        assert np.allclose(line, line.round())
        assert not walls[tuple(line.round().astype(int).T)].any()


def test_a_trace_keeps_its_own_grid_and_a_route_follows_the_live_one():
    grid = mw.Grid(walls=np.zeros((2, 2)))
    search, route = mw.trace(grid), mw.solve(grid)
    grid.update((0, 1), wall=True)
    assert not search.grid.walls[0, 1]
    assert route.grid.walls[0, 1]


def test_a_trace_past_its_limit_is_refused_and_harms_nothing():
    grid = mw.Grid(walls=np.zeros((20, 20)))
    for algorithm in ("bfs", "auto", "dijkstra"):
        with pytest.raises(mw.MazeError, match="limit of 9 events"):
            mw.trace(grid, (0, 0), (4, 4), algorithm, limit=9)
        assert math.isclose(mw.solve(grid).cost, 38)
