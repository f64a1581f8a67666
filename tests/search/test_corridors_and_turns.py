"""The loops for mazes and for turn costs, on grids large enough to reach them.

The textbook's A* is the reference; `test_against_oracle` holds that to the oracle.
"""

import math
import os
import random
from itertools import pairwise

import numpy as np
import pytest

import mazeway as mw

SEEDS = range(int(os.environ.get("MAZEWAY_CASES", "400")) // 4)
HEADINGS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def maze_walls(pick, seed):
    rows, cols = pick.randrange(5, 70, 2), pick.randrange(5, 70, 2)
    if pick.random() < 0.15:  # one ring, with no junction to stop at
        return np.pad(np.ones((rows, cols), bool), 1)
    algorithm, loops = pick.choice(["backtracker", "prim", "wilson"]), pick.choice([0, 0.02, 0.1])
    return mw.generate(rows, cols, algorithm, seed, loops).walls[1:, 1:]


def open_walls(pick, seed):
    shape = pick.randint(1, 60), pick.randint(2, 60)
    walls = np.random.default_rng(seed).random(shape) < pick.choice([0, 0.03, 0.25])
    walls[0, :2] = False
    return walls


def random_grid(walls, pick, seed):
    arrays = np.random.default_rng(seed)
    costs = [
        None,
        None,
        arrays.integers(0, 4, walls.shape),
        10 ** arrays.uniform(-2, 3, walls.shape),
    ]
    cells = list(map(tuple, np.argwhere(~walls).tolist()))
    # Portals join cells far apart, so that a path shows which of its links they are.
    ends = [pick.sample(cells, 2) for _ in range(pick.choice([0, 0, 0, 4]))]
    moves = pick.choice([4, 4, 8, 8, "hex"])
    wrap = moves != "hex" and min(walls.shape) > 4 and pick.random() < 0.2
    portals = [(a, b, 1.5) for a, b in ends if not wrap and math.dist(a, b) > 3]
    rules = {"moves": moves, "pricing": pick.choice(["enter", "mean"]), "wrap": wrap}
    return mw.Grid(walls=walls, costs=pick.choice(costs), portals=portals, **rules), cells


def cost_with_turns(grid, route, turn_cost, heading):
    total, facing = 0, HEADINGS.get(heading)
    for a, b in pairwise(route.cells):
        total += grid.move_cost(a, b)
        if not any((a, b) == tuple(portal[:2]) for portal in grid.portals):
            offset = np.subtract(b, a)
            if grid.moves == "hex":  # in half columns
                offset[1] = 2 * offset[1] + b[0] % 2 - a[0] % 2
            elif grid.wrap:
                offset = (offset + 1) % grid.shape - 1
            total += turn_cost * (facing not in (None, tuple(offset)))
            facing = tuple(offset)
    return total


@pytest.mark.parametrize(
    ("walls_for", "turn_costs"),
    [(maze_walls, [0, 0, 0.4, 3]), (open_walls, [1e-6, 0.4, 1, 3, 5000])],
    ids=["corridors", "turns"],
)
def test_routes_cost_what_those_of_astar_do(walls_for, turn_costs):
    for seed in SEEDS:
        pick = random.Random(seed)
        grid, cells = random_grid(walls_for(pick, seed), pick, seed)
        for _ in range(3):
            start, goals = pick.choice(cells), pick.choices(cells, k=pick.choice([1, 1, 3]))
            turn_cost = pick.choice(turn_costs)
            heading = pick.choice([None, *HEADINGS]) if turn_cost and grid.moves != "hex" else None
            options = {"turn_cost": turn_cost, "heading": heading}
            expected = mw.solve(grid, start, goals, "astar", **options).cost
            route = mw.solve(grid, start, goals, **options)
            assert math.isclose(route.cost, expected, rel_tol=1e-9), seed
            if not route:
                continue
            assert (route.cells[0], route.cells[-1] in goals) == (start, True)
            assert math.isclose(cost_with_turns(grid, route, turn_cost, heading), expected), seed
            assert mw.solve(grid, start, goals, max_cost=expected, **options), seed
            assert not expected or not mw.solve(
                grid, start, goals, max_cost=0.99 * expected, **options
            )


def test_a_short_query_does_not_follow_a_long_corridor_to_its_end():
    walls = np.ones((401, 401), bool)
    walls[::2] = walls[1::4, -1] = walls[3::4, 0] = False
    grid = mw.Grid(walls=walls, costs=np.random.default_rng(0).integers(1, 10, walls.shape))
    assert mw.solve(grid, (200, 200), (200, 203)).expanded < 300
