"""Random sequences of update, replace, copy, pickle, save and load, against a plain model.

The model is a dict of `Grid`'s keywords, changed by plain assignments to its arrays.
"""

import copy
import math
import pickle
import random

import numpy as np
import oracle
import pytest

import mazeway as mw

LAYERS = ("walls", "costs", "exits", "allowed_moves", "move_costs")
RULE_LAYERS = {"allowed_moves", "move_costs"}


class Walk:
    def __init__(self, seed, folder):
        self.pick, self.arrays = random.Random(seed), np.random.default_rng(seed)
        self.folder = folder
        if seed % 4:
            self.model = oracle.random_spec(seed, longest_side=4)
        else:
            walls = self.arrays.random((2, 3, 4)) < 0.2
            self.model = {"walls": walls, "moves": self.pick.choice([6, 18, 26])}
        self.shape = self.model["walls"].shape
        self.grid = mw.Grid(**self.model)
        if "costs" in self.model:  # To the constructor, a 0 under a wall only stands for the wall.
            costs = self.model["costs"].astype(float)
            self.model["costs"] = np.where(self.model["walls"] & (costs == 0), 1, costs)
        self.left_behind = []

    def cell(self):
        return tuple(self.arrays.integers(self.shape).tolist())

    def blocked(self):
        return self.model["walls"] | np.isinf(self.model.get("costs", 1))

    def has_rule(self):
        return bool(self.model.keys() & RULE_LAYERS)

    def update(self):
        model, mask = self.model, self.arrays.random(self.shape) < 0.2
        cells = self.pick.choice([mask, np.argwhere(mask)])
        layer = self.pick.choice(["wall", "wall", "cost", "cost", "exits"])
        if layer == "wall":
            wall = self.pick.random() < 0.4
            self.grid.update(cells, wall=wall)
            model["walls"][mask] = wall
            if not wall and "costs" in model:
                model["costs"][mask & np.isinf(model["costs"])] = 1
        elif layer == "cost" and "move_costs" not in model:
            cost = self.pick.choice([0, 1, 2, 0.1, 70_000, math.inf])
            self.grid.update(cells, cost=cost)
            model.setdefault("costs", np.ones(self.shape))[mask] = cost
        elif layer == "exits" and model["moves"] in (4, 8):
            exits = self.pick.randrange(16)
            self.grid.update(cells, exits=exits)
            model.setdefault("exits", np.full(self.shape, 15))[mask] = exits

    def replace(self):
        is_flat, cells = (
            len(self.shape) == 2,
            list(map(tuple, np.argwhere(~self.blocked()).tolist())),
        )
        choices = [{}, {"start": self.cell()}, {"goal": [self.cell(), self.cell()]}]
        choices += [{"walls": self.arrays.random(self.shape) < 0.2}]
        choices += [{"corners": self.pick.choice(["never", "always"])}]
        if cells:
            choices += [{"portals": [(self.pick.choice(cells), self.pick.choice(cells), 0.5)]}]
        if is_flat:
            choices += [{"resolution": 0.05, "origin": (-1.5, 2, 0.1)}]
        if self.model["moves"] in (4, 8, 6, 18, 26):
            choices += [{"order": "".join(self.pick.sample("UDLR", 4))}]
        if not self.has_rule():
            choices += [{"costs": self.arrays.choice([1, 2.5, math.inf], self.shape)}]
            choices += [{"pricing": "mean"}, {"spacing": 2.5}]
            if self.model["moves"] != "hex":
                uneven = tuple(self.arrays.uniform(1, 3, len(self.shape)))
                choices += [{"spacing": uneven, "diagonal_cost": math.sqrt(2)}]
        changes = self.pick.choice(choices)
        self.move_on(self.grid.replace(**changes))
        self.model |= copy.deepcopy(changes)

    def add_rule(self):
        if self.pick.random() < 0.3 and not self.has_rule():
            shape = len(self.grid.movement.offsets), *self.shape
            allowed = {"allowed_moves": self.arrays.random(shape) < 0.8}
            priced = {"move_costs": self.arrays.uniform(0, 3, shape), "pricing": "enter"}
            changes = allowed if "costs" in self.model else self.pick.choice([allowed, priced])
            self.move_on(self.grid.replace(**changes))
            self.model |= changes

    def copy(self):
        self.move_on(self.pick.choice([mw.Grid.copy, copy.copy, copy.deepcopy])(self.grid))

    def pickle(self):
        self.move_on(pickle.loads(pickle.dumps(self.grid)))

    def save_and_load(self):
        path = self.folder / f"{len(self.left_behind)}{self.pick.choice(['.npz'] * 7 + ['.png'])}"
        mw.save(self.grid, path)
        self.move_on(mw.load(path))

    def move_on(self, grid):
        self.left_behind.append((self.grid, copy.deepcopy(self.model)))
        self.grid = grid


def assert_matches(grid, model, pick):
    described = grid.description()
    for name in LAYERS:
        blank = {"costs": 1, "exits": 15, "allowed_moves": True}.get(name)
        assert np.all(
            (blank if described[name] is None else described[name]) == model.get(name, blank)
        )
    blocked = model["walls"] | np.isinf(model.get("costs", 1))
    assert np.array_equal(grid.walls, blocked)
    assert list(grid.portals) == model.get("portals", [])
    portals = [p for p in grid.portals if not (blocked[p[0]] or blocked[p[1]])]
    fresh = mw.Grid(**model | {"portals": portals})
    if "costs" in model:
        fresh.update(model["costs"] == 0, cost=0)
    if portals != list(grid.portals):  # The constructor takes no closed portal.
        fresh = mw.Grid.from_description(fresh.description() | {"portals": model["portals"]})
    assert grid.equals(fresh)
    if blocked.all():
        return
    start, goal = map(tuple, pick.choices(np.argwhere(~blocked).tolist(), k=2))
    for algorithm in "dfs", "auto":
        route, expected = (mw.solve(each, start, goal, algorithm) for each in (grid, fresh))
        assert (route.cells, route.cost) == (expected.cells, expected.cost), algorithm
    if not model.keys() & RULE_LAYERS:
        cheapest = oracle.cheapest(oracle.graph_of(model), [start]).get(goal, math.inf)
        assert route.cost == pytest.approx(cheapest)


@pytest.mark.parametrize("seed", range(60))
def test_no_sequence_of_steps_loses_anything(seed, tmp_path):
    walk = Walk(seed, tmp_path)
    steps = [walk.update, walk.replace] * 2
    steps += [walk.add_rule, walk.copy, walk.pickle, walk.save_and_load]
    for step in walk.pick.choices(steps, k=20):
        step()
        assert_matches(walk.grid, walk.model, walk.pick)
    for grid, model in walk.left_behind:
        assert_matches(grid, model, walk.pick)
