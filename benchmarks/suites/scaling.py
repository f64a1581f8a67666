"""How time and memory follow the size of the grid. Memory is the rise in peak resident memory of a
fresh process. The maze figure includes building the `Grid` and leaves out the returned path; the
per-search figures are for searching the whole of an open 8-way grid that already exists.
"""

from collections.abc import Iterator

import numpy as np

import mazeway as mw
from benchmarks.measure import Figure, Result, best_times, peak_bytes
from mazeway.search.algorithms import ALGORITHMS

IMPORTS = "import numpy as np, mazeway as mw\n"


def neighbour_slowdown(algorithm: str, moves: int) -> float:
    def queries(side: int):
        grid = mw.Grid(walls=np.zeros((side, side), bool), moves=moves)
        start, goal = (side // 2, side // 2), (side // 2, side // 2 + 1)
        return lambda: all(mw.solve(grid, start, goal, algorithm) for _ in range(1000))

    times = best_times({"small": queries(64), "large": queries(4096)})
    return times["large"] / times["small"]


def maze_bytes_a_cell(algorithm: str, side: int = 10_001) -> float:
    setup = IMPORTS + f"walls = mw.generate({side}, {side}, seed=1).walls.copy()"
    search = f"mw.solve(mw.Grid(walls=walls), (1, 1), ({side - 2}, {side - 2}), {algorithm!r})"
    return peak_bytes(setup, f"route = {search}\nassert route", less="route.path.nbytes") / side**2


def search_bytes_a_cell(algorithm: str, priced: bool, side: int = 3000) -> float:
    divide = side // 2 if algorithm == "bidirectional" else side - 2
    costs = "np.random.default_rng(0).uniform(1, 9, walls.shape)" if priced else None
    setup = IMPORTS + (
        f"walls = np.zeros(({side}, {side}), bool); walls[:, {divide}] = True\n"
        f"grid = mw.Grid(walls=walls, costs={costs}, moves=8)"
    )
    return peak_bytes(setup, f"mw.solve(grid, algorithm={algorithm!r})") / side**2


def run() -> Iterator[Result]:
    slowdown = max(neighbour_slowdown(name, moves) for name in ("auto", "bfs") for moves in (4, 8))
    yield Figure("Neighbouring cells, 4096×4096", slowdown, "× 64×64", at_most=3)
    for algorithm in ("auto", "bfs"):
        used = maze_bytes_a_cell(algorithm)
        yield Figure(f"10,001×10,001 maze, `{algorithm}`", used, "bytes a cell", at_most=8)
    for algorithm in [name for name in ALGORITHMS if name != "iddfs"]:
        used = search_bytes_a_cell(algorithm, priced=algorithm != "jps")
        yield Figure(f"One search, `{algorithm}`", used, "bytes a cell", at_most=24)
