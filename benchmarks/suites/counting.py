"""Counting paths

`count_paths` is timed from the array of walls to the exact total. Graphillion is timed over
`set_universe` and `GraphSet.paths(start, goal).len()`, on one core like mazeway, and gets its best
edge order: row by row on open squares, and elsewhere the quickest of that and its greedy and
breadth-first traversals. The totals must agree. The walled mazes are those of
`tests/reference/counts.json` and as many newly generated ones.
"""

import json
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from graphillion import GraphSet

import mazeway as mw
from benchmarks.measure import OURS, Figure, Heat, Race, Result, best_times, peak_bytes
from benchmarks.options import options

REFERENCE = Path(__file__).parents[2] / "tests" / "reference" / "counts.json"
# OEIS A007764, the term for 18×18 cells.
OPEN_18 = 6344814611237963971310297540795524400449443986866480693646369387855336


def run() -> Iterator[Result]:
    sides = range(10, 15 if options.long else 13)
    heats = (race(f"open {side}×{side}", room(side), ["as-is"]) for side in sides)
    yield Race("Count paths, open grids", heats, mean_floor=50, each_floor=50)
    traversals = ["as-is", "greedy", "bfs"]
    mazes = islice(walled_mazes(), 0, None, 1 if options.long else 3)
    yield Race("Count paths, walled mazes", (race(*maze, traversals) for maze in mazes), 50)

    setup = "import mazeway as mw; grid = mw.Grid(walls=[[0] * 14] * 14)"
    memory = partial(peak_bytes, setup, "mw.count_paths(grid)")
    yield Figure("Count paths, open 14×14: memory", lambda: memory() / 1e6, "MB", at_most=200)
    if options.long:
        yield Figure("Count paths, open 18×18", open_18_seconds, "s", at_most=120)

    braided = mw.generate(101, 101, seed=11, loops=0.02)
    assert mw.count_paths(braided) == mw.count_paths(braided, braided.goals[0], braided.start) > 1
    yield Figure("Count paths, 101×101 maze with 2% loops", seconds(braided), "s", at_most=1)
    perfect = mw.generate(2001, 2001, seed=11)
    assert mw.count_paths(perfect) == 1
    yield Figure("Count paths, perfect 2001×2001 maze", seconds(perfect), "s", at_most=1)
    yield Figure("Count paths, 3×200,000 against 3×20,000", strip_growth, "×", at_most=20)


def open_18_seconds() -> float:
    began = time.perf_counter()
    assert mw.count_paths(room(18)) == OPEN_18
    return time.perf_counter() - began


def strip_growth() -> float:
    short, long = (seconds(mw.Grid(walls=np.zeros((3, cols), bool))) for cols in (20_000, 200_000))
    return long / short


def room(side: int) -> mw.Grid:
    return mw.Grid(walls=np.zeros((side, side), bool))


def walled_mazes() -> Iterator[tuple[str, mw.Grid]]:
    for case in json.loads(REFERENCE.read_text()):
        walls = np.array([list(row) for row in case["rows"]]) == "#"
        if walls.any():
            yield case["name"], mw.Grid(walls=walls, start=case["start"], goal=case["goal"])
    for side, density in (14, 0.15), (17, 0.2):
        yield f"obstacles {side}×{side}", mw.generate(side, side, "obstacles", 11, density=density)
    for algorithm, loops in ("backtracker", 0.1), ("wilson", 0.2):
        yield f"{algorithm} 41×41", mw.generate(41, 41, algorithm, 11, loops)


def seconds(grid: mw.Grid) -> float:
    walls, (start, goals) = grid.walls, grid.endpoints()
    return best_times({OURS: lambda: mw.count_paths(mw.Grid(walls=walls), start, goals)})[OURS]


def race(case: str, grid: mw.Grid, traversals: list[str]) -> Heat:
    """Each order runs in a process of its own, which is ended once it can no longer win."""
    finishes: list[tuple[float, int]] = []
    limit = 2.0 if len(traversals) > 1 else 300.0
    while not finishes:
        for traversal in traversals:
            with multiprocessing.Pool(1) as pool, suppress(multiprocessing.TimeoutError):
                finishes.append(pool.apply_async(graphillion, (grid, traversal)).get(limit + 0.5))
                limit = min(finishes)[0]
        limit *= 4
    theirs, total = min(finishes)
    assert mw.count_paths(grid) == total, case
    return Heat(case, seconds(grid), "Graphillion", theirs)


def graphillion(grid: mw.Grid, traversal: str) -> tuple[float, int]:
    """The seconds and the total."""
    tails, heads, _ = grid.board.edges()
    edges = sorted((a, b) for a, b in zip(tails.tolist(), heads.tolist(), strict=True) if a < b)
    start, (goal,) = grid.endpoints()
    ends = [row * grid.shape[1] + col for row, col in (start, goal)]
    GraphSet.omp_set_num_threads(1)
    totals = []

    def count() -> None:
        GraphSet.set_universe(edges, traversal=traversal)
        totals.append(GraphSet.paths(*ends).len())

    return best_times({"Graphillion": count}, 0.2)["Graphillion"], totals[0]
