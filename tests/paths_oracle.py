"""Every path, by plain recursion on the explicit graph of `oracle`. Nothing here calls mazeway."""

import json
import random
from pathlib import Path

import numpy as np
import oracle


def reference(name):
    """The cases of a file in tests/reference, each with its rows as an array of `walls`."""
    cases = json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())
    return [
        case | {"walls": np.array([list(row) for row in case["rows"]]) == "#"} for case in cases
    ]


def simple_paths(graph, start, goals, max_depth=None):
    """In the order of the graph's links. A path ends at the first goal that it reaches."""
    path = [start]

    def extend():
        if path[-1] in goals:
            yield list(path)
        elif max_depth is None or len(path) <= max_depth:
            for other in dict.fromkeys(link[0] for link in graph[path[-1]]):
                if other not in path:
                    path.append(other)
                    yield from extend()
                    path.pop()

    return list(extend())


def only_cheapest(graph, paths):
    """On grids this small, costs that differ at all differ by far more than rounding does."""
    costs = [oracle.path_cost(graph, path) for path in paths]
    lowest = min(costs, default=0)
    return [path for path, cost in zip(paths, costs, strict=True) if cost < lowest + 1e-9]


def small_question(seed, two_way=False, whole_costs=False):
    """(spec, start, goals) under every rule, with few enough paths to list them all."""
    pick = random.Random(seed)
    spec = oracle.random_spec(seed, longest_side=4)
    portals = spec.get("portals", [])[:3]
    if two_way:
        portals += [(to, entrance, cost) for entrance, to, cost in portals]
        if isinstance(spec["moves"], list):
            spec["moves"] = sorted({*spec["moves"][:4], *((-r, -c) for r, c in spec["moves"][:4])})
        if "exits" in spec:
            spec["exits"] = two_way_exits(spec["exits"])
    if whole_costs:
        portals = [(entrance, to, int(cost) % 7 + 1) for entrance, to, cost in portals]
        if "costs" in spec:
            spec["costs"] = spec["costs"].astype(int) % 3 + 1
    spec["portals"] = portals
    cells = list(oracle.graph_of(spec))
    if spec["moves"] != 4:
        kept = {*pick.sample(cells, min(len(cells), 8)), *(c for p in portals for c in p[:2])}
        for cell in set(cells) - kept:
            spec["walls"][cell] = True
        cells = sorted(kept)
    return spec, pick.choice(cells), pick.choices(cells, k=pick.choice([1, 1, 2, 3]))


def two_way_exits(exits):
    """Keep each way down or right, with the way back, and no other. The edges wrap round."""
    down, right = exits & 2, exits & 8
    return down | right | np.roll(down, 1, 0) >> 1 | np.roll(right, 1, 1) >> 1
