"""Each peer's fastest documented call, on the input that it wants.

An adapter converts the input, untimed, and returns a function from (start, goal) to the path.
"""

from collections.abc import Callable

import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

from benchmarks.maps import Cell

Finder = Callable[[Cell, Cell], object]


def with_nano(walls: np.ndarray, diagonal: bool = False) -> Finder:
    cells = walls.astype(np.uint8)
    heuristic = "octile" if diagonal else "manhattan"

    def find(start: Cell, goal: Cell) -> object:
        answer = nano_astar.astar(cells, start, goal, heuristic=heuristic, diagonal=diagonal)
        return answer and answer[0]

    return find


def with_pyastar2d(costs: np.ndarray) -> Finder:
    return lambda start, goal: pyastar2d.astar_path(costs, start, goal)


def with_tcod(costs: np.ndarray, diagonal: float = 0) -> Finder:
    cells = np.where(np.isinf(costs), 0, costs).astype(np.int8)

    def find(start: Cell, goal: Cell) -> object:
        path = tcod.path.AStar(cells, diagonal=diagonal).get_path(*start, *goal)
        return [start, *path] if path or start == goal else None

    return find


def with_dijkstra3d(walls: np.ndarray) -> Finder:
    free = np.asfortranarray(~walls)
    return lambda start, goal: dijkstra3d.binary_dijkstra(free, start, goal, connectivity=4)


def with_w9(walls: np.ndarray, finder: type = pf.BiBFS, grid: type = envs.Grid) -> Finder:
    """Its grid is built once, untimed. Its cells are (x, y)."""
    search = finder(grid(np.where(walls, -1.0, 1.0).tolist()))

    def find(start: Cell, goal: Cell) -> object:
        return search.find_path(start[::-1], goal[::-1])

    return find


def four_way(walls: np.ndarray) -> dict[str, Finder]:
    """The peers that go from an array to a shortest 4-way route in one call."""
    costs = np.where(walls, np.inf, 1).astype(np.float32)
    return {
        "nano-astar": with_nano(walls),
        "pyastar2d": with_pyastar2d(costs),
        "tcod": with_tcod(costs),
        "dijkstra3d": with_dijkstra3d(walls),
    }
