"""Size and memory

A small question should cost no more on a 4000×4000 grid than on a 64×64 one. Memory is the rise in
peak resident memory of a fresh process. The maze figure includes building the `Grid` and leaves out
the returned path; the per-search figures are for searching the whole of an open 8-way grid that
already exists.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import mazeway as mw
from benchmarks.measure import Figure, Result, best_times, peak_bytes

IMPORTS = "import numpy as np, mazeway as mw\n"
ALGORITHMS = ["bfs", "dfs", "dfs-recursive", "dijkstra", "astar", "bidirectional", "greedy", "jps"]


Question = Callable[[int], Callable[[], object]]


def growth(question: Question, small: int = 64, large: int = 4000) -> float:
    """The time on a large grid over that on a small one."""

    def repeated(call: Callable[[], object]) -> Callable[[], object]:
        call()
        return lambda: [call() for _ in range(50)]

    times = best_times({side: repeated(question(side)) for side in (small, large)}, seconds=0.2)
    return times[large] / times[small]


def neighbouring_cells(algorithm: str, moves: int, side: int) -> Callable[[], object]:
    grid = mw.Grid(walls=np.zeros((side, side), bool), moves=moves)
    return partial(mw.solve, grid, (side // 2, side // 2), (side // 2, side // 2 + 1), algorithm)


def slowest_neighbours() -> float:
    kinds = [(name, moves) for name in ("auto", "bfs") for moves in (4, 8)]
    return max(growth(partial(neighbouring_cells, *kind)) for kind in kinds)


def terrain(side: int) -> mw.Grid:
    """The same costs near the origin, whatever the side."""
    tile = np.random.default_rng(0).integers(1, 10, (64, 64))
    return mw.Grid(costs=np.tile(tile, (side // 64 + 1,) * 2)[:side, :side], moves=8)


def one_cost(side: int) -> Callable[[], object]:
    grid = terrain(side)
    return lambda: grid.costs[20, 30]


def reprice_and_solve(side: int) -> Callable[[], object]:
    grid, turns = terrain(side), count()

    def call() -> None:
        grid.update((22, 22), cost=(0.5, 12)[next(turns) % 2])  # the least, then the greatest
        assert mw.solve(grid, (20, 20), (24, 25)).found

    return call


def first_repricing(side: int = 4000) -> float:
    """Milliseconds for the first cost given to a grid of walls and a short route, at worst."""

    def once(moves: int) -> float:
        grid = mw.Grid(walls=np.zeros((side, side), bool), moves=moves)
        mw.solve(grid, (20, 20), (24, 25))
        began = time.process_time()
        grid.update((22, 22), cost=4)
        assert mw.solve(grid, (20, 20), (24, 25)).found
        return 1000 * (time.process_time() - began)

    return max(min(once(moves) for _ in range(3)) for moves in (4, 8))


def small_range(side: int) -> Callable[[], object]:
    return partial(mw.reachable, terrain(side), (20, 20), 20)


def compare_megabytes(side: int = 1581) -> float:
    with TemporaryDirectory() as folder:
        file = Path(folder, "maze.txt")
        mw.save(mw.generate(side, side, seed=1), file)
        work = f"""
sys.argv, sys.stdout = ["mazeway", "compare", {str(file)!r}, "--json"], open(os.devnull, "w")
try:
    runpy.run_module("mazeway", run_name="__main__")
except SystemExit as end:
    assert not end.code
sys.stdout = sys.__stdout__"""
        return peak_bytes("import os, runpy, sys", work) / 1e6


def maze_bytes_a_cell(algorithm: str, side: int = 5001) -> float:
    setup = IMPORTS + f"walls = mw.generate({side}, {side}, seed=1).walls.copy()"
    search = f"mw.solve(mw.Grid(walls=walls), (1, 1), ({side - 2}, {side - 2}), {algorithm!r})"
    return peak_bytes(setup, f"route = {search}\nassert route", less="route.path.nbytes") / side**2


def search_bytes_a_cell(algorithm: str, priced: bool, side: int = 2000) -> float:
    divide = side // 2 if algorithm == "bidirectional" else side - 2
    costs = "np.random.default_rng(0).uniform(1, 9, walls.shape)" if priced else None
    setup = IMPORTS + (
        f"walls = np.zeros(({side}, {side}), bool); walls[:, {divide}] = True\n"
        f"grid = mw.Grid(walls=walls, costs={costs}, moves=8)"
    )
    return peak_bytes(setup, f"mw.solve(grid, algorithm={algorithm!r})") / side**2


def run() -> Iterator[Result]:
    for name, measure in [
        ("A route between neighbouring cells", slowest_neighbours),
        ("`grid.costs[row, col]`", partial(growth, one_cost)),
        ("Repricing a cell, then a short route", partial(growth, reprice_and_solve)),
        ("`reachable` within a small cost", partial(growth, small_range)),
    ]:
        yield Figure(f"{name}, 4000×4000", measure, "× 64×64", at_most=3)
    name = "The first cost on a grid of walls, then a short route, 4000×4000"
    yield Figure(name, first_repricing, "ms", at_most=1)
    yield Figure("`mazeway compare --json`, 1581×1581", compare_megabytes, "MB", at_most=500)
    for algorithm in ("auto", "bfs"):
        used = partial(maze_bytes_a_cell, algorithm)
        yield Figure(f"5,001×5,001 maze, `{algorithm}`", used, "bytes a cell", at_most=8)
    for algorithm in ["auto", *ALGORITHMS]:
        used = partial(search_bytes_a_cell, algorithm, priced=algorithm != "jps")
        is_detail = algorithm not in ("auto", "bidirectional")
        yield Figure(f"One search, `{algorithm}`", used, "bytes a cell", 24, detail=is_detail)
