from fractions import Fraction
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
        ({"walls": np.zeros((2, 3, 3)), "moves": [(0, 0, 1)]}, "moves=6, 18 or 26"),
        ({"portals": [((0, 0), (2, 2), 1)]}, "no portals"),
        ({"wrap": True}, "no wrap"),
        ({"allowed_moves": np.ones((4, 3, 3), bool)}, "no rule"),
        ({"move_costs": np.ones((4, 3, 3))}, "no rule"),
    ],
)
def test_unsupported_rules_are_refused_by_name(rule, need):
    grid = mw.Grid(**{"walls": np.zeros((3, 3))} | rule)
    route = mw.solve(grid)
    with pytest.raises(mw.MazeError, match=f"smooth needs {need}"):
        mw.smooth(grid, route)
    if "portals" not in rule:
        with pytest.raises(mw.MazeError, match=f"line_of_sight needs {need}"):
            mw.line_of_sight(grid, route.start, route.start)


def cells_along(a, b):
    """The cells in which a line has some length, in order, each with its share of the line."""
    cuts = {Fraction(0), Fraction(1)}
    for apart in map(abs, np.subtract(b, a).tolist()):
        cuts |= {Fraction(2 * border + 1, 2 * apart) for border in range(apart)}
    return [
        (tuple(round(p + (q - p) * (t + u) / 2) for p, q in zip(a, b, strict=True)), float(u - t))
        for t, u in pairwise(sorted(cuts))
    ]


def line_cost(spec, a, b):
    length = np.linalg.norm(np.subtract(b, a) * spec["spacing"])
    return length * sum(spec["costs"][cell] * share for cell, share in cells_along(a, b))


def enters_nothing_dearer(spec, stretch):
    dearest = max(spec["costs"][cell] for cell in stretch)
    return all(spec["costs"][cell] <= dearest for cell, _ in cells_along(stretch[0], stretch[-1]))


def is_clear(diagonal, a, b):
    """A line is clear if the cells along it are a legal walk, on a grid that has every diagonal."""
    cells = [cell for cell, _ in cells_along(a, b)]
    steps = (there in diagonal.neighbours(here) for here, there in pairwise(cells))
    return not diagonal.walls[a] and all(steps)


def random_ground(seed):
    """(spec, the grid with every diagonal, some open cells)"""
    rng, dimensions = np.random.default_rng(seed), 3 if seed % 3 == 0 else 2
    shape = tuple(rng.integers(2, 8 if dimensions == 3 else 20, dimensions))
    walls = rng.random(shape) < rng.choice([0, 0.05, 0.2])
    walls.flat[0] = False
    costs = [np.ones(shape), 1 + 9 * (rng.random(shape) < 0.1), rng.uniform(1, 1.5, shape)]
    spec = {
        "walls": walls,
        "costs": [*costs, rng.integers(0, 2, shape)][rng.integers(4)],
        "moves": int(rng.choice([6, 18, 26] if dimensions == 3 else [4, 8])),
        "corners": str(rng.choice(["never", "always", "one"][: 5 - dimensions])),
        "pricing": str(rng.choice(["enter", "mean"])),
        "spacing": tuple(rng.choice([1, 1, 2.5], dimensions)),
    }
    if seed % 6 == 1:
        spec["exits"] = np.bitwise_or.reduce(rng.integers(0, 16, (4, *shape)))
    cells = list(map(tuple, rng.choice(np.argwhere(~walls), 8).tolist()))
    return spec, mw.Grid(**spec | {"moves": 3**dimensions - 1}), cells


def test_sight_under_every_rule():
    seen = []
    for seed in range(150):
        spec, diagonal, cells = random_ground(seed)
        grid, others = (
            mw.Grid(**spec),
            [*cells, *map(tuple, np.argwhere(spec["walls"])[:1].tolist())],
        )
        expected = [is_clear(diagonal, cells[0], other) for other in others]
        assert [mw.line_of_sight(grid, cells[0], other) for other in others] == expected, seed
        assert mw.line_of_sight(grid, cells[0], others).tolist() == expected
        seen += expected
    assert 0.3 < np.mean(seen) < 0.8


def test_no_line_is_dearer_than_its_stretch_under_every_rule():
    cells_saved = 0
    for seed in range(200):
        spec, diagonal, (start, goal, *_) = random_ground(seed)
        grid = mw.Grid(**spec)
        route = mw.solve(grid, start, goal, "bfs" if seed % 4 == 0 else "auto")
        cells, waypoints = route.cells, list(map(tuple, mw.smooth(grid, route).tolist()))
        assert (waypoints[:1], waypoints[-1:]) == (cells[:1], cells[-1:])
        for a, b in pairwise(waypoints):
            stretch = cells[cells.index(a) : cells.index(b) + 1]
            assert is_clear(diagonal, a, b), seed
            most = sum(line_cost(spec, *step) for step in pairwise(stretch))
            assert line_cost(spec, a, b) <= most * (1 + 1e-8), seed
            assert enters_nothing_dearer(spec, stretch), seed
        for a, b, c in zip(waypoints, waypoints[1:], waypoints[2:], strict=False):
            bent = line_cost(spec, a, b) + line_cost(spec, b, c)
            stretch = cells[cells.index(a) : cells.index(c) + 1]
            if is_clear(diagonal, a, c) and enters_nothing_dearer(spec, stretch):
                assert line_cost(spec, a, c) > bent, seed
        cells_saved += len(cells) - len(waypoints)
    assert cells_saved > 500


def test_a_soft_cost_keeps_its_clearance():
    walls = np.zeros((41, 61), bool)
    walls[15:, 30] = True
    hard, soft = (mw.Grid(walls=walls, moves=8).inflate(2, cost) for cost in (0, 20))
    route = mw.solve(soft, (40, 5), (40, 55))

    def clearance(points):
        cells = [cell for a, b in pairwise(points.tolist()) for cell, _ in cells_along(a, b)]
        return np.linalg.norm(np.subtract(cells, (15, 30)), axis=1).min()

    assert len(mw.smooth(soft, route)) < 12
    assert clearance(mw.smooth(soft, route)) > clearance(route.path) - 1e-9 > 5
    assert clearance(mw.smooth(hard, route)) < clearance(route.path) - 4


def test_lines_keep_off_the_cells_that_the_route_avoided():
    room = mw.Grid(walls=np.zeros((5, 9)))
    assert len(mw.smooth(room, mw.solve(room, (2, 0), (2, 8), avoid=[(2, 4)]))) > 2
    assert not room.walls.any()


def test_sight_of_many_cells():
    grid = mw.Grid(walls=[[0, 0, 1, 0]])
    assert mw.line_of_sight(grid, np.ones((1, 4), bool), [0, 0]).tolist() == [1, 1, 0, 0]
    assert mw.line_of_sight(grid, [(0, 0), (0, 3)], [(0, 1), (0, 1)]).tolist() == [True, False]
    assert mw.line_of_sight(grid, (0.0, 0.0), np.array([0, 1])) is True
    assert mw.line_of_sight(grid, (0, 0), [(0, 1)]).tolist() == [True]
    assert mw.line_of_sight(grid, (0, 0), []).tolist() == []
    with pytest.raises(mw.MazeError, match=r"b \(0, 4\) is outside"):
        mw.line_of_sight(grid, (0, 0), (0, 4))
    with pytest.raises(mw.MazeError, match="a has 2 cells but b has 3"):
        mw.line_of_sight(grid, [(0, 0)] * 2, [(0, 1)] * 3)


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
