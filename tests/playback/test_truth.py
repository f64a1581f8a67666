"""Every algorithm with every option, against a student who follows the pseudocode by hand.

The student knows the grid from the oracle, reads the lines as text, and keeps their own frontier.
"""

import math
import re
from collections import Counter

import numpy as np
import pytest
from oracle import graph_of, offsets, random_spec

import mazeway as mw
from mazeway import Event, Reason
from mazeway.playback.timeline import Timeline
from mazeway.search.algorithms import ALGORITHMS, HEURISTICS

VALUES = {
    "order": lambda spec, pick: "DRUL" if spec.get("moves", 4) in (4, 8) else None,
    "max_depth": lambda spec, pick: int(pick.integers(0, 7)),
    "max_cost": lambda spec, pick: float(pick.uniform(0, 9)),
    "nearest": lambda spec, pick: True,
    "turn_cost": lambda spec, pick: 1.5,
    "heading": lambda spec, pick: mw.Grid(**spec).movement.offsets[0],
    "weight": lambda spec, pick: float(pick.choice([1.5, 3])),
    "heuristic": lambda spec, pick: (
        pick.integers(0, 12, spec["walls"].shape)
        if pick.random() < 0.6
        else pick.choice(HEURISTICS).item()
    ),
    "avoid": lambda spec, pick: pick.random(spec["walls"].shape) < 0.15,
}


def option_sets(algorithm):
    """None, each option alone, and all together."""
    options = ALGORITHMS[algorithm].options + ("avoid",) * ALGORITHMS[algorithm].solves
    alone = [("turn_cost", option) if option == "heading" else (option,) for option in options]
    return dict.fromkeys([(), *alone, options])


CASES = [(name, options) for name in ALGORITHMS for options in option_sets(name)]


def flat_spec(algorithm, seed):
    spec = random_spec(seed, longest_side=4 if algorithm in ("iddfs", "all-paths") else 7)
    if algorithm == "jps":
        spec = {"walls": spec["walls"], "moves": 8, "corners": spec["corners"]}
    return spec


def volume_spec(seed):
    pick = np.random.default_rng(seed)
    walls = pick.random((3, 2, 3)) < 0.25
    walls[0, 0, 0] = False
    costs = pick.integers(1, 10, walls.shape) if seed % 2 else None
    return {"walls": walls, "costs": costs, "moves": (6, 18, 26)[seed % 3]}


def random_search(spec, algorithm, options, seed):
    pick = np.random.default_rng(seed)
    start, *goals = map(tuple, pick.choice(np.argwhere(~spec["walls"]), 2 + seed % 2).tolist())
    given = {option: VALUES[option](spec, pick) for option in options}
    if algorithm == "all-paths":
        given["limit"] = 150
    search = mw.trace(mw.Grid(**spec), start, goals, algorithm=algorithm, **given)
    return spec, given, search


