import numpy as np
import pytest

import mazeway as mw


def squared_clearance(walls, wrap, spacing):
    """Every cell against every wall."""
    gaps = np.abs(np.argwhere(walls)[:, None] - np.argwhere(np.ones(walls.shape)))
    if wrap:
        gaps = np.minimum(gaps, walls.shape - gaps)
    return ((gaps * spacing) ** 2).sum(axis=2).min(axis=0, initial=np.inf).reshape(walls.shape)


def random_walls(rng, dimensions):
    shape = rng.integers(1, 25 if dimensions == 2 else 9, dimensions)
    return rng.random(shape) < rng.choice([0, 0.005, 0.02, 0.1, 0.5])


def test_a_radius_against_every_pair_of_cells():
    for seed in range(300):
        rng = np.random.default_rng(seed)
        walls = random_walls(rng, rng.integers(2, 4))
        costs = rng.uniform(0.5, 3, walls.shape) if seed % 3 else None
        wrap, radius = seed % 2 == 1, rng.choice([0, 0.5, 1, 1.5, 2, 3.7, 5, 11])
        spacing = rng.choice([1, 0.5, 3] if seed % 5 < 2 else [1.0], walls.ndim)
        grid = mw.Grid(walls=walls, costs=costs, wrap=wrap, spacing=spacing)
        clearance = squared_clearance(walls, wrap, spacing)
        blocked = clearance <= radius**2

        hard, soft = grid.inflate(radius), grid.inflate(radius, soft_cost=4)
        assert hard.equals(grid.replace(walls=blocked)), seed
        assert np.array_equal(soft.walls, blocked)
        assert np.array_equal(grid.walls, walls)
        base = np.ones(walls.shape) if costs is None else costs
        extra = 4 * max(radius, min(spacing)) ** 2 / clearance[~blocked]
        np.testing.assert_allclose(soft.costs[~blocked], base[~blocked] + extra, rtol=1e-12)


def test_a_footprint_against_placing_the_body_on_every_cell():
    for seed in range(200):
        rng = np.random.default_rng(seed)
        walls, wrap = random_walls(rng, rng.integers(2, 4)), seed % 2 == 1
        body = rng.integers(1, 7, walls.ndim)
        covered = np.argwhere(np.ones(walls.shape))[:, None] + np.argwhere(np.ones(body))
        is_on_map = (covered < walls.shape).all(axis=2).T | wrap
        hits = (walls[*(covered % walls.shape).T] & is_on_map).any(axis=0).reshape(walls.shape)
        radius = seed % 3
        blocked = squared_clearance(hits, wrap, 1.0) <= radius**2
        blocked |= ~is_on_map.all(axis=0).reshape(walls.shape)
        grown = mw.Grid(walls=walls, wrap=wrap).inflate(radius, footprint=body)
        assert np.array_equal(grown.walls, blocked), seed


def test_the_floors_of_a_building_are_inflated_apart():
    walls = np.zeros((2, 1, 4), bool)
    walls[0, 0, 0] = True
    building = mw.Grid(walls=walls, moves=[(0, 0, 1), (0, 0, -1)])
    assert building.inflate(1).walls.tolist() == [[[1, 1, 0, 0]], [[0, 0, 0, 0]]]


def test_the_radius_is_in_metres_on_a_map_with_a_resolution():
    office = mw.Grid(walls=[[1, 0, 0, 0, 0]], resolution=0.05)
    assert office.inflate(0.1).walls.tolist() == [[1, 1, 1, 0, 0]]


def test_a_rule_is_kept_but_cannot_take_a_soft_cost():
    hill = mw.Grid(walls=[[1, 0, 0, 0]]).with_rule([[0, 0, 1, 5]], lambda a, b, _: abs(b - a) + 1)
    assert mw.solve(hill.inflate(1), (0, 2), (0, 3)).cost == 5
    with pytest.raises(mw.MazeError, match=r"soft_cost adds .* leave it out"):
        hill.inflate(1, soft_cost=1)


@pytest.mark.parametrize("bad", [2, (2,), (2, 2, 2), (0, 1), (1.5, 1), "22", (None, 1)])
def test_a_bad_footprint(bad):
    with pytest.raises(mw.MazeError, match=r"footprint must be the body's \(rows, cols\)"):
        mw.Grid(walls=[[1, 0]]).inflate(footprint=bad)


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
