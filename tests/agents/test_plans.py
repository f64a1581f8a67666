"""Plans are valid under every rule of movement, and are found exactly when they exist."""

import os
import random
from collections import Counter
from itertools import product

import numpy as np
import oracle
import pytest
from agents_oracle import Rules, check_plan, has_plan, straight_rules

import mazeway as mw

CASES = int(os.environ.get("MAZEWAY_CASES", 400))
RULES = ("moves", "exits", "wrap", "portals")


def random_problem(seed, longest_side, most_agents):
    """A grid, the same rules for the oracle, and agents that can each reach their goal."""
    spec = oracle.random_spec(seed, RULES, longest_side)
    graph, pick = oracle.graph_of(spec), random.Random(seed)
    starts, goals = [], []
    for start in pick.sample(sorted(graph), min(pick.randint(2, most_agents), len(graph))):
        if within_reach := sorted(oracle.fewest_steps(graph, start).keys() - set(goals)):
            starts.append(start)
            goals.append(pick.choice(within_reach))
    moves = [(cell, link[0]) for cell, links in graph.items() for link in links]
    offsets = [] if spec["moves"] == "hex" else oracle.offsets(spec["moves"], 0)
    diagonals = tuple(set(offsets) & set(oracle.DIAGONAL))
    moves = np.array(moves, int).reshape(-1, 2, 2)
    rules = Rules(spec["walls"].shape, moves, diagonals, spec.get("wrap", False))
    alone = sum(oracle.fewest_steps(graph, a)[b] for a, b in zip(starts, goals, strict=True))
    return mw.Grid(**spec), rules, starts, goals, alone


def crowd(walls, agents, seed=0):
    """Random starts and goals on a map whose open cells all join up."""
    chance, cells = np.random.default_rng(seed), np.argwhere(~walls)
    return chance.permutation(cells)[:agents], chance.permutation(cells)[:agents]


def pillars(side):
    walls = np.zeros((side, side), bool)
    walls[1::3, 1::3] = True
    return walls


def test_a_plan_is_found_exactly_when_one_exists():
    outcomes = Counter()
    for seed in range(CASES):
        grid, rules, starts, goals, alone = random_problem(seed, 3, 4)
        plan = mw.solve_agents(grid, starts, goals, seconds=0, seed=seed)
        assert plan.status == ("found" if has_plan(rules, starts, goals) else "impossible"), seed
        assert plan.lower_bound == alone, seed
        if plan:
            assert check_plan(rules, plan.paths, starts, goals) == plan.sum_of_costs, seed
        outcomes[plan.status] += 1
    assert min(outcomes["found"], outcomes["impossible"]) > CASES // 10