class Student:
    def __init__(self, spec, given, search):
        self.graph, self.given, self.search = graph_of(spec), given, search
        if "avoid" in given:
            avoided = given["avoid"].copy()
            avoided[tuple(np.transpose([search.route.start, *search.route.goals]))] = False
            self.graph = graph_of({**spec, "walls": spec["walls"] | avoided})
        self.timeline = Timeline(search)
        self.lines = [line.strip() for line in self.timeline.script.lines]
        self.has_layers = search.frontier in ("heap", "heaps")
        self.frontiers = [[], []]
        self.offered, self.visited = {}, {}
        self.limit = self.current = None
        self.way, self.counts = [], Counter()

    def follow(self):
        for index, event in enumerate(self.search.events):
            axes = ("level", "row", "col")[-len(self.search.grid.shape) :]
            self.cell = tuple(int(event[axis]) for axis in axes)
            self.parent = tuple(int(event[f"parent_{axis}"]) for axis in axes)
            self.state = self.cell, int(event["layer"]) * self.has_layers
            self.side = int(event["layer"]) if self.search.frontier == "heaps" else 0
            self.index, self.event = index, event
            lit, self.sentence = self.timeline.narrate(index)
            self.obey(self.lines[lit])
            self.compare(index + 1)

    def obey(self, line):
        event, frontier = self.event, self.frontiers[self.side]
        if re.fullmatch(r"\w+ = \[start\](, \[goal\])?", line):
            assert self.cell in (
                self.search.route.goals if self.side else [self.search.route.start]
            )
            self.join()
        elif line.startswith("cell = "):
            entry = self.take(line)
            assert not self.is_stale(entry)
            self.visit(entry)
        elif line.endswith(": drop it"):
            assert self.is_stale(self.take("top"))
            self.counts["skipped"] += 1
        elif line in ("mark cell visited", "add cell to the path"):
            assert not frontier or self.first_line_to_act() == "search(next)"
            self.join()
            self.visit(frontier[-1])
        elif line in ("go back", "take cell off the path"):
            assert self.take("top") is self.way.pop()
            self.counts["turned back"] += 1
            if line != "go back":
                del self.visited[self.state], self.offered[self.state]
        elif line.startswith("if cell is the goal"):
            assert self.cell == self.way[-1]["cell"]
            assert self.cell in self.search.route.goals
            self.counts["paths"] += line.endswith("count it")
        elif line == "join the two halves":
            assert self.offered[self.cell, 0] + self.offered[self.cell, 1] == pytest.approx(
                self.search.route.cost
            )
        elif line.startswith("forget all"):
            self.limit, self.visited, self.offered = self.counts["rounds"], {}, {}
            assert self.sentence.endswith(f"limit {self.limit}")
            self.counts["rounds"] += 1
        elif line.startswith("next = scan"):
            self.assert_open(self.parent, self.cell)
        else:
            assert self.first_line_to_act() == line
            if line.endswith(": skip"):
                self.counts["skipped"] += 1
                self.counts["past the limit"] += bool(re.match("if (deeper|cost > )", line))
            else:
                self.assert_priority(line)
                self.join()
        assert event["kind"] == Event.DEEPEN or str(self.cell).replace(" ", "") in self.sentence

    def first_line_to_act(self):
        """Run the body of the loop over neighbours, as it is written."""
        here = self.way[-1]
        assert self.parent == here["cell"]
        cost, seen = self.cost_offered(here), self.offered.get(self.state, math.inf)
        is_visited = self.state in self.visited
        tests = {
            "if blocked": cost is None,
            "if there is none": False,
            "if seen before": self.state in self.offered,
            "if visited": is_visited,
            "if visited from this end": is_visited,
            "if on the path": is_visited,
            "if visited in as few moves": cost and self.visited.get(self.state, math.inf) <= cost,
            "if seen in as few moves": cost and seen <= cost,
            "if cost >= cost[next]": cost is not None and cost >= seen,
        }
        loop = next(
            n for n, line in enumerate(self.lines) if re.match("(else )?for (next|each)", line)
        )
        for line in self.lines[loop + 1 :]:
            test, _, action = line.partition(": ")
            if bound := re.fullmatch(r"if (?:deeper than|cost >) (\S+)", test):
                tests[test] = cost > (self.limit if bound[1] == "limit" else float(bound[1]))
            if tests[test] if action else not re.match("(cost|next) = ", line):
                return line
        raise AssertionError("no line acts")

    def cost_offered(self, here):
        """By the oracle's graph; None if the move is blocked."""
        if self.search.algorithm == "jps":
            return here["cost"] + self.assert_open(self.parent, self.cell)
        leaving, entering = (self.parent, self.cell)[:: -1 if self.side else 1]
        moves = [move[1:] for move in self.graph.get(leaving, []) if move[0] == entering]
        # On a small wrapped map or with portals, several moves may join the same two cells.
        has_twins = self.search.grid.wrap or self.search.grid.portals
        if not moves or (has_twins and self.event["reason"] == Reason.WALL):
            return None
        if not self.has_layers:
            return here["cost"] + 1
        turn = self.given.get("turn_cost", 0)
        costs = [
            here["cost"] + price + turn * (heading not in (None, here["heading"]))
            for price, heading in self.with_kernel_headings(moves)
        ]
        cost = min(costs, key=lambda cost: abs(cost - self.event["cost"]))
        assert self.event["cost"] == pytest.approx(cost)
        return float(self.event["cost"])

    def with_kernel_headings(self, moves):
        """The oracle numbers the moves in its own order."""
        grid = self.search.grid
        listed = offsets(list(grid.moves) if isinstance(grid.moves, tuple) else grid.moves, 0)
        for price, heading in moves:
            yield price, None if heading is None else grid.movement.offsets.index(listed[heading])

    def assert_open(self, cell, end):
        """A jump goes diagonally and then straight, by legal moves. Returns its length."""
        length = 0
        while cell != end:
            following = tuple((cell + np.sign(np.subtract(end, cell))).tolist())
            (price,) = [price for to, price, _ in self.graph[cell] if to == following]
            cell, length = following, length + price
        return length

    def assert_priority(self, line):
        if formula := re.fullmatch("push next at (.*)", line):
            names = {"cost": self.event["cost"], "estimate": self.timeline.estimates(self.index)}
            if isinstance(estimates := self.given.get("heuristic"), np.ndarray):
                assert names["estimate"] == pytest.approx(estimates[self.cell], abs=1e-6)
            elif "estimate" in formula[1] and self.cell in self.search.route.goals:
                assert names["estimate"] == pytest.approx(0, abs=1e-6)
            assert self.event["priority"] == pytest.approx(eval(formula[1], names))

    def join(self):
        frontier, event = self.frontiers[self.side], self.event
        if self.has_layers:
            frontier[:] = [entry for entry in frontier if entry["state"] != self.state]
        self.offered[self.state] = event["cost"]
        frontier.append(
            {
                "index": self.index,
                "cell": self.cell,
                "state": self.state,
                "heading": self.state[1],
                "cost": event["cost"],
                "priority": event["priority"],
                "way": [*self.way] if self.parent[-1] >= 0 else [],
            }
        )

    def take(self, end):
        frontier = self.frontiers[self.side]
        if "lowest" in end:
            (entry,) = [entry for entry in frontier if entry["state"] == self.state]
            assert entry["priority"] == pytest.approx(min(each["priority"] for each in frontier))
        else:
            entry = frontier[0 if "front" in end else -1]
        assert entry["cell"] == self.cell
        assert self.timeline.waiting(self.index, self.side)[0] == entry["index"]
        frontier[:] = [other for other in frontier if other is not entry]
        return entry

    def is_stale(self, entry):
        if "if visited in as few moves: drop it" in self.lines:
            return self.visited.get(self.state, math.inf) <= entry["cost"]
        return "if visited: drop it" in self.lines and self.state in self.visited

    def visit(self, entry):
        again = self.state in self.visited
        turns = self.search.frontier == "stack" and len(entry["way"]) < len(self.way)
        assert ("again" in self.sentence, "turned back" in self.sentence) == (again, turns)
        self.counts.update({"visits": 1, "visited again": again, "turned back": turns})
        self.visited[self.state] = entry["cost"]
        self.way = [*entry["way"], entry]
        assert self.timeline.origins[self.index] == (self.way[-2]["visit"] if self.way[1:] else -1)
        entry["visit"] = self.index

    def compare(self, position):
        timeline = self.timeline
        for side, frontier in enumerate(self.frontiers[: len(timeline.script.frontiers)]):
            shown = timeline.waiting(position, side)
            assert sorted(shown) == sorted(entry["index"] for entry in frontier)
            priorities = timeline.priorities[shown]
            assert (np.diff(priorities) >= -1e-8 * priorities[1:]).all()
        assert {name: timeline.count(name, position) for name in self.counts} == self.counts
        if timeline.is_depth_first:
            assert timeline.branch(position).tolist() == [entry["visit"] for entry in self.way]


