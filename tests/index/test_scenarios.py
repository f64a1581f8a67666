"""Every Moving AI scenario in ../shared, on a prepared grid."""

import math

import numpy as np
import pytest

import mazeway as mw
from mazeway.formats.scenarios import load_scenarios

FAMILIES = ["bg512", "dao", "mapf", "mazes", "random", "rooms", "sc1", "street"]


def assert_legal(route, walls):
    rows, cols = route.path.T
    moves = np.abs(np.diff(route.path, axis=0))
    assert (tuple(route.path[0]), tuple(route.path[-1])) == (route.start, route.goals[0])
    assert (moves.max(axis=1) == 1).all()
    assert not (walls[rows[1:], cols[:-1]] | walls[rows[:-1], cols[1:]]).any()
    assert not walls[rows, cols].any()
    assert math.isclose(np.hypot(*moves.T).sum(), route.cost, rel_tol=1e-9)


def test_no_family_is_left_out(shared):
    assert {path.parent.name for path in shared.glob("maps/**/*.scen")} == set(FAMILIES)


@pytest.mark.usefixtures("no_trial")
@pytest.mark.parametrize("family", FAMILIES)
def test_every_scenario_has_its_stated_cost(shared, family):
    for path in sorted(shared.glob(f"maps/movingai/{family}/*.scen")):
        scenarios = load_scenarios(path)
        grid = scenarios.grid.prepare(math.inf)
        assert grid.board.index.hierarchy.has_table
        routes = mw.solve_many(grid, scenarios.starts, scenarios.goals)
        assert (np.abs(routes.costs - scenarios.lengths) <= scenarios.tolerances).all(), path.name
        for route in routes[::20]:
            assert_legal(route, grid.walls)
