"""The fast loops against `dijkstra`, on grids too large for the oracle, and their work.

Set MAZEWAY_CASES for a longer run.
"""

import math
import mmap
import os
import random
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

import mazeway as mw

SEEDS = range(int(os.environ.get("MAZEWAY_CASES", "400")) // 4)
HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
OPEN = np.zeros((300, 300), bool)


def random_grid(seed):
    pick, dice = random.Random(seed), np.random.default_rng(seed)
    shape = pick.randint(40, 200) | 1, pick.randint(40, 200) | 1
    walls = dice.random(shape) < pick.choice([0, 0.002, 0.03, 0.2, 0.4])
    if pick.random() < 0.2:
        walls = mw.generate(*shape, seed=seed, loops=pick.choice([0, 0.02, 0.4])).walls.copy()
    for _ in range(pick.choice([0, 0, 12])):
        row, col = dice.integers(shape)
        walls[row : row + pick.choice([1, 25]), col : col + pick.choice([1, 25])] = True
    is_rare = dice.random(shape) < pick.choice([0.002, 0.05, 0.3])
    costs = [
        np.full(shape, 0.1),
        dice.integers(1, 10, shape),
        dice.integers(0, 3, shape),
        dice.random(shape),
        10 ** dice.uniform(-6, 9, shape),
        np.where(is_rare, pick.choice([0, 0.01, 1.3, 5, 1e6, 1e200]), 1),
        np.where(np.arange(shape[1]) % 30 == 29, 1e6, np.ones(shape)),
    ]
    return mw.Grid(
        walls=walls,
        costs=pick.choice([None] * 4 + costs),
        moves=pick.choice([4, 4, 4, 8, 8, 8, "hex", "knight"]),
        corners=pick.choice(["never", "one", "always"]),
        diagonal_cost=pick.choice([math.sqrt(2), 1, 2]),
    )


def edit_at_random(grid, pick, dice):
    count = pick.choice([1, 30, 3000])
    cells = dice.integers(grid.shape, size=(count, 2))
    if pick.random() < 0.2:
        grid.update(cells, cost=pick.choice([1, 0.5, 7, 1e5]))
    else:
        grid.update(cells, wall=dice.random(count) < 0.3)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_fast_loop_agrees_with_dijkstra_as_the_grid_changes(seed):
    grid, pick, dice = random_grid(seed), random.Random(seed), np.random.default_rng(seed)
    for _ in range(3):
        fresh = grid.replace()  # it has no tables that could be stale
        cells = np.argwhere(~grid.walls)
        start, *goals = map(tuple, dice.choice(cells, 1 + pick.choice([1, 1, 3, 200])).tolist())
        least = mw.solve(fresh, start, goals, "dijkstra").cost
        costs = [
            mw.solve(grid, start, goals).cost,
            mw.solve(grid, start, goals, "astar").cost,
            mw.solve(grid, start, goals, max_cost=least * (1 + 1e-9)).cost,
            mw.distances(grid, start)[tuple(np.transpose(goals))].min(),
        ]
        chase = mw.flow(grid, goals).route(start)
        costs.append(chase.cost)
        if chase:
            assert chase.cells[-1] in goals
        if grid.moves == 8 and not grid.irregularities():
            costs.append(mw.solve(grid, start, goals, "jps").cost)
        assert costs == pytest.approx([least] * len(costs), rel=1e-9)
        assert not least or not mw.solve(grid, start, goals, max_cost=min(least * 0.999, 1e250))

        wishes = dice.integers(grid.shape, size=(pick.choice([1, 1, 2, 300]), 2))
        wishes = wishes[grid.walls[tuple(wishes.T)]] if grid.walls[tuple(wishes[0])] else wishes
        ours = mw.solve(grid, start, wishes, nearest=True)
        plain = mw.solve(fresh, start, wishes, "dijkstra", nearest=True)
        assert (ours.found, ours.cost) == (plain.found, pytest.approx(plain.cost, rel=1e-9))
        assert ours.found or ours.cells[-1] == plain.cells[-1]
        edit_at_random(grid, pick, dice)


def test_remembered_jumps_never_show_after_small_changes():
    """Each change lies on or beside the last route, and many are undone again."""
    for seed in SEEDS:
        pick, dice = random.Random(seed), np.random.default_rng(seed)
        walls = dice.random((60, 60)) < 0.02
        costs = pick.choice([None, np.where(dice.random(walls.shape) < 0.005, 3, 1)])
        rules = {"corners": pick.choice(["never", "one", "always"]), "wrap": pick.random() < 0.2}
        grid = mw.Grid(walls=walls, costs=costs, moves=pick.choice([4, 8]), **rules)
        ends = dice.permutation(np.argwhere(~walls))[:4]
        changed = []
        for _ in range(25):
            start, goal = dice.permutation(ends)[:2]
            avoid = pick.choice([None, ends])
            route = mw.solve(grid, start, goal, avoid=avoid)
            fresh = mw.solve(grid.replace(), start, goal, avoid=avoid)
            assert (route.cells, route.expanded) == (fresh.cells, fresh.expanded) or not fresh, seed
            if changed and pick.random() < 0.4:
                grid.update(changed.pop(), wall=False, cost=None if costs is None else 1)
            elif route:
                cell = (pick.choice(route.path) + dice.integers(-2, 3, 2)) % 60
                if not (ends == cell).all(axis=1).any():
                    changed.append(cell)
                    is_wall = costs is None or pick.random() < 0.5
                    grid.update(cell, **{"wall": True} if is_wall else {"cost": 3})


@pytest.mark.parametrize("corners", ["never", "one", "always"])
@pytest.mark.parametrize("density", [0.1, 0.41, 0.6])
def test_regions_agree_with_scipy(corners, density):
    free = np.random.default_rng(0).random((301, 257)) > density
    expected, _ = ndimage.label(free, np.ones((3, 3)) if corners == "always" else None)
    assert np.array_equal(mw.regions(mw.Grid(free=free, moves=8, corners=corners)), expected)


def test_nearest_among_thousands_of_goals_out_of_reach():
    walls = OPEN.copy()
    walls[:, 100] = True
    goals = np.argwhere(np.random.default_rng(0).random((300, 150)) < 0.1) + np.array([0, 150])
    route = mw.solve(mw.Grid(walls=walls), (0, 0), goals, nearest=True)
    assert route.cells[-1] == (goals[goals[:, 1] == 150][0, 0], 99)


def test_a_click_on_a_nearby_rock_does_not_search_the_whole_map():
    grid = mw.Grid(walls=OPEN)
    grid.update([(row, col) for row in range(5, 12) for col in range(5, 12)], wall=True)
    route = mw.solve(grid, (0, 0), (8, 8), nearest=True)
    assert (route.cells[-1], route.cost) == ((4, 8), 12)
    assert route.expanded < 1000


def test_one_very_dear_cell_does_not_make_short_searches_long():
    grid = mw.Grid(walls=OPEN)
    grid.update((150, 151), cost=1e6)
    route = mw.solve(grid, (150, 150), (150, 152))
    assert route.cost == 4
    assert route.expanded < 100


@pytest.mark.parametrize("moves", [4, 8])
def test_a_swamp_elsewhere_does_not_make_open_ground_slow(moves):
    grid = mw.Grid(walls=OPEN, moves=moves)
    mw.solve(grid)
    grid.update((0, 299), cost=3)
    assert mw.solve(grid, (0, 0), (299, 150)).expanded < (10_000 if moves == 4 else 1000)


def test_a_grid_filled_by_updates_is_searched_like_a_new_one():
    grid = mw.Grid(walls=OPEN, moves=8)
    assert mw.trace(grid, algorithm="auto").algorithm == "jps"
    grid.update(np.random.default_rng(0).integers(1, 299, (20_000, 2)), wall=True)
    assert mw.solve(grid).expanded == mw.solve(grid.replace()).expanded


def test_a_few_long_jumps_still_make_time_for_ctrl_c():
    walls = np.zeros((3000, 3000), bool)
    walls[tuple(np.random.default_rng(0).integers(1, 2999, (2, 1000)))] = True
    walls[:, 2900] = True
    shares = []
    route = mw.solve(mw.Grid(walls=walls, moves=8), algorithm="jps", progress=shares.append)
    assert route.expanded < 2**18
    assert shares


def test_a_flow_cannot_be_spoilt_through_its_distances():
    with pytest.raises(ValueError, match="read-only"):
        mw.flow(mw.Grid(walls=OPEN), (0, 0)).distances[0, 0] = 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory from /proc")
@pytest.mark.caps_memory
def test_jumps_across_a_vast_grid_take_little_memory():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE

    if mmap.PAGESIZE > 4096 or (HUGE_PAGES.exists() and "[always]" in HUGE_PAGES.read_text()):
        pytest.skip("this system's pages are large")
    walls = np.zeros((5000, 5000), bool)
    walls[tuple(np.random.default_rng(0).integers(1, 4999, (2, 2500)))] = True
    grid = mw.Grid(walls=walls, moves=8)
    before = resident()
    assert mw.solve(grid)
    assert resident() - before < 5 * walls.size
