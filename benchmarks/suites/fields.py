"""Distance fields

From scenario starts on each large map, array in and array out, against
`tcod.path.dijkstra2d` and `dijkstra3d.distance_field`. tcod takes whole numbers only, so its 8-way
moves cost 1000 and 1414. dijkstra3d counts a diagonal as 1, so it runs only 4-way.
"""

from collections.abc import Iterator
from functools import partial

import dijkstra3d
import numpy as np
import tcod.path

import mazeway as mw
from benchmarks.maps import LARGE, Cell, Map, chosen_maps
from benchmarks.measure import Heat, Race, Result
from benchmarks.races import field_race

SECONDS = 0.5


def field_heat(world: Map, priced: bool, moves: int, only_tcod: bool = False) -> Heat:
    costs = world.integer_costs() if priced else world.equal_costs()
    array = {"costs": costs} if priced else {"walls": world.walls}
    whole = np.where(world.walls, 0, costs).astype(np.int32)
    fortran = np.asfortranarray(costs)
    corners = "always"  # the only rule that tcod has

    def ours(source: Cell) -> np.ndarray:
        return mw.distances(mw.Grid(**array, moves=moves, corners=corners), source)

    def with_tcod(source: Cell) -> np.ndarray:
        field = tcod.path.maxarray(whole.shape, np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, whole, 1000, 1414 * (moves == 8), out=field)

    def with_dijkstra3d(source: Cell) -> np.ndarray:
        return dijkstra3d.distance_field(fortran, source, connectivity=4)

    finders = {"tcod": with_tcod} | (
        {} if moves == 8 or only_tcod else {"dijkstra3d": with_dijkstra3d}
    )
    source = world.queries[0][0]
    expected = ours(source)
    reached = np.isfinite(expected)
    for name, find in finders.items():
        theirs = find(source)[reached] / (1000 if name == "tcod" else 1)
        np.testing.assert_allclose(theirs, expected[reached], rtol=2e-4, err_msg=name)
    return field_race(world, ours, finders, SECONDS)


def run() -> Iterator[Result]:
    heat = partial(field_heat, priced=False, moves=4, only_tcod=True)
    yield Race("Equal costs, 4-way, against tcod alone", map(heat, chosen_maps(LARGE)), 50, 10)
    for name, priced, moves, floors in [
        ("Equal costs, 4-way", False, 4, (20, 10)),
        ("Equal costs, 8-way", False, 8, (4, 3)),
        ("Costs 1 to 9, 4-way", True, 4, (4, 3)),
        ("Costs 1 to 9, 8-way", True, 8, (4, 3)),
    ]:
        heat = partial(field_heat, priced=priced, moves=moves)
        yield Race(name, map(heat, chosen_maps(LARGE)), *floors)
