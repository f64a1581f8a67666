import math
import random

import numpy as np
import oracle
import pytest
from grid_of_spec import grid_of

import mazeway as mw


@pytest.fixture(params=["fields", "dissection where it applies"])
def method(request, monkeypatch):
    nanoseconds = 0 if request.param == "fields" else 1e99
    monkeypatch.setattr("mazeway.search.matrix.field_time", lambda grid: nanoseconds)


def test_every_rule_against_the_oracle(method):
    for seed in range(500):
        pick, spec = random.Random(seed), oracle.any_spec(seed)
        graph, grid = oracle.graph_of(spec), grid_of(spec)
        sources = pick.choices(list(graph), k=pick.randint(1, 6))
        targets = pick.choices(list(graph), k=pick.randint(1, 6)) if seed % 2 else None
        fields = [oracle.cheapest(graph, [source]) for source in sources]
        expected = [[field.get(cell, math.inf) for cell in targets or sources] for field in fields]
        matrix = mw.distance_matrix(grid, sources, targets)
        np.testing.assert_allclose(matrix, expected, rtol=1e-9, err_msg=str(seed))


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("is_priced", [False, True])
def test_a_larger_map_gives_the_same_on_any_number_of_threads(method, moves, is_priced):
    arrays = np.random.default_rng(moves)
    walls = arrays.random((90, 130)) < 0.3
    costs = arrays.uniform(1, 9, walls.shape) if is_priced else None
    grid, points = mw.Grid(walls=walls, costs=costs, moves=moves), np.argwhere(~walls)[::110]
    matrix = mw.distance_matrix(grid, points, threads=3)
    assert np.array_equal(matrix, mw.distance_matrix(grid, points, threads=1))
    assert matrix.flags.c_contiguous
    expected = [mw.distances(grid, point)[tuple(points.T)] for point in points]
    np.testing.assert_allclose(matrix, expected, rtol=1e-9)


def test_progress_rises_and_can_stop_the_work(method):
    grid, shares = mw.Grid(walls=np.zeros((100, 100))), []
    points = [(i, i) for i in range(100)]
    mw.distance_matrix(grid, points, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        mw.distance_matrix(grid, points, progress=lambda share: 1 / 0)


def test_masks_single_cells_and_no_cells():
    grid, ends = mw.Grid(walls=[[0, 0, 0]]), np.array([[True, False, True]])
    assert mw.distance_matrix(grid, ends).tolist() == [[0, 2], [2, 0]]
    assert mw.distance_matrix(grid, (0, 1), ends).tolist() == [[1, 1]]
    assert mw.distance_matrix(grid, [], ends).shape == (0, 2)
    assert mw.distance_matrix(grid, ends, []).shape == (2, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([(0, 0), (0, 1)],), r"sources\[1\] \(0, 1\) is on a wall"),
        (((0, 0), [(0, 0), (3, 0)]), r"targets\[1\] \(3, 0\) is outside"),
        (({(0, 0), (0, 2)},), "set, which has no order"),
        (([(0, 0)] * 20_000,), "past the limit"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.distance_matrix(mw.Grid(walls=[[0, 1, 0]]), *arguments)
