import math
import random

import numpy as np
import pytest
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

import mazeway as mw


def count_up(n):
    return [(n + 1, 1)]


@pytest.mark.parametrize("seed", range(200))
def test_cheapest_on_a_random_graph_even_with_an_inconsistent_estimate(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(1, 30))
    prices = np.where(rng.random((size, size)) < 0.15, rng.integers(0, 9, (size, size)) / 4, np.inf)
    goals = set(rng.integers(size, size=2).tolist())
    to_goal = dijkstra(csgraph_from_dense(prices.T, np.inf), indices=list(goals), min_only=True)
    guesses = to_goal * rng.choice([0.01, 0.5, 1], size)

    for estimate in None, guesses.item:
        way = mw.explore(0, lambda n: enumerate(prices[n]), goals.__contains__, estimate)
        assert way.cost == to_goal[0]
        assert way.found == bool(way) == (to_goal[0] < math.inf)
        if way:
            assert way.states[0] == 0
            assert way.states[-1] in goals
            assert prices[way.states[:-1], way.states[1:]].sum() == way.cost
        else:
            assert way.states == []


def test_start_is_the_goal():
    way = mw.explore(None, count_up, lambda state: state is None)
    assert (way.states, way.cost, way.expanded) == ([None], 0, 1)


def test_states_need_no_order_and_their_hashes_do_not_sway_the_route():
    def route(states):
        way = mw.explore(
            states[0],
            lambda state: [(s, 1) for s in (states[1:-1] if state is states[0] else states[-1:])],
            lambda state: state is states[-1],
        )
        return [states.index(state) for state in way.states]

    states = [object() for _ in range(50)]
    assert route(states) == route(random.Random(1).sample(states, 50))


def test_a_perfect_estimate_expands_only_the_route():
    way = mw.explore(
        (0, 0),
        lambda cell: [((cell[0] + 1, cell[1]), 1), ((cell[0], cell[1] + 1), 1)],
        lambda cell: cell == (40, 40),
        lambda cell: abs(40 - cell[0]) + abs(40 - cell[1]),
    )
    assert way.expanded == len(way.states) == 81


def test_max_states_is_the_most_that_may_be_met():
    assert mw.explore(1, count_up, lambda n: n == 100, max_states=100).cost == 99
    with pytest.raises(mw.MazeError, match="max_states=99 "):
        mw.explore(1, count_up, lambda n: n == 100, max_states=99)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": [0]}, "hashable"),
        ({"successors": lambda n: [([n], 1)]}, "hashable"),
        ({"successors": lambda n: n + 1}, "successors gave 1 for 0"),
        ({"successors": lambda n: [n + 1]}, r"\(state, cost\) pairs"),
        ({"successors": lambda n: [(n, 1, 2)]}, r"\(state, cost\) pairs"),
        ({"successors": lambda n: [(7, -1)]}, "cost of state 7 .* not -1"),
        ({"successors": lambda n: [(7, math.nan)]}, "not nan"),
        ({"successors": lambda n: [(7, "1")]}, "not '1'"),
        ({"estimate": lambda n: -1}, "estimate for state 0"),
        ({"estimate": lambda n: None}, "estimate for state 0"),
        ({"is_goal": 5}, "must be functions"),
        ({"max_states": 0}, "max_states must be"),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.explore(**{"start": 0, "successors": count_up, "is_goal": lambda n: n == 5} | changes)


def test_an_error_in_the_users_function_comes_through_unchanged():
    def successors(state):
        yield state + "oops", 1

    with pytest.raises(TypeError, match="unsupported operand"):
        mw.explore(0, successors, lambda n: False)
