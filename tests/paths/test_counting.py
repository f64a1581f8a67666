import math
import random

import numpy as np
import oracle
import pytest
from paths_oracle import reference, simple_paths, small_question, two_way_exits

import mazeway as mw
from mazeway.search.counting import OutOfReachError, dense, hashed, stretched

# OEIS A007764
OPEN_SQUARES = [1, 2, 12, 184, 8512, 1262816, 575780564, 789360053252, 3266598486981642]


def room(rows, cols=None, **keywords):
    return mw.Grid(walls=np.zeros((rows, cols or rows), bool), **keywords)


@pytest.mark.parametrize("case", reference("counts"), ids=lambda case: case["name"])
def test_reference_counts(case):
    total = mw.count_paths(mw.Grid(walls=case["walls"]), case["start"], case["goal"])
    assert type(total) is int
    assert total == int(case["count"])


def test_open_squares():
    assert [mw.count_paths(room(side)) for side in range(1, 10)] == OPEN_SQUARES


def test_every_rule_against_plain_recursion():
    for seed in range(1500):
        spec, start, goals = small_question(seed, two_way=True)
        expected = len(simple_paths(oracle.graph_of(spec), start, goals))
        assert mw.count_paths(mw.Grid(**spec), start, goals) == expected, seed


def test_any_grid_is_counted_rightly_or_refused():
    for seed in range(1500):
        spec, start, goals = small_question(seed)
        grid = mw.Grid(**spec)
        if grid.two_way:
            expected = len(simple_paths(oracle.graph_of(spec), start, goals))
            assert mw.count_paths(grid, start, goals) == expected, seed
        else:
            with pytest.raises(mw.MazeError, match="one-way"):
                mw.count_paths(grid, start, goals)


def test_chains_of_blocks_against_plain_recursion():
    for seed in range(300):
        grid = mw.generate(9, 13, "kruskal", seed, loops=0.3)
        graph = oracle.graph_of({"walls": grid.walls})
        start, *goals = random.Random(seed).sample(sorted(graph), 2 + seed % 3)
        assert mw.count_paths(grid, start, goals) == len(simple_paths(graph, start, goals)), seed


def test_every_plan_of_a_block_gives_the_same_count(monkeypatch):
    """The dense sweep, from each side and with the ends anywhere, against the hashed one."""
    sweeps = []

    def compare_plans(job, block):
        plan = hashed.hashed_plan(job, block.contracted(), 2)
        expected = plan.count(job)
        for sweep in dense.dense_plans(block):
            assert sweep.count(job) == expected
            sweeps.append(len(sweep.stages))
        return plan

    monkeypatch.setattr("mazeway.search.counting.best_plan", compare_plans)
    for seed in range(400):
        arrays = np.random.default_rng(seed)
        shape = arrays.integers(2, 9, 2) if seed % 20 else (7, 30)
        exits = np.bitwise_or.reduce(arrays.integers(0, 16, (3 + seed % 5, *shape)))
        walls = arrays.random(shape) < seed % 3 / 12
        start, goal = arrays.permutation(np.argwhere(np.ones(shape)))[:2]
        walls[tuple(start)] = walls[tuple(goal)] = False
        mw.count_paths(mw.Grid(walls=walls, exits=two_way_exits(exits)), start, goal)
    assert min(map(sweeps.count, (1, 2, 3))) > 50


