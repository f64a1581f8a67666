"""Other movement rules on the large maps, with the `Grid` reused and 10 queries a map. Hex moves
race w9-pathfinding's `HexGrid` (A* and two-way BFS). Knight moves race tcod's `CustomGraph` and
`Pathfinder`, with its best admissible heuristic. `turn_cost=1` is compared with our `dijkstra`.
"""

from collections.abc import Iterator
from statistics import geometric_mean

import numpy as np
import tcod.path

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import LARGE, Cell, Map, moving_ai
from benchmarks.measure import Figure, Heat, Race, Result, best_times
from benchmarks.races import route_heat
from mazeway.moves import NAMED


def hex_heat(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves="hex")
    rivals = {
        f"w9 {finder.__name__}": peers.with_w9(world.walls, finder, peers.envs.HexGrid)
        for finder in (peers.pf.AStar, peers.pf.BiBFS)
    }
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals)


def knight_heat(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves="knight")
    graph, free = tcod.path.CustomGraph(world.walls.shape), (~world.walls).astype(np.int8)
    for offset in NAMED["knight"]:
        graph.add_edge(offset, 6, cost=free)
    graph.set_heuristic(cardinal=3, diagonal=3)

    def with_tcod(start: Cell, goal: Cell) -> object:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        path = finder.path_to(goal)
        return path if tuple(path[0]) == start else None

    return route_heat(world, lambda a, b: mw.solve(grid, a, b), {"tcod": with_tcod})


def turn_slowdown(world: Map, moves: int) -> float:
    grid = mw.Grid(walls=world.walls, moves=moves)
    times = best_times(
        {
            "turns": lambda: [mw.solve(grid, *ends, turn_cost=1) for ends in world.queries],
            "plain": lambda: [mw.solve(grid, *ends, "dijkstra") for ends in world.queries],
        }
    )
    return times["turns"] / times["plain"]


def run() -> Iterator[Result]:
    worlds = [moving_ai(name, 10) for name in LARGE]
    yield Race("Hex moves", [hex_heat(world) for world in worlds], 2)
    yield Race("Knight moves", [knight_heat(world) for world in worlds], 2)
    for moves, most in ((4, 8), (8, 16)):
        slowdown = geometric_mean(turn_slowdown(world, moves) for world in worlds)
        yield Figure(f"`turn_cost`, {moves}-way", slowdown, "× `dijkstra`", at_most=most)
