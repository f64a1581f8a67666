"""An avoided cell is a wall, corners included, for the calls outside the usual search loops."""

import random

import learners
import numpy as np
import oracle
import pytest
from grid_of_spec import grid_of

import mazeway as mw


def questions(most_cells):
    """A grid, a start, a goal, cells to avoid, and the oracle's graph with walls on those."""
    for seed in range(150):
        spec, pick = oracle.any_spec(seed), random.Random(seed)
        cells = list(oracle.graph_of(spec))
        if len(cells) <= most_cells:
            start, goal, *avoid = pick.choices(cells, k=3 + len(cells) // 4)
            walls = spec["walls"].copy()
            for cell in set(avoid) - {start, goal}:
                walls[cell] = True
            yield grid_of(spec), start, goal, avoid, oracle.graph_of(spec | {"walls": walls})


def test_a_search_of_the_users_own():
    for grid, start, goal, avoid, graph in questions(most_cells=60):
        route = mw.solve(grid, start, goal, learners.bfs, avoid=avoid)
        assert route.steps == oracle.fewest_steps(graph, start).get(goal)


def test_the_trace_of_all_paths():
    def paths_from(path):
        if path[-1] == goal:
            return {path}
        onward = {cell for cell, _, _ in graph[path[-1]]} - set(path)
        return {whole for cell in onward for whole in paths_from((*path, cell))}

    for grid, start, goal, avoid, graph in questions(most_cells=8):  # noqa: B007
        search = mw.trace(grid, start, goal, "all-paths", avoid=avoid, limit=10**6)
        assert {tuple(map(tuple, path.tolist())) for path in search.paths} == paths_from((start,))
        assert search.route.grid.equals(grid)


@pytest.mark.parametrize("goal_cost", [None, -2])
def test_a_flow_from_an_avoided_cell_may_pass_its_corner(goal_cost):
    # No move goes right, so the way is down, and then diagonally past the unit's own cell.
    grid = mw.Grid(walls=np.zeros((2, 2)), moves=[(1, 0), (-1, 1)])
    route = mw.flow(grid, (0, 1), goal_costs=goal_cost, avoid=[(0, 0)]).route((0, 0))
    assert route.cells == [(0, 0), (1, 0), (0, 1)]
    assert route.cost == pytest.approx(1 + 2**0.5)
    assert route.avoided.tolist() == [[0, 0]]
    assert not mw.flow(grid, (0, 1), max_cost=2, avoid=[(0, 0)]).route((0, 0))


def test_the_smoothed_route_of_a_flow():
    grid, units = mw.Grid(walls=np.zeros((3, 5))), [(0, 2), (0, 4)]
    route = mw.flow(grid, (0, 0), avoid=units).route((0, 4))
    waypoints = mw.smooth(grid, route)
    grid.update((0, 2), wall=True)
    assert mw.line_of_sight(grid, waypoints[:-1], waypoints[1:]).all()


def test_smoothing_may_pass_a_goal_which_is_exempt():
    grid, goals = mw.Grid(costs=[[1, 9], [1, 1]], moves=8), [(0, 1), (1, 1)]
    route = mw.solve(grid, (0, 0), goals, avoid=goals)
    assert mw.smooth(grid, route).tolist() == [[0, 0], [1, 1]]