@pytest.mark.parametrize(("algorithm", "options"), CASES, ids=str)
def test_the_lit_line_is_true_and_the_first_entry_leaves_next(algorithm, options):
    for seed in range(8 * len(options), 8 * len(options) + 8):
        Student(*random_search(flat_spec(algorithm, seed), algorithm, options, seed)).follow()


@pytest.mark.parametrize(("algorithm", "options"), [c for c in CASES if c[0] != "jps"], ids=str)
def test_the_same_holds_in_three_dimensions(algorithm, options):
    for seed in range(len(options), len(options) + 3):
        Student(*random_search(volume_spec(seed), algorithm, options, seed)).follow()


@pytest.mark.parametrize(
    ("algorithm", "steps"),
    [
        ("dfs", {"skip-limit", "discover-again", "turn-back", "turn-back-again"}),
        ("dfs-on-push", {"skip-limit", "skip-queued", "turn-back"}),
        ("dfs-recursive", {"skip-limit", "visit-again", "backtrack"}),
        ("iddfs", {"skip-limit", "visit-again", "deepen"}),
    ],
)
def test_a_depth_limit_is_explained(algorithm, steps):
    room = mw.load("example:room")
    search = mw.trace(room, algorithm=algorithm, max_depth=4)
    student = Student({"walls": room.walls}, {}, search)
    student.follow()
    assert steps <= {step.name for step in student.timeline.steps}
    assert student.counts["visits"] == search.route.expanded


def test_a_stack_drops_a_cell_that_was_visited_while_it_waited():
    spec = {"walls": np.array([[0, 0, 1, 0], [0, 0, 1, 0]], bool)}
    student = Student(spec, {}, mw.trace(mw.Grid(**spec), algorithm="dfs"))
    student.follow()
    assert "dropped it" in student.sentence


def test_a_star_takes_a_visited_cell_back():
    spec = {"walls": np.zeros((2, 4), bool), "costs": np.array([[1, 4, 1, 9], [1, 1, 1, 20]])}
    given = {"heuristic": np.array([[0, 0, 0, 0], [8, 0, 0, 0]])}
    search = mw.trace(mw.Grid(**spec), (0, 0), (0, 3), algorithm="astar", **given)
    student = Student(spec, given, search)
    student.follow()
    assert student.counts["visited again"] > 0


@pytest.mark.parametrize("moves", [4, 8])
def test_auto_is_traced_as_a_named_search_that_crosses_no_wall(moves):
    spec = {"walls": mw.generate(15, 15, algorithm="obstacles", seed=2).walls, "moves": moves}
    student = Student(spec, {}, mw.trace(mw.Grid(**spec), algorithm="auto"))
    student.follow()
    assert student.search.title == {4: "A* search", 8: "Jump point search"}[moves]
