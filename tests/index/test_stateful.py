"""Updates, preparation, copies and queries in any order never give a stale answer."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from oracle import cheapest, graph_of, path_cost, random_spec

import mazeway as mw

PICKS = st.integers(0, 10_000)


class EditedGrid(RuleBasedStateMachine):
    @initialize(seed=PICKS, rules=st.sampled_from([(), ("moves",), ("moves", "costs", "exits")]))
    def make(self, seed, rules):
        self.spec = random_spec(seed, rules)
        self.grid = mw.Grid(**self.spec).prepare()
        self.spec["costs"] = np.array(self.spec.get("costs", np.ones(self.grid.shape)), float)
        # A cost of 0 that is given under a wall only stands for the wall.
        self.spec["costs"][self.spec["walls"] & (self.spec["costs"] == 0)] = 1
        self.prepared = True

    def cell(self, pick):
        return divmod(pick % self.spec["walls"].size, self.grid.shape[1])

    @rule(pick=PICKS, wall=st.booleans())
    def set_wall(self, pick, wall):
        self.grid.update(self.cell(pick), wall=wall)
        self.spec["walls"][self.cell(pick)] = wall
        self.prepared = False

    @rule(pick=PICKS, cost=st.sampled_from([0, 0.5, 1, 7]))
    def set_cost(self, pick, cost):
        self.grid.update(self.cell(pick), cost=cost)
        self.spec["costs"][self.cell(pick)] = cost
        self.prepared = False

    @rule(seconds=st.sampled_from([None, None, 0]))
    def prepare(self, seconds):
        self.grid.prepare(seconds)
        self.prepared = True

    @rule()
    def send_to_another_process(self):
        self.grid = pickle.loads(pickle.dumps(self.grid))

    @rule(pick=PICKS)
    def edit_and_prepare_a_copy(self, pick):
        twin = self.grid.copy()
        twin.update(self.cell(pick), wall=True)
        twin.prepare()

    @invariant()
    def answers_are_the_oracles(self):
        assert self.grid.prepared == self.prepared
        graph = graph_of(self.spec)
        cells = list(graph)
        for start in cells[::13]:
            costs = cheapest(graph, [start])
            routes = mw.solve_many(self.grid, start, cells)
            assert routes.costs == pytest.approx([costs.get(c, math.inf) for c in cells], rel=1e-9)
            route = mw.solve(self.grid, start, cells[-1])
            assert route.cells == routes[-1].cells
            if route:
                assert path_cost(graph, route.cells) == pytest.approx(route.cost, rel=1e-9)


TestEditedGrid = EditedGrid.TestCase
TestEditedGrid.settings = settings(max_examples=40, stateful_step_count=15)