def test_improved_plans_are_valid_under_every_rule(monkeypatch):
    monkeypatch.setattr("mazeway.agents.planning.PATIENCE", 20_000)
    improved = 0
    for seed in range(CASES // 2):
        grid, rules, starts, goals, alone = random_problem(seed, 9, 14)
        first = mw.solve_agents(grid, starts, goals, seconds=0, seed=seed)
        if first:
            first_cost = check_plan(rules, first.paths, starts, goals)
            plan = mw.solve_agents(grid, starts, goals, seconds=0.01, seed=seed)
            cost = check_plan(rules, plan.paths, starts, goals)
            assert alone <= cost == plan.sum_of_costs <= first_cost, seed
            assert plan.makespan == plan.costs.max()
            improved += cost < first_cost
    assert improved > CASES // 20


@pytest.mark.parametrize("moves", [4, 8])
def test_threads_improve_one_plan_together(moves, monkeypatch):
    monkeypatch.setattr("mazeway.search.threads.core_count", lambda: 4)
    spec = {"walls": pillars(24), "moves": moves, "corners": "always"}
    links = [(cell, link[0]) for cell, links in oracle.graph_of(spec).items() for link in links]
    rules = Rules((24, 24), np.array(links), tuple(oracle.DIAGONAL) if moves == 8 else ())
    starts, goals = crowd(spec["walls"], 150)
    first = mw.solve_agents(mw.Grid(**spec), starts, goals, seconds=0)
    plan = mw.solve_agents(mw.Grid(**spec), starts, goals, seconds=0.5)
    assert check_plan(rules, plan.paths, starts, goals) < first.sum_of_costs


@pytest.mark.parametrize(("moves", "most_axes"), [(6, 1), (18, 2), (26, 3)])
def test_plans_are_valid_in_three_dimensions_under_a_rule(moves, most_axes):
    chance = np.random.default_rng(moves)
    walls, heights = np.zeros((3, 5, 5), bool), chance.random((3, 5, 5))
    walls[1, 1::2, 1::2] = True
    grid = mw.Grid(walls=walls, moves=moves, corners="always", spacing=(3, 1, 1))
    grid = grid.with_rule(heights, lambda here, there, _: there - here < 0.8)
    offsets = [o for o in product((-1, 0, 1), repeat=3) if 1 <= np.count_nonzero(o) <= most_axes]
    links = [
        (here, there)
        for here, there in product(map(tuple, np.argwhere(~walls).tolist()), repeat=2)
        if tuple(np.subtract(there, here)) in offsets and heights[there] - heights[here] < 0.8
    ]
    rules = Rules(walls.shape, np.array(links), [o for o in offsets if np.count_nonzero(o) > 1])
    starts, goals = crowd(walls, 40)
    for seconds in (0, 0.1):
        plan = mw.solve_agents(grid, starts, goals, seconds)
        assert check_plan(rules, plan.paths, starts, goals) == plan.sum_of_costs


def test_a_seed_fixes_the_first_plan():
    grid = mw.Grid(walls=pillars(30))
    starts, goals = crowd(grid.walls, 400)
    plan = mw.solve_agents(grid, starts, goals, seconds=0, seed=7)
    check_plan(straight_rules(grid.walls), plan.paths, starts, goals)
    assert np.array_equal(plan.paths, mw.solve_agents(grid, starts, goals, 0, 7, threads=1).paths)
    assert not np.array_equal(plan.paths, mw.solve_agents(grid, starts, goals, 0, seed=8).paths)


def test_planning_stops_at_the_lower_bound():
    grid = mw.Grid(walls=np.zeros((12, 12), bool))
    starts, goals = crowd(grid.walls, 10, seed=1)
    shares = []
    plan = mw.solve_agents(grid, starts, goals, seconds=30, progress=shares.append)
    assert max(shares[:-1]) < 0.5
    cost = check_plan(straight_rules(grid.walls), plan.paths, starts, goals)
    assert cost == plan.lower_bound == abs(starts - goals).sum()


def test_agents_do_not_cross_on_diagonals():
    grid = mw.Grid(walls=np.zeros((2, 2), bool), moves=8)
    assert mw.solve_agents(grid, [(0, 0), (0, 1)], [(1, 1), (1, 0)], seconds=0.02).sum_of_costs == 3


def test_a_full_ring_can_turn():
    ring = [(0, 0), (0, 1), (1, 1), (1, 0)]
    plan = mw.solve_agents(mw.Grid(walls=np.zeros((2, 2), bool)), ring, ring[1:] + ring[:1])
    assert (plan.makespan, plan.sum_of_costs) == (1, 4)


def test_a_swap_in_a_corridor_is_proved_impossible():
    plan = mw.solve_agents(mw.Grid(walls=[[0] * 40]), [(0, 0), (0, 39)], [(0, 39), (0, 0)])
    assert (plan.found, plan.status, plan.lower_bound) == (False, "impossible", 78)
    assert (plan.paths.shape, plan.sum_of_costs, plan.makespan) == ((2, 0, 2), None, None)


@pytest.mark.parametrize("limit", ["PATIENCE", "MOST_BYTES"])
def test_the_search_gives_up_where_a_proof_is_out_of_reach(limit, monkeypatch):
    monkeypatch.setattr(f"mazeway.agents.planning.{limit}", 100_000)
    starts = [(0, col) for col in range(0, 200, 10)]
    seconds = 0 if limit == "PATIENCE" else 30
    plan = mw.solve_agents(mw.Grid(walls=[[0] * 200]), starts, starts[::-1], seconds)
    assert (plan.found, plan.status) == (False, "gave up")


@pytest.mark.parametrize("cells", [[], [(0, 1)]])
def test_nobody_needs_to_move(cells):
    plan = mw.solve_agents(mw.Grid(walls=[[0, 0]]), cells, cells)
    assert (plan.found, plan.sum_of_costs, plan.paths.shape) == (True, 0, (len(cells), 1, 2))


@pytest.mark.parametrize(
    ("paths", "fault"),
    [
        ([[(0, 0), (0, 1)], [(1, 1), (0, 1)]], "share"),
        ([[(0, 0), (0, 1)], [(0, 1), (0, 0)]], "swap"),
        ([[(0, 0), (1, 1)], [(0, 1), (1, 0)]], "cross"),
        ([[(1, 1), (0, 0)]], "not legal"),
    ],
)
def test_the_validator_sees_each_kind_of_fault(paths, fault):
    straight = straight_rules(np.zeros((2, 2), bool)).moves
    moves = np.concatenate([straight, [[(0, 0), (1, 1)], [(0, 1), (1, 0)]]])
    paths = np.array(paths)
    with pytest.raises(AssertionError, match=fault):
        check_plan(Rules((2, 2), moves, ((1, 1), (1, -1))), paths, paths[:, 0], paths[:, -1])
