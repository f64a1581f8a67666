"""The rules of movement written out plainly on an explicit graph, and random grids to try.

Nothing here calls mazeway. A `spec` is a dict of keywords for `mazeway.Grid`.
"""

import heapq
import math
import random
from collections import deque
from itertools import pairwise

import numpy as np

STRAIGHT = {(-1, 0): 1, (1, 0): 2, (0, -1): 4, (0, 1): 8}
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
RULES = ("moves", "costs", "exits", "wrap", "portals")


def offsets(moves, row):
    if moves == "hex":
        west, east = (0, 1) if row % 2 else (-1, 0)
        return [(0, -1), (0, 1), (-1, west), (-1, east), (1, west), (1, east)]
    if isinstance(moves, list):
        return moves
    return {4: [*STRAIGHT], 8: [*STRAIGHT, *DIAGONAL], "knight": KNIGHT}[moves]


def graph_of(spec):
    """{cell: [(neighbour, cost, heading)]} for every open cell. A portal's heading is None."""
    walls = np.asarray(spec["walls"], bool)
    rows, cols = walls.shape
    costs = np.ones(walls.shape) if spec.get("costs") is None else np.asarray(spec["costs"], float)
    exits = np.full(walls.shape, 15) if spec.get("exits") is None else spec["exits"]
    moves = spec.get("moves", 4)
    graph = {
        cell: [] for cell in np.ndindex(rows, cols) if not walls[cell] and costs[cell] < np.inf
    }

    def shift(cell, offset):
        row, col = cell[0] + offset[0], cell[1] + offset[1]
        return (row % rows, col % cols) if spec.get("wrap") else (row, col)

    def diagonal_allowed(cell, offset):
        halves = [(offset[0], 0), (0, offset[1])]
        sides = [
            shift(cell, first)
            for first, second in (halves, halves[::-1])
            if exits[cell] & STRAIGHT[first] and exits[shift(cell, first)] & STRAIGHT[second]
        ]
        needed = {"never": 2, "one": 1, "always": 0}[spec.get("corners", "never")]
        return sides and sum(side in graph for side in sides) >= needed

    for cell, links in graph.items():
        for heading, offset in enumerate(offsets(moves, cell[0])):
            other = shift(cell, offset)
            if other not in graph:
                continue
            if moves == "hex":
                length = 1
            elif offset in DIAGONAL:
                length = diagonal_allowed(cell, offset) and spec.get("diagonal_cost", math.sqrt(2))
            else:
                length = exits[cell] & STRAIGHT.get(offset, 15) and math.hypot(*offset)
            if length:
                links.append((other, length * float(costs[other]), heading))
    for entrance, destination, cost in spec.get("portals") or []:
        if entrance in graph and destination in graph:
            graph[entrance].append((destination, cost, None))
    return graph


def cheapest(graph, sources, turn_cost=0):
    """{cell: cost} for every cell that the sources reach."""
    frontier = [(0, source, -1) for source in sources]
    settled, costs = set(), {}
    while frontier:
        cost, cell, heading = heapq.heappop(frontier)
        if (cell, heading) in settled:
            continue
        settled.add((cell, heading))
        costs.setdefault(cell, cost)
        for other, price, way in graph[cell]:
            way = heading if way is None or not turn_cost else way
            turned = heading not in (-1, way)
            heapq.heappush(frontier, (cost + price + turned * turn_cost, other, way))
    return costs


def fewest_steps(graph, start):
    """{cell: steps} for every cell that the start reaches."""
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for other, _, _ in graph[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def path_cost(graph, cells):
    """What a path costs. It raises ValueError on an illegal move."""
    return sum(min(cost for to, cost, _ in graph[a] if to == b) for a, b in pairwise(cells))


def random_spec(seed, rules=RULES, longest_side=9):
    """A small grid with at least one open cell, under a random mix of `rules`."""
    pick, arrays = random.Random(seed), np.random.default_rng(seed)
    shape = pick.randint(1, longest_side), pick.randint(1, longest_side)
    if longest_side > 4 and pick.random() < 0.1:  # straddle the machine words of the bit rows
        shape = (pick.randint(1, 4), pick.randint(52, 68))[:: pick.choice([1, -1])]
    walls = arrays.random(shape) < pick.choice([0, 0.05, 0.15, 0.3, 0.45])
    walls[pick.randrange(shape[0]), pick.randrange(shape[1])] = False
    spec = {"walls": walls}
    if "moves" in rules:
        near = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if r or c]
        spec["moves"] = pick.choice(
            [4, 4, 8, 8, 8, "hex", "knight", pick.sample(near, pick.randint(1, 12))]
        )
        spec["corners"] = pick.choice(["never", "one", "always"])
        spec["diagonal_cost"] = pick.choice([math.sqrt(2), math.sqrt(2), 1, 1.25, 2])
    if "costs" in rules and pick.random() < 0.5:
        spec["costs"] = pick.choice(
            [
                arrays.integers(1, 10, shape),
                arrays.integers(0, 3, shape),
                arrays.uniform(0.01, 3, shape).astype(np.float32),
                10 ** arrays.uniform(-3, 5, shape),
                np.full(shape, pick.choice([0, 0.25, 3])),
            ]
        )
    if "exits" in rules and spec.get("moves", 4) in (4, 8) and pick.random() < 0.25:
        spec["exits"] = np.bitwise_or.reduce(arrays.integers(0, 16, (3, *shape)))
    if "wrap" in rules and pick.random() < 0.2:
        spec["wrap"] = spec.get("moves") != "hex" or shape[0] % 2 == 0
    if "portals" in rules and pick.random() < 0.2:
        cells = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
        spec["portals"] = [
            (pick.choice(cells), pick.choice(cells), pick.choice([0, 1, 2.5, 20]))
            for _ in range(pick.choice([1, 2, 3, 40]))
        ]
    return spec
