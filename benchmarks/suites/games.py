"""Games

Each row runs on a small map and on large ones, with a `Grid` that exists already. `avoid` holds
200 units, given as an array of cells, and each of them asks for a route. Move ranges race tcod's
`dijkstra2d` on the window that a range can reach, and flee maps race it on the whole map. Sight
races indexing the walls by `tcod.los.bresenham`, whose line is thinner, and footprints race
SciPy's `maximum_filter`; on the small map, making the new `Grid` takes longer than that whole
filter, so only the mean has a floor. Except for sight, the answers must agree.
"""

from functools import partial
from itertools import starmap

import numpy as np
import tcod.los
import tcod.path
from scipy.ndimage import maximum_filter

import mazeway as mw
from benchmarks.maps import chosen_maps
from benchmarks.measure import OURS, Figure, Race, Slowdown, best_times, heat

MAPS = ["dao/arena", "dao/brc202d", "street/Boston_0_512"]
RANGE = 8


def run():
    for moves in 4, 8:
        heats = map(partial(avoiding, moves=moves), chosen_maps(MAPS))
        yield Slowdown(f"`avoid` with 200 units, {moves}-way, against none", heats, at_most=2)
    yield Race("`reachable` within 8, against tcod", map(move_ranges, chosen_maps(MAPS)))
    yield Figure("`reachable`, 2048×2048 against 32×32", range_growth, "×", at_most=1.5)
    yield Race("A flee map, against tcod", map(flee_map, chosen_maps(MAPS)), 4, each_floor=4)
    yield Race("`line_of_sight`, against tcod", map(sight, chosen_maps(MAPS)))
    yield Race(
        "`inflate` by a footprint, against SciPy", map(footprint, chosen_maps(MAPS)), each_floor=0
    )
    yield Figure("`nearest_open`, 2048×2048 against 32×32", nearest_growth, "×", at_most=1.5)


def each(call, cases):
    return lambda: list(starmap(call, cases))


def avoiding(world, moves):
    grid, queries = mw.Grid(walls=world.walls, moves=moves), world.queries[:200]
    others = np.random.default_rng(0).permutation(np.argwhere(~world.walls))
    units = np.vstack([[start for start, _ in queries], others])[:200]
    for start, goal in queries[:5]:
        edited = grid.copy()
        edited.update(units, wall=True)
        edited.update([start, goal], wall=False)
        costs = mw.solve(grid, start, goal, avoid=units).cost, mw.solve(edited, start, goal).cost
        assert np.isclose(*costs)
    work = {
        OURS: each(partial(mw.solve, grid, avoid=units), queries),
        "no units": each(partial(mw.solve, grid), queries),
    }
    return heat(world.name, work, len(queries))


def whole_costs(world):
    return np.where(world.walls, 0, world.integer_costs() // 4 + 1).astype(np.int32)


def move_ranges(world):
    with np.errstate(invalid="ignore"):
        costs = whole_costs(world)
    grid, starts = mw.Grid(walls=world.walls, costs=costs), [q[0] for q in world.queries[:200]]

    def with_tcod(row, col):
        top, left = max(row - RANGE, 0), max(col - RANGE, 0)
        window = costs[top : row + RANGE + 1, left : col + RANGE + 1]
        field = tcod.path.maxarray(window.shape, np.int32)
        field[row - top, col - left] = 0
        tcod.path.dijkstra2d(field, window, 1, 0, out=field)
        return np.argwhere(field <= RANGE) + np.array([top, left])

    def ours(row, col):
        return mw.reachable(grid, (row, col), RANGE)[0]

    assert all(sorted(ours(*s).tolist()) == with_tcod(*s).tolist() for s in starts)
    return heat(
        world.name, {OURS: each(ours, starts), "tcod": each(with_tcod, starts)}, len(starts)
    )


def growth(call):
    """How much longer a question near one corner takes on a large map than on a small one."""
    walls = np.pad(np.ones((3, 3), bool), (20, 2025))
    grids = {side: mw.Grid(walls=walls[:side, :side]) for side in (32, 2048)}
    times = best_times({side: each(call, [[grid]] * 100) for side, grid in grids.items()})
    return times[2048] / times[32]


def range_growth():
    return growth(lambda grid: mw.reachable(grid, (10, 10), RANGE))


def nearest_growth():
    return growth(lambda grid: grid.nearest_open((21, 21)))


def flee_map(world):
    """Every cell starts at -1.2 times its distance from the player, and the field is rescanned."""
    grid, costs = mw.Grid(walls=world.walls), (~world.walls).astype(np.int32)
    away = mw.distances(grid, world.queries[0][0])
    reached = np.isfinite(away)
    values = np.round(-1.2 * away[reached])
    seeds = tcod.path.maxarray(away.shape, np.int32)
    seeds[reached] = values
    work = {
        OURS: lambda: mw.distances(grid, reached, source_costs=values),
        "tcod": lambda: tcod.path.dijkstra2d(seeds, costs, 1, 0, out=None),
    }
    assert np.array_equal(work[OURS]()[reached], work["tcod"]()[reached])
    return heat(world.name, work)


def sight(world):
    grid, walls = mw.Grid(walls=world.walls), world.walls
    work = {
        OURS: partial(mw.line_of_sight, grid),
        "tcod": lambda a, b: not walls[tuple(tcod.los.bresenham(a, b).T)].any(),
    }
    assert all(work["tcod"](*query) for query in world.queries if work[OURS](*query))
    work = {name: each(call, world.queries) for name, call in work.items()}
    return heat(world.name, work, len(world.queries))


def footprint(world):
    grid = mw.Grid(walls=world.walls)
    work = {
        OURS: lambda: grid.inflate(footprint=(3, 5)).walls,
        "SciPy": lambda: maximum_filter(
            world.walls, (3, 5), mode="constant", cval=1, origin=(-1, -2)
        ),
    }
    assert np.array_equal(work[OURS](), work["SciPy"]())
    return heat(world.name, work)
