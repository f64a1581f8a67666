"""Two searches that a turn-based game needs: where a unit can move, and how a horde gives chase."""

import numpy as np

import mazeway as mw

LEVEL = """\
....TT....#...
.##.TTT...#.~~
.#...T......~~
.#......###...
....~~....#.T.
TT..~~~.....TT
""".splitlines()
ENTRY_COST = {".": 1, "T": 2, "~": 4, "#": np.inf}  # grass, forest, water, rock
HERO, MOVE_POINTS = (3, 4), 4
MONSTERS = [(0, 13), (5, 13), (0, 0)]

level = mw.Grid(costs=[[ENTRY_COST[tile] for tile in line] for line in LEVEL])

# The search stops at max_cost, so it stays near the hero however large the level is.
spent = mw.distances(level, HERO, max_cost=MOVE_POINTS)
for line, costs in zip(LEVEL, spent, strict=True):
    print(*(f"{cost:g}" if cost < np.inf else tile for tile, cost in zip(line, costs, strict=True)))
print(f"The hero can reach {np.isfinite(spent).sum()} cells")

# One search from the hero serves every monster.
chase = mw.flow(level, HERO)
for monster in MONSTERS:
    route = chase.route(monster)
    print(
        f"The monster at {monster} steps to {route.cells[1]}, {route.cost:g} points from the hero"
    )
