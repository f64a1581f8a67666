"""Generated maps from 16×16 to 4096×4096, with seeded queries: empty, 0.1% scattered
obstacles, 20% noise, a perfect maze, and a goal that is walled in or beyond a wall across the map.
No peer may win on any of them. The reused race, which adds w9-pathfinding, and the race with costs
stop at 1024×1024, past which the peers take minutes.
"""

from collections.abc import Iterator

import numpy as np

import mazeway as mw
from benchmarks.maps import Map
from benchmarks.measure import Race, Result
from benchmarks.suites import routes

SIDES = [16, 64, 256, 1024, 4096]
FAMILIES = ["empty", "scattered", "noise", "maze", "walled in", "split"]


def generated(family: str, side: int) -> Map:
    random = np.random.default_rng(side)
    walls = random.random((side, side)) < {"scattered": 0.001, "noise": 0.2}.get(family, 0)
    if family == "maze":
        walls = mw.generate(side + 1, side + 1, seed=side).walls[1:, 1:].copy()
    walls[:, side // 2] |= family == "split"
    goal = (side - 4, side - 4)
    if family == "walled in":
        walls[side - 5 : side - 2, side - 5 : side - 2] = True
        walls[goal] = False
    labels = mw.regions(mw.Grid(walls=walls))
    main_region = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
    ends = random.choice(main_region, (min(30, 8192 // side), 2)).tolist()
    is_cut_off = family in ("walled in", "split")
    queries = [(tuple(a), goal if is_cut_off else tuple(b)) for a, b in ends]
    return Map(f"{family} {side}×{side}", walls, queries)


def run() -> Iterator[Result]:
    worlds = [generated(family, side) for family in FAMILIES for side in SIDES]
    for name, race, longest in [
        ("4-way, one-shot", routes.four_way, 4096),
        ("8-way, one-shot", routes.eight_way, 4096),
        ("4-way, reused", routes.four_way_reused, 1024),
        ("costs 1 to 9, one-shot", routes.integer_costs, 1024),
    ]:
        heats = [race(world) for world in worlds if len(world.walls) <= longest]
        yield Race(f"Every family and size, {name}", heats)
