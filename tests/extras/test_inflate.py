import numpy as np
import pytest

import mazeway as mw


def squared_clearance(walls, wrap):
    """Every cell against every wall."""
    gaps = np.abs(np.argwhere(walls)[:, :, None, None] - np.indices(walls.shape))
    if wrap:
        gaps = np.minimum(gaps, np.reshape(walls.shape, (2, 1, 1)) - gaps)
    return (gaps**2).sum(axis=1).astype(float).min(axis=0, initial=np.inf)


@pytest.mark.parametrize("seed", range(300))
def test_against_every_pair_of_cells(seed):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(1, 25, 2)) < rng.choice([0, 0.005, 0.02, 0.1, 0.5])
    costs = rng.uniform(0.5, 3, walls.shape) if seed % 3 else None
    wrap, radius = seed % 2 == 1, rng.choice([0, 0.5, 1, 1.5, 2, 3.7, 5, 11])
    grid = mw.Grid(walls=walls, costs=costs, wrap=wrap)
    clearance = squared_clearance(walls, wrap)
    blocked = clearance <= radius**2

    hard, soft = grid.inflate(radius), grid.inflate(radius, soft_cost=4)
    assert np.array_equal(hard.walls, blocked)
    assert np.array_equal(soft.walls, blocked)
    assert np.array_equal(grid.walls, walls)
    base = np.ones(walls.shape) if costs is None else costs
    assert hard.costs is None if costs is None else (hard.costs == costs)[~blocked].all()
    extra = 4 * max(radius, 1) ** 2 / clearance[~blocked]
    np.testing.assert_allclose(soft.costs[~blocked], base[~blocked] + extra, rtol=1e-12)


@pytest.mark.parametrize("radius", [0.15 / 0.05, 0.3 / 0.1, 3])
def test_a_radius_divided_by_a_resolution_reaches_the_whole_cell(radius):
    assert mw.Grid(walls=[[1, 0, 0, 0, 0]]).inflate(radius).walls.tolist() == [[1, 1, 1, 1, 0]]


def test_a_vast_radius_blocks_everything_unless_there_is_no_wall():
    assert mw.Grid(walls=[[1, 0, 0]]).inflate(1e200, soft_cost=1).walls.all()
    assert mw.Grid(walls=[[0, 0, 0]]).inflate(1e200, soft_cost=1).costs.tolist() == [[1, 1, 1]]


def test_a_soft_cost_draws_the_route_to_the_middle_of_a_corridor():
    walls = np.zeros((9, 40), bool)
    walls[[0, -1]] = True
    route = mw.solve(mw.Grid(walls=walls).inflate(0, soft_cost=10), (1, 0), (1, 39))
    assert (4, 20) in route.cells


@pytest.mark.parametrize("bad", [-1, np.nan, "2", None])
def test_bad_amounts(bad):
    grid = mw.Grid(walls=[[1, 0]])
    with pytest.raises(mw.MazeError, match="radius"):
        grid.inflate(bad)
    with pytest.raises(mw.MazeError, match="soft_cost"):
        grid.inflate(1, soft_cost=bad)
