from itertools import pairwise

import numpy as np
import pytest

import mazeway as mw


def touches_a_wall(walls, a, b):
    """A segment meets a closed square unless an axis or the segment's own line separates them."""
    cells = np.argwhere(walls)
    cells = cells[((np.minimum(a, b) <= cells) & (cells <= np.maximum(a, b))).all(axis=1)]
    rows, cols = b - a
    return (2 * abs((cells - a) @ [cols, -rows]) <= abs(rows) + abs(cols)).any()


def length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


@pytest.mark.parametrize("seed", range(300))
def test_waypoints_are_clear_short_and_all_needed(seed):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(1, 40, 2)) < rng.choice([0.02, 0.1, 0.25])
    start, goal = map(tuple, rng.integers(walls.shape, size=(2, 2)).tolist())
    walls[start] = walls[goal] = False
    grid = mw.Grid(walls=walls, moves=[4, 8][seed % 2])
    route = mw.solve(grid, start, goal, ["auto", "bfs", "dfs"][seed % 3])

    waypoints = mw.smooth(grid, route)
    if not route:
        assert waypoints.shape == (0, 2)
        return
    positions = [route.cells.index(tuple(point)) for point in waypoints.tolist()]
    assert positions == sorted(set(positions))
    assert (positions[0], positions[-1]) == (0, route.steps)
    assert length(waypoints) <= length(route.path) + 1e-9
    assert not any(touches_a_wall(walls, a, b) for a, b in pairwise(waypoints))
    assert all(touches_a_wall(walls, a, b) for a, b in zip(waypoints, waypoints[2:], strict=False))


@pytest.mark.parametrize(
    ("walls", "waypoints"),
    [
        ([[0, 1, 1], [0, 1, 1], [0, 0, 0]], [[0, 0], [2, 0], [2, 2]]),
        ([[0, 1], [0, 0]], [[0, 0], [1, 0], [1, 1]]),
        ([[0, 0], [1, 0]], [[0, 0], [0, 1], [1, 1]]),
        (np.zeros((30, 71)), [[0, 0], [29, 70]]),
        (np.zeros((1, 500_000)), [[0, 0], [0, 499_999]]),
        ([[0]], [[0, 0]]),
    ],
)
def test_known_answers(walls, waypoints):
    grid = mw.Grid(walls=walls)
    assert mw.smooth(grid, mw.solve(grid)).tolist() == waypoints


def test_equal_costs_need_not_be_1_and_a_partial_route_will_do():
    grid = mw.Grid(costs=[[3, 3, 3, np.inf, 3]])
    assert mw.smooth(grid, mw.solve(grid, nearest=True)).tolist() == [[0, 0], [0, 2]]


@pytest.mark.parametrize(
    ("rule", "need"),
    [
        ({"moves": "hex"}, "moves=4 or 8"),
        ({"moves": "knight"}, "moves=4 or 8"),
        ({"moves": 8, "corners": "one"}, 'corners="never"'),
        ({"costs": np.eye(3) + 1}, "equal costs"),
        ({"exits": np.full((3, 3), 15)}, "no exits"),
        ({"portals": [((0, 0), (2, 2), 1)]}, "no portals"),
        ({"wrap": True}, "no wrap"),
    ],
)
def test_unsupported_rules_are_refused_by_name(rule, need):
    grid = mw.Grid(walls=np.zeros((3, 3)), **rule)
    with pytest.raises(mw.MazeError, match=f"smooth needs {need}"):
        mw.smooth(grid, mw.solve(grid))


def test_a_route_that_does_not_fit_the_grid_is_refused():
    grid = mw.Grid(walls=[[0, 0, 0]])
    route = mw.solve(grid)
    with pytest.raises(mw.MazeError, match="outside the grid"):
        mw.smooth(mw.Grid(walls=[[0, 0]]), route)
    with pytest.raises(mw.MazeError, match="needs a Route"):
        mw.smooth(grid, route.cells)
    grid.update((0, 1), wall=True)
    with pytest.raises(mw.MazeError, match=r"touches a wall of this grid at \(0, 1\)"):
        mw.smooth(grid, route)
