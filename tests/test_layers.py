"""Walls and costs as two layers, and the other ways in which a grid once went silently wrong."""

import math
import os
import pickle
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import oracle
import pytest

import mazeway as mw

OPEN = np.zeros((5, 6), bool)
MASK = OPEN.copy()
MASK[0, 3] = MASK[1, 4] = True


@pytest.mark.parametrize("mask", [MASK, MASK[:, :4], np.eye(3, dtype=bool)])
def test_a_tuple_of_arrays_is_refused_as_ambiguous(mask):
    grid = mw.Grid(walls=np.zeros_like(mask))
    for call in (
        lambda cells: grid.update(cells, wall=True),
        lambda cells: mw.solve(grid, (0, 0), cells),
        lambda cells: mw.solve(grid, (0, 0), (0, 1), avoid=cells),
        lambda cells: mw.distances(grid, cells),
    ):
        with pytest.raises(mw.MazeError, match="pass the boolean mask itself"):
            call(np.where(mask))


def test_a_mask_will_do_wherever_cells_are_taken():
    grid, cells = mw.Grid(walls=OPEN, goal=MASK), [(0, 3), (1, 4)]
    assert grid.goals == mw.flow(grid, MASK).goals == cells
    assert np.array_equal(mw.distances(grid, MASK), mw.distances(grid, cells))
    assert mw.solve_many(grid, (0, 0), MASK).costs.tolist() == [3, 5]
    assert mw.solve(grid, MASK & (np.arange(6) == 4), (0, 0)).cost == 5
    assert mw.solve(grid, (0, 2), (0, 4), avoid=MASK).cost == 8
    grid.update(MASK, wall=True)
    assert np.array_equal(grid.walls, MASK)
    with pytest.raises(mw.MazeError, match=r"mask of shape \(6, 5\)"):
        grid.update(MASK.T, wall=True)


def test_new_costs_replace_an_infinite_one():
    assert mw.solve(mw.Grid(costs=[[1, math.inf, 1]]).replace(costs=[[1, 2, 1]])).cost == 3


def test_a_new_cost_of_zero_is_queried_and_the_advice_works():
    grid, costs = mw.Grid(costs=[[1, 5, 1]]), np.array([[1, 0, 1]])
    with pytest.raises(mw.MazeError, match="is 0 a wall"):
        grid.replace(costs=costs)
    assert not mw.solve(grid.replace(costs=costs, walls=costs == 0))
    assert mw.solve(grid.replace(costs=costs, walls=np.isinf(costs)).replace(moves=8)).cost == 1


def test_changing_one_layer_leaves_the_other_alone():
    grid = mw.Grid(walls=[[0, 1, 0]])
    grid.update([(0, 0), (0, 1), (0, 2)], cost=2)
    assert grid.costs.tolist() == [[2, math.inf, 2]]
    assert mw.solve(grid.replace(walls=[[0, 0, 0]])).cost == 4
    grid.update((0, 2), cost=math.inf)
    grid.update([(0, 1), (0, 2)], cost=[0, 7])
    grid.update((0, 1), wall=False)
    assert grid.costs.tolist() == [[2, 0, 7]]


def test_a_closed_portal_survives_every_kind_of_copy():
    grid = mw.Grid(walls=[[0, 1, 0]], portals=[((0, 0), (0, 2), 4)])
    grid.update((0, 2), wall=True)
    for twin in (grid.replace(), grid.inflate(0), pickle.loads(pickle.dumps(grid))):
        twin.update((0, 2), wall=False)
        assert mw.solve(twin).cost == 4


@pytest.mark.parametrize("name", ["wall", "cost", "exits"])
def test_a_masked_value_is_refused(name):
    with pytest.raises(mw.MazeError, match="masked"):
        mw.Grid(walls=OPEN).update((0, 0), **{name: np.ma.masked})


@pytest.mark.parametrize("name", ["portals", "start", "order", "walls", "moves", "goal", "source"])
def test_attributes_are_read_only(name):
    with pytest.raises(mw.MazeError, match=r"grid\.replace"):
        setattr(mw.Grid(walls=OPEN), name, None)


def test_the_costs_attribute_follows_updates_without_spoiling_an_earlier_one():
    grid = mw.Grid(costs=[[1, 2, 3]])
    assert grid.costs[0, 1] == 2
    grid.update((0, 1), wall=True)
    before = grid.costs
    grid.update((0, 0), cost=9)
    assert (before.tolist(), grid.costs.tolist()) == ([[1, math.inf, 3]], [[9, math.inf, 3]])


