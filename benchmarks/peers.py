"""Each peer's fastest documented call, on the input that it wants.

An adapter converts the input, untimed, and returns a function from (start, goal) to the path.
"""

from collections.abc import Iterable

import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

from benchmarks.maps import Cell
from benchmarks.races import Finder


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
    moves = 2 * walls.ndim
    return lambda start, goal: dijkstra3d.binary_dijkstra(free, start, goal, connectivity=moves)


def with_w9(walls: np.ndarray, finder: type = pf.BiBFS, grid: type = envs.Grid) -> Finder:
    """Its grid is built once, untimed. Its cells are (x, y)."""
    search = finder(grid(np.where(walls, -1.0, 1.0).tolist()))

    def find(start: Cell, goal: Cell) -> object:
        return search.find_path(start[::-1], goal[::-1])

    return find


def with_tcod_graph(
    walls: np.ndarray, offsets: Iterable[Cell], step: int = 1, **estimate: int
) -> Finder:
    """Any moves that each cost `step`, in any dimension. The graph is built once, untimed."""
    graph, free = tcod.path.CustomGraph(walls.shape), (~walls).astype(np.int8)
    for offset in offsets:
        graph.add_edge(offset, step, cost=free)
    graph.set_heuristic(**estimate)

    def find(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        path = finder.path_to(goal)
        return path if tuple(path[0]) == start else None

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


def eight_way(walls: np.ndarray) -> dict[str, Finder]:
    """The peers whose diagonals cost √2 and cut no corners."""
    return {"nano-astar": with_nano(walls, diagonal=True)}
