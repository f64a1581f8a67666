"""Terrain analysis

Array in and answer out, on generated hills. With `pricing="mean"` and `spacing`, a whole field
and a route from corner to corner race scikit-image's `MCP_Geometric`. `with_rule` prices each move
by its slope; making that grid and its field races building the same costs as a sparse matrix and
running SciPy's Dijkstra. The answers must agree. 4000×4000 is raced only in the long run.
"""

import math
from functools import partial

import numpy as np
from scipy.ndimage import zoom
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP_Geometric

import mazeway as mw
from benchmarks.measure import OURS, Figure, Heat, Race, best_times, peak_bytes
from benchmarks.options import options

SPACING = (30, 22.5)
RULES = {"moves": 8, "corners": "always", "spacing": SPACING}


def run():
    sides = [64, 256, 1000] + [4000] * options.long
    yield Race("A field with mean pricing, against scikit-image", map(field, sides), 8, 8)
    yield Race("A route with mean pricing, against scikit-image", map(route, sides), 8, 8)
    yield Race("A field of slopes by `with_rule`, against SciPy", map(slopes, sides[:3]), 4, 4)
    yield Figure("A field with mean pricing: memory", bytes_a_cell, "bytes a cell", at_most=32)


def hills(side):
    """Heights from 1 to about 100."""
    random = np.random.default_rng(side)
    return (
        1
        + zoom(random.uniform(0, 90, (16, 16)), side / 16, order=1)
        + random.random((side, side)) * 9
    )


def race(side, peer, ours, theirs):
    answers = {}
    work = {OURS: ours, peer: theirs}
    times = best_times({name: partial(keep, answers, name, call) for name, call in work.items()})
    np.testing.assert_allclose(answers[OURS], answers[peer], rtol=1e-9)
    return Heat(f"{side}×{side}", times[OURS], peer, times[peer])


def keep(answers, name, call):
    answers[name] = call()


def field(side):
    costs, source = hills(side), (side // 3, side // 2)
    return race(
        side,
        "scikit-image",
        lambda: mw.distances(mw.Grid(costs=costs, pricing="mean", **RULES), source),
        lambda: MCP_Geometric(costs, sampling=SPACING).find_costs([source])[0],
    )


def route(side):
    costs, goal = hills(side), (side - 1, side - 1)

    def with_scikit_image():
        search = MCP_Geometric(costs, sampling=SPACING)
        cost = search.find_costs([(0, 0)], [goal])[0][goal]
        search.traceback(goal)
        return cost

    def ours():
        return mw.solve(mw.Grid(costs=costs, pricing="mean", **RULES)).cost

    return race(side, "scikit-image", ours, with_scikit_image)


def effort(here, there, length):
    return length + 8 * np.maximum(there - here, 0)


def slopes(side):
    heights = hills(side)

    def ours():
        ground = mw.Grid(walls=np.zeros(heights.shape, bool), **RULES)
        return mw.distances(ground.with_rule(heights, effort), (0, 0))

    def with_scipy():
        """Eight moves for each cell. One that leaves the map costs inf."""
        nodes = np.pad(np.arange(side * side, dtype=np.int32).reshape(side, side), 1)
        beyond = np.pad(heights, 1, constant_values=np.inf)
        heads, costs = [], []
        for down, right in [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]:
            there = np.s_[1 + down : 1 + down + side, 1 + right : 1 + right + side]
            length = math.hypot(down * SPACING[0], right * SPACING[1])
            heads.append(nodes[there])
            costs.append(effort(heights, beyond[there], length))
        first = np.arange(0, 8 * side * side + 1, 8, dtype=np.int32)
        graph = csr_array((np.stack(costs, -1).ravel(), np.stack(heads, -1).ravel(), first))
        return dijkstra(graph, indices=0).reshape(side, side)

    return race(side, "SciPy", ours, with_scipy)


def bytes_a_cell():
    """The grid, the search and the field together; not the caller's array."""
    side = 4000 if options.long else 2000
    setup = f"import mazeway as mw, numpy; costs = numpy.random.uniform(1, 9, {side, side})"
    work = f"mw.distances(mw.Grid(costs=costs, pricing='mean', **{RULES}), (0, 0))"
    return peak_bytes(setup, work) / side**2
