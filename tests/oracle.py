"""The rules of movement written out plainly on an explicit graph, and random grids to try.

Nothing here calls mazeway. A `spec` is a dict of keywords for `mazeway.Grid`.
"""

import heapq
import math
import random
from collections import deque
from itertools import pairwise, product
from operator import add, mod, mul

import numpy as np

STRAIGHT = {(-1, 0): 1, (1, 0): 2, (0, -1): 4, (0, 1): 8}
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
RULES = ("moves", "costs", "exits", "wrap", "portals")


def offsets(moves, row):
    if moves == "hex":
        west, east = (0, 1) if row % 2 else (-1, 0)
        return [(-1, east), (1, east), (0, -1), (0, 1), (-1, west), (1, west)]
    if isinstance(moves, list):
        return moves
    if moves in (6, 18, 26):
        most = {6: 1, 18: 2, 26: 3}[moves]
        return [m for m in product((-1, 0, 1), repeat=3) if 0 < np.count_nonzero(m) <= most]
    return {4: [*STRAIGHT], 8: [*STRAIGHT, *DIAGONAL], "knight": KNIGHT}[moves]


def graph_of(spec):
    """{cell: [(neighbour, cost, heading)]} for every open cell. A portal's heading is None.

    Beside the keywords of `Grid`, a spec may have `rule`: the arguments of `with_rule`.
    """
    walls = np.asarray(spec["walls"], bool)
    costs = np.ones(walls.shape) if spec.get("costs") is None else np.asarray(spec["costs"], float)
    exits = np.full(walls.shape, 15) if spec.get("exits") is None else spec["exits"]
    moves = spec.get("moves", 2 * walls.ndim)
    spacing = np.broadcast_to(spec.get("spacing") or 1, walls.ndim).tolist()
    corners = spec.get("corners", "never")
    graph = {
        cell: [] for cell in np.ndindex(walls.shape) if not walls[cell] and costs[cell] < np.inf
    }

    def shift(cell, offset):
        moved = tuple(map(add, cell, offset))
        return tuple(map(mod, moved, walls.shape)) if spec.get("wrap") else moved

    def diagonal_allowed(cell, offset):
        halves = [(offset[0], 0), (0, offset[1])]
        sides = [
            shift(cell, first)
            for first, second in (halves, halves[::-1])
            if exits[cell] & STRAIGHT[first] and exits[shift(cell, first)] & STRAIGHT[second]
        ]
        needed = {"never": 2, "one": 1, "always": 0}[corners]
        return sides and sum(side in graph for side in sides) >= needed

    def length_of(cell, offset):
        """0 if the move is barred."""
        length = math.hypot(*map(mul, offset, spacing))
        if moves == "hex":
            return spacing[0]
        if offset in DIAGONAL:
            is_given = spec.get("diagonal_cost", math.sqrt(2)) != math.sqrt(2)
            return diagonal_allowed(cell, offset) and (
                spec["diagonal_cost"] * spacing[0] if is_given else length
            )
        if walls.ndim == 3 and corners == "never" and max(map(abs, offset)) == 1:
            parts = product(*({0, part} for part in offset))
            return all(shift(cell, part) in graph for part in parts) and length
        return exits[cell] & STRAIGHT.get(offset, 15) and length

    def cost_of(cell, other, length):
        is_mean = spec.get("pricing") == "mean"
        cost = length * float((costs[cell] + costs[other]) / 2 if is_mean else costs[other])
        if "rule" not in spec:
            return cost
        values, rule = spec["rule"]
        answer = np.asarray(rule(values[cell], values[other], length))
        return float(answer) if answer.dtype != bool else cost if answer else math.inf

    for cell, links in graph.items():
        for heading, offset in enumerate(offsets(moves, cell[0])):
            other = shift(cell, offset)
            length = other in graph and length_of(cell, offset)
            if length and (cost := cost_of(cell, other, length)) < math.inf:
                links.append((other, cost, heading))
    for entrance, destination, cost in spec.get("portals") or []:
        if entrance in graph and destination in graph:
            graph[entrance].append((destination, cost, None))
    return graph