def test_a_route_does_not_depend_on_what_was_asked_or_edited_before():
    for seed in range(60):
        dice = np.random.default_rng(seed)
        grid = mw.Grid(**oracle.nearly_plain_spec(seed, (20, 60)))
        for _ in range(6):
            cell = dice.integers(grid.shape)
            edits = [{"cost": dice.choice([0.01, 1, 3])}, {"wall": dice.random() < 0.5}]
            grid.update(cell, **edits[dice.integers(2)])
            grid.update(cell, cost=1)
            ends = dice.choice(np.argwhere(~grid.walls), (5, 2))
            for start, goal in [*ends, *ends]:
                avoid = dice.integers(grid.shape, size=(9, 2))
                options = [{}, {}, {"avoid": avoid}, {"nearest": True}][dice.integers(4)]
                fresh = mw.solve(grid.replace(), start, goal, **options)
                assert mw.solve(grid, start, goal, **options).cells == fresh.cells, seed


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_huge_whole_costs_are_still_exact(algorithm):
    assert mw.solve(mw.Grid(costs=np.add([[1, 2], [3, 1]], 1e11)), algorithm=algorithm).cost == (
        200_000_000_003
    )
    for seed in range(40):
        dice = np.random.default_rng(seed)
        costs = dice.integers(1, 4, (30, 30)) + np.where(dice.random((30, 30)) < 0.1, 5e11, 1e11)
        grid = mw.Grid(costs=costs)
        assert mw.solve(grid, algorithm=algorithm).cost == mw.solve(grid, algorithm="dijkstra").cost


def test_nearest_among_many_goals_deep_in_a_wall_takes_little_memory():
    walls = np.zeros((1000, 1000), bool)
    walls[250:, 250:] = True
    grid, goals = mw.Grid(walls=walls), np.argwhere(np.ones((10, 10))) + 990
    tracemalloc.start()
    route = mw.solve(grid, (0, 0), goals, nearest=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert route.cells[-1] == (249, 990)
    assert peak < 40 * walls.size


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize(
    "rules", [{}, {"moves": 8}, {"costs": np.arange(90_000).reshape(300, 300) % 7 + 1}]
)
def test_a_sealed_room_is_searched_for_only_once(rules, nearest):
    walls = np.random.default_rng(0).random((300, 300)) < 0.2
    walls[100, 100:] = walls[100:, 100] = True
    walls[90:100, 90:110] = walls[200, 200] = False
    grid = mw.Grid(walls=walls, **rules)
    first, second = (mw.solve(grid, (95, 95), (200, 200), nearest=nearest) for _ in range(2))
    assert (second.found, second.cells) == (False, first.cells)
    assert second.expanded < first.expanded / 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_child_forked_during_an_update_can_update_too():
    grid, done = mw.Grid(walls=np.zeros((600, 600), bool)), threading.Event()

    def keep_updating():
        while not done.is_set():
            held = grid.walls  # so that each update takes long, for a copy
            grid.update((0, 0), wall=not held[0, 0])

    thread = threading.Thread(target=keep_updating)
    thread.start()
    statuses = []
    for _ in range(5):
        if not (child := os.fork()):
            threading.Timer(5, os._exit, [1]).start()
            mw.Grid(walls=OPEN).update((0, 0), wall=True)
            os._exit(0)
        statuses.append(os.waitpid(child, 0)[1])
    done.set()
    thread.join()
    assert statuses == [0] * 5


@pytest.mark.parametrize(("side", "most"), [(2100, 1e6), (1200, 9 * 2 * 4.3e6)])
def test_scratch_memory_is_not_kept_for_every_thread(side, most):
    tracemalloc.start()
    grid = mw.Grid(costs=np.random.default_rng(0).integers(1, 9, (side, side), np.uint8))
    mw.solve_many(grid, [(0, 0)] * 16, (900, 900), threads=8)
    del grid
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < most


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address space limit")
@pytest.mark.caps_memory
def test_no_room_for_another_thread_is_a_memory_error():
    program = """
import resource, numpy as np, mazeway as mw
grid, many = mw.Grid(walls=np.random.default_rng(0).random((200, 200)) < 0.1), mw.solve_many
ends = np.argwhere(~grid.walls)
many(grid, ends[:900], ends[-900:], threads=1)
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 4_000_000,) * 2)
try:
    many(grid, ends[:900], ends[-900:], threads=4)
except MemoryError as error:
    print(error)"""
    assert "another thread" in subprocess.check_output([sys.executable, "-c", program], text=True)


def test_the_range_of_costs_stays_exact_through_edits():
    dice = np.random.default_rng(0)
    for shape in [(1, 2), (3, 3), (70, 70)] * 10:
        grid = mw.Grid(walls=dice.random(shape) < 0.3)
        for _ in range(30):
            cells = dice.integers(shape, size=(dice.choice([1, 1, 4]), 2)) % dice.choice([3, 70])
            costs = dice.choice([0, 0.5, 1, 1, 7, math.inf], len(cells))
            edits = [{"cost": costs}, {"wall": dice.random(len(cells)) < 0.5}]
            grid.update(cells, **edits[dice.integers(2)])
            assert grid.board.cost_range == grid.replace().board.cost_range
