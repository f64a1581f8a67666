"""Distance fields from three scenario starts on each large map, array in and array out, against
`tcod.path.dijkstra2d` and `dijkstra3d.distance_field`. tcod takes whole numbers only, so its 8-way
moves cost 1000 and 1414. dijkstra3d counts a diagonal as 1, so it runs only 4-way.
"""

from collections.abc import Iterator

import dijkstra3d
import numpy as np
import tcod.path

import mazeway as mw
from benchmarks.maps import LARGE, Cell, Map, moving_ai
from benchmarks.measure import OURS, Heat, Race, Result, heat


def field_heat(world: Map, priced: bool, moves: int) -> Heat:
    costs = world.integer_costs() if priced else np.where(world.walls, np.inf, 1).astype("f4")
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

    finders = {OURS: ours, "tcod": with_tcod} | (
        {"dijkstra3d": with_dijkstra3d} if moves == 4 else {}
    )
    sources = [start for start, _ in world.queries[:3]]
    expected = ours(sources[0])
    reached = np.isfinite(expected)
    for name, find in finders.items():
        theirs = find(sources[0])[reached] / (1000 if name == "tcod" else 1)
        np.testing.assert_allclose(theirs, expected[reached], rtol=2e-4, err_msg=name)

    def from_each(find):
        return lambda: all(find(source).size for source in sources)

    return heat(world.name, {name: from_each(find) for name, find in finders.items()}, len(sources))


def run() -> Iterator[Result]:
    for name, priced, moves, floors in [
        ("equal costs, 4-way", False, 4, (20, 10)),
        ("equal costs, 8-way", False, 8, (4, 3)),
        ("costs 1 to 9, 4-way", True, 4, (4, 3)),
        ("costs 1 to 9, 8-way", True, 8, (4, 3)),
    ]:
        heats = [field_heat(moving_ai(map_name), priced, moves) for map_name in LARGE]
        yield Race(f"Distance field, {name}", heats, *floors)