def cheapest(graph, sources, turn_cost=0, heading=-1, source_costs=None):
    """{cell: cost} for every cell that the sources reach."""
    first_costs = [0] * len(sources) if source_costs is None else source_costs
    frontier = sorted(
        (cost, cell, heading) for cost, cell in zip(first_costs, sources, strict=True)
    )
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


SLOPE_RULES = [
    lambda here, there, length: there - here <= 2,
    lambda here, there, length: length + abs(there - here),
    lambda here, there, length: np.where(there - here > 3, np.inf, length * there / 2),
]


def any_spec(seed):
    """As `random_spec`, and often in 3D or with mean pricing, spacing or a rule."""
    pick, arrays = random.Random(~seed), np.random.default_rng([seed, 1])
    spec = random_spec(seed)
    if pick.random() < 0.3:
        shape = tuple(pick.randint(1, 5) for _ in range(3))
        walls = arrays.random(shape) < pick.choice([0, 0.1, 0.3, 0.5])
        walls[tuple(map(pick.randrange, shape))] = False
        near = [offset for offset in product(range(-2, 3), repeat=3) if any(offset)]
        spec = {
            "walls": walls,
            "moves": pick.choice([6, 6, 18, 26, 26, pick.sample(near, pick.choice([9, 40]))]),
            "corners": pick.choice(["never", "always"]),
            "wrap": pick.random() < 0.15,
            "costs": pick.choice([None, None, arrays.integers(1, 10, shape), arrays.random(shape)]),
        }
        cells = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
        count = pick.choice([0, 0, 0, 2, 40])
        spec["portals"] = [(*pick.choices(cells, k=2), pick.choice([0, 2.5])) for _ in range(count)]
    if pick.random() < 0.25:
        spec["pricing"] = "mean"
    if pick.random() < 0.25:
        is_square = spec["moves"] == "hex" or spec.get("diagonal_cost", 2**0.5) != 2**0.5
        sizes = tuple(pick.choices([0.1, 1, 2.5], k=spec["walls"].ndim))
        spec["spacing"] = sizes[0] if is_square or pick.random() < 0.3 else sizes
    if pick.random() < 0.2:
        spec["rule"] = arrays.integers(0, 7, spec["walls"].shape), pick.choice(SLOPE_RULES)
    return spec


def nearly_plain_spec(seed, sides):
    """Open ground with a few walls, and a little of any mix of the other rules."""
    pick, arrays = random.Random(seed), np.random.default_rng(seed)
    shape = pick.randint(*sides), pick.randint(*sides)

    def patches(count, side):
        mask = np.zeros(shape, bool)
        for row, col in arrays.integers(shape, size=(count, 2)):
            mask[row : row + pick.randint(1, side), col : col + pick.randint(1, side)] = True
        return mask

    area = shape[0] * shape[1]
    walls = patches(area // 150, 9) | (arrays.random(shape) < pick.choice([0, 0.01]))
    walls[pick.choice([[], [], [0]])] = True
    spec = {
        "walls": walls,
        "moves": pick.choice([4, 8, 8]),
        "corners": pick.choice(["never", "never", "one", "always"]),
        "diagonal_cost": pick.choice([math.sqrt(2), math.sqrt(2), 1, 2]),
        "wrap": pick.random() < 0.35,
        "pricing": pick.choice(["enter", "enter", "mean"]),
        "spacing": pick.choice([1, 1, 0.3]),
    }
    if pick.random() < 0.6:
        dear = arrays.choice([1.05, 1.5, 4, 50], shape)
        spec["costs"] = np.where(patches(area // 300, 4), dear, 1) * pick.choice([1, 3, 0.1])
    if pick.random() < 0.3:
        spec["exits"] = np.where(patches(area // 400, 3), arrays.integers(0, 16, shape), 15)
    if pick.random() < 0.5:
        cells = [tuple(cell) for cell in np.argwhere(~walls).tolist()]
        count = pick.choice([1, 5, area // 80])
        spec["portals"] = [
            (*pick.choices(cells, k=2), pick.choice([0, 1, 9])) for _ in range(count)
        ]
    return spec
