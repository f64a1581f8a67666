"""Leave a burning building. Each turn you take one step and the fire spreads by one cell.

One distance field tells when each cell catches fire. A cell is safe if you get there first,
and since you and the fire move alike, so is every cell on your shortest way to it.
"""

import mazeway as mw

BUILDING = mw.parse("""\
#########.###
#.....#.....#
#.###.#.###.#
..#...S...#.#
###.#####.#.#
#...#.......#
#.#.#.#####.#
#.#..........
#############
""")
DOORS = [(3, 0), (0, 9), (7, 12)]
FIRES = [(1, 11), (7, 1)]

burns_at = mw.distances(BUILDING, FIRES)
arrive_at = mw.distances(BUILDING, BUILDING.start)
safe = mw.Grid(free=arrive_at < burns_at)

careless = mw.solve(BUILDING, goal=DOORS)
escape = mw.solve(safe, BUILDING.start, [door for door in DOORS if not safe.walls[door]])

print(mw.render(mw.solve(BUILDING, goal=escape.cells[-1])))
door = careless.cells[-1]
print(f"The nearest door, {door}, is {careless.steps} steps away but burns at {burns_at[door]:g}")
print(f"Escape by {escape.cells[-1]} in {escape.steps} steps")
