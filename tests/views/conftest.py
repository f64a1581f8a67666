"""Grids and searches for the tests of every view."""

import numpy as np
import pytest
from oracle import random_spec

import mazeway as mw
from mazeway.search.algorithms import ALGORITHMS


@pytest.fixture
def corridors():
    rows = [".#.....", ".#.#.#.", ".....#.", "####.#.", "####..."]
    return mw.Grid(walls=[[cell == "#" for cell in row] for row in rows], start=(0, 0), goal=(4, 6))


@pytest.fixture
def random_trace():
    """By seed: a search with any algorithm, on a small grid under any mix of rules."""

    def make(seed):
        names = list(ALGORITHMS)
        algorithm = names[seed % len(names)]
        spec = random_spec(seed, longest_side=6)
        if algorithm == "jps":
            spec = {"walls": spec["walls"], "moves": 8}
        pick = np.random.default_rng(seed)
        start, *goals = pick.choice(np.argwhere(~spec["walls"]), 3).tolist()
        options = {}
        if algorithm == "all-paths":
            options["limit"] = 200
        elif seed % 3 == 0 and "max_depth" in ALGORITHMS[algorithm].options:
            options["max_depth"] = 4
        elif seed % 3 == 0 and "turn_cost" in ALGORITHMS[algorithm].options:
            options["turn_cost"] = 2
        elif algorithm == "iddfs":
            options["max_depth"] = 6
        goal = goals if algorithm in ("bfs", "astar") else goals[0]
        return mw.trace(mw.Grid(**spec), start, goal, algorithm=algorithm, **options)

    return make
