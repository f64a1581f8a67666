import math
import random
from itertools import pairwise, permutations

import numpy as np
import oracle
import pytest
from grid_of_spec import grid_of

import mazeway as mw
from mazeway.kernels.itinerary import LocalSearch, best_order
from mazeway.search.tour import first_order

CORRIDOR = mw.Grid(walls=[[0] * 9])


def test_every_rule_against_every_order():
    found = 0
    for seed in range(300):
        pick, spec = random.Random(seed), oracle.any_spec(seed)
        graph = oracle.graph_of(spec)
        start, *stops = pick.choices(list(graph), k=pick.randint(1, 6))
        goals = pick.choices(list(graph), k=seed % 3)
        in_order = seed % 4 == 0
        costs = {cell: oracle.cheapest(graph, [cell]) for cell in {start, *stops}}
        cheapest = min(
            sum(costs[a].get(b, math.inf) for a, b in pairwise([start, *order, *end]))
            for order in ([stops] if in_order else permutations(stops))
            for end in [[goal] for goal in goals] or [[]]
        )

        trip = mw.tour(grid_of(spec), start, stops, goals or None, in_order)
        assert trip.cost == pytest.approx(cheapest), seed
        assert trip.found == (len(trip.path) > 0) == (cheapest < math.inf)
        if trip:
            found += 1
            assert oracle.path_cost(graph, trip.cells) == pytest.approx(cheapest)
            assert sorted(trip.order) == list(range(len(stops)))
            visits = [start, *(stops[index] for index in trip.order)]
            assert visits[1:] == list(map(tuple, trip.stops.tolist()))
            assert trip.cells[0] == start
            assert trip.cells[-1] in (goals or visits[-1:])
            position = 0
            for cell in visits:
                position = trip.cells.index(cell, position)
    assert found > 150


@pytest.mark.parametrize("slope", [0, 0.3, math.inf])
def test_the_local_search_comes_close_to_the_best_order(slope):
    """Going up a step costs `slope` more, so that the costs are symmetric, uneven or one-way."""
    excess = []
    for seed in range(20):
        arrays = np.random.default_rng(seed)
        points, steps = arrays.random((14, 2)), np.sort(arrays.integers(0, 3, 14))[::-1]
        costs = np.hypot(*(points[:, None] - points).T) + np.where(steps[:, None] < steps, slope, 0)
        order = LocalSearch(costs, first_order(costs)).improved(1200)
        assert (order[0], order[-1], sorted(order)) == (0, 13, list(range(14)))
        near, best = (costs[each[:-1], each[1:]].sum() for each in (order, best_order(costs)))
        excess.append(near / best - 1)
    assert -1e-12 < min(excess) <= max(excess) < 0.01


def test_many_stops_round_a_ring_are_visited_in_turn():
    walls = np.pad(np.ones((30, 30), bool), 1)
    stops = np.random.default_rng(0).permutation(np.argwhere(~walls))[:60]
    grid = mw.Grid(walls=walls, moves=8)
    trip = mw.tour(grid, (0, 0), stops, goal=(0, 0))
    assert trip.cost == 4 * 31
    assert mw.tour(grid, (0, 0), stops, goal=(0, 0)).order == trip.order


def test_stops_as_a_mask_a_set_or_one_cell():
    mask = np.isin(np.arange(9), (1, 8))[None]
    assert mw.tour(CORRIDOR, (0, 3), mask).cost == mw.tour(CORRIDOR, (0, 3), {(0, 8), (0, 1)}).cost
    assert mw.tour(CORRIDOR, (0, 3), mask).stops.tolist() == [[0, 1], [0, 8]]
    assert mw.tour(CORRIDOR, None, (0, 5)).steps == 5


def test_a_smoothed_tour_keeps_its_stops_and_can_be_saved(tmp_path):
    room = mw.Grid(walls=np.zeros((9, 9)), moves=8)
    trip = mw.tour(room, (0, 0), [(8, 3), (1, 8), (4, 4)], goal=(0, 0), in_order=True)
    waypoints = mw.smooth(room, trip)
    assert waypoints.tolist() == [[0, 0], [8, 3], [1, 8], [4, 4], [0, 0]]
    mw.save(trip, tmp_path / "tour.svg", waypoints=waypoints)
    assert "<svg" in (tmp_path / "tour.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((0, 0), [(0, 2), (0, 1)]), r"stops\[1\] \(0, 1\) is on a wall"),
        (((0, 0), [(0, 7)]), r"stops\[0\] \(0, 7\) is outside"),
        (((0, 1), [(0, 2)]), r"start \(0, 1\) is on a wall"),
        (((0, 0), [(0, 2)], (0, 1)), r"goal \(0, 1\) is on a wall"),
        (((0, 0), {(0, 2)}, None, True), "set, which has no order"),
        (((0, 0), [(0, 2)], None, "yes"), "in_order must be"),
        (((0, 0), None), "stops must be"),
        (((0, 0), [(0, 2)] * 5001), "at most 5,000 stops"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.tour(mw.Grid(walls=[[0, 1, 0]]), *arguments)