def test_a_count_in_stretches_agrees_with_one_sweep(monkeypatch):
    stretches = []

    def compare_plans(job, block):
        plan = hashed.hashed_plan(job, block.contracted(), 2)
        for other in stretched.stretched_plans(job, plan):
            if other.seconds < 0.01:
                assert other.count(job) == plan.count(job)
                stretches.append(len(other.cuts) - 1)
        return plan

    monkeypatch.setattr("mazeway.search.counting.best_plan", compare_plans)
    monkeypatch.setattr(stretched, "LEAST_STRETCHES", 2)
    for seed in range(90):
        monkeypatch.setattr(stretched, "STRETCH_CYCLES", [1, 10, 70][seed % 3])
        arrays = np.random.default_rng(seed)
        walls = arrays.random((2 + seed % 2, arrays.integers(5, 200))) < seed % 5 / 200
        start, *goals = arrays.permutation(np.argwhere(~walls))[: 2 + seed % 4 // 3]
        mw.count_paths(mw.Grid(walls=walls, moves=8 if seed % 7 == 0 else 4), start, goals)
    assert sum(count > 2 for count in stretches) > 40


def test_a_long_strip_follows_its_recurrence():
    """OEIS A006192: a(n) = 4 a(n-1) - 3 a(n-2) + 2 a(n-3) + a(n-4)."""
    a, b, c, d = 1, 4, 12, 38
    for _ in range(4, 30_000):
        a, b, c, d = b, c, d, 4 * d - 3 * c + 2 * b + a
    assert mw.count_paths(room(3, 30_000)) == d


def test_eight_way_squares():
    """OEIS A140518: a king's paths from corner to corner."""
    totals = [mw.count_paths(room(side, moves=8)) for side in range(2, 7)]
    assert totals == [5, 235, 96371, 447544629, 22132498074021]


def test_a_count_of_more_than_4300_digits():
    assert mw.count_paths(room(2, 15_000)) == 2**14_999


def test_many_blocks_multiply():
    ring = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 1]]
    assert mw.count_paths(mw.Grid(walls=np.tile(ring, 500)), (1, 0), (1, 1999)) == 2**500


def test_a_room_off_the_way_costs_nothing():
    walls = np.zeros((300, 300), bool)
    walls[1, 1:] = True
    assert mw.count_paths(mw.Grid(walls=walls), (0, 0), (0, 5)) == 1


def test_a_whole_wall_of_goals():
    """On a ladder with goals along one rail, a path runs along the other and then crosses."""
    goals = [(1, col) for col in range(2000)]
    assert mw.count_paths(room(2, 2000), (0, 700), goals) == 2000


@pytest.mark.parametrize(
    "rule",
    [
        {"moves": [(0, 1), (1, 0)]},
        {"portals": [((0, 0), (2, 2), 1)]},
        {"exits": np.full((3, 3), 10)},
    ],
)
def test_one_way_moves_are_refused_by_name(rule):
    with pytest.raises(mw.MazeError, match="one-way"):
        mw.count_paths(room(3, **rule))


@pytest.mark.parametrize("grid", [room(21), room(200), room(17, moves=8), room(30, moves="knight")])
def test_a_count_out_of_reach_is_refused_before_counting(grid):
    shares = []
    with pytest.raises(OutOfReachError, match="shortest paths"):
        mw.count_paths(grid, progress=shares.append)
    assert max(shares, default=0) < 0.01


@pytest.mark.parametrize("grid", [room(13), room(8, moves=8)])
def test_the_budget_is_adjustable(grid):
    with pytest.raises(OutOfReachError, match=r"max_memory is 97\.66 KiB; raise it"):
        mw.count_paths(grid, max_memory=100_000)
    assert mw.count_paths(grid, max_memory=10**8) == mw.count_paths(grid, max_memory=math.inf)


@pytest.mark.parametrize("budget", [0, -1, math.nan, "2GB", None, True])
def test_a_bad_budget(budget):
    with pytest.raises(mw.MazeError, match="max_memory must be"):
        mw.count_paths(room(3), max_memory=budget)


@pytest.mark.parametrize("grid", [room(13), room(8, moves=8)])
def test_progress_rises_and_can_stop_the_count(grid):
    shares = []
    mw.count_paths(grid, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1

    def give_up(share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        mw.count_paths(grid, progress=give_up)


@pytest.mark.parametrize(
    "grid",
    [
        room(5, moves="knight"),
        room(5, moves="hex"),
        room(4, 5, wrap=True),
        room(5, 6, start=(2, 2), goal=[(0, 0), (3, 4), (4, 4)]),
        room(5, portals=[((0, 3), (3, 1), 1), ((3, 1), (0, 3), 2)]),
    ],
)
def test_counting_agrees_with_listing_on_wider_frontiers(grid):
    assert mw.count_paths(grid) == sum(1 for _ in mw.all_paths(grid)) > 1000
