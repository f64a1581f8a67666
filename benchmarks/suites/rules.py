"""Hex and knight moves

On the large maps, with the `Grid` reused. Hex moves race w9-pathfinding's `HexGrid`, with A* and
with two-way BFS. Knight moves race tcod's `CustomGraph` and `Pathfinder`, with its best admissible
heuristic.
"""

from collections.abc import Iterator

import mazeway as mw
from benchmarks import peers
from benchmarks.maps import LARGE, Map, chosen_maps
from benchmarks.measure import Heat, Race, Result
from benchmarks.races import route_heat

KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
SECONDS = 0.7


def hex_heat(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves="hex")
    rivals = {
        f"w9 {finder.__name__}": peers.with_w9(world.walls, finder, peers.envs.HexGrid)
        for finder in (peers.pf.AStar, peers.pf.BiBFS)
    }
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), rivals, SECONDS)


def knight_heat(world: Map) -> Heat:
    grid = mw.Grid(walls=world.walls, moves="knight")
    tcod = peers.with_tcod_graph(world.walls, KNIGHT, 6, cardinal=3, diagonal=3)
    return route_heat(world, lambda a, b: mw.solve(grid, a, b), {"tcod": tcod}, SECONDS)


def run() -> Iterator[Result]:
    yield Race("Hex moves", map(hex_heat, chosen_maps(LARGE)), 2)
    yield Race("Knight moves", map(knight_heat, chosen_maps(LARGE)), 2)
