"""Generating mazes

`generate` makes a 501×501 maze, `Grid` included, against mazelib's generator of the same name.
Both results must be perfect mazes of that shape. mazelib is stopped after 4 seconds, which
understates the ratio for those that had not finished.
"""

import multiprocessing
from collections.abc import Iterator

import numpy as np
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.generate.Division import Division
from mazelib.generate.Kruskal import Kruskal
from mazelib.generate.Prims import Prims
from mazelib.generate.Wilsons import Wilsons
from scipy import ndimage

import mazeway as mw
from benchmarks.measure import OURS, Heat, Race, Result, best_times

SIDE = 501
PATIENCE = 4  # seconds
PEERS = {
    "backtracker": BacktrackingGenerator,
    "prim": Prims,
    "kruskal": Kruskal,
    "wilson": Wilsons,
    "division": Division,
}


def run() -> Iterator[Result]:
    yield Race(f"Generate {SIDE}×{SIDE}", map(race, PEERS), mean_floor=20, each_floor=20)


def race(algorithm: str) -> Heat:
    assert is_perfect(~mw.generate(SIDE, SIDE, algorithm, 11).walls), algorithm
    ours = best_times({OURS: lambda: mw.generate(SIDE, SIDE, algorithm, 11)})[OURS]
    with multiprocessing.Pool(1) as pool:
        try:
            theirs = pool.apply_async(mazelib_seconds, (algorithm,)).get(PATIENCE)
        except multiprocessing.TimeoutError:
            return Heat(f"{algorithm}, stopped unfinished", ours, "mazelib", PATIENCE)
    return Heat(algorithm, ours, "mazelib", theirs)


def mazelib_seconds(algorithm: str) -> float:
    maze = Maze(11)
    maze.generator = PEERS[algorithm](SIDE // 2, SIDE // 2)
    seconds = best_times({"mazelib": maze.generate})["mazelib"]
    assert is_perfect(maze.grid == 0), algorithm
    return seconds


def is_perfect(free: np.ndarray) -> bool:
    """Whether the open cells form one tree."""
    edges = (free[1:] & free[:-1]).sum() + (free[:, 1:] & free[:, :-1]).sum()
    return free.shape == (SIDE, SIDE) and ndimage.label(free)[1] == 1 and edges == free.sum() - 1
