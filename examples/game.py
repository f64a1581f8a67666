"""What a turn-based game asks: where a unit can move, what it sees, and how to chase or flee."""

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
MONSTERS = [(0, 13), (5, 8), (0, 0)]

level = mw.Grid(costs=[[ENTRY_COST[tile] for tile in line] for line in LEVEL])

# The monsters are in the way, but only for this question: the level is never edited.
cells, costs = mw.reachable(level, HERO, MOVE_POINTS, avoid=MONSTERS)
picture = np.array([list(line) for line in LEVEL])
picture[*cells.T] = costs.astype(int)
print("\n".join(map(" ".join, picture)))
print(f"The hero can reach {len(cells)} cells")

# One search from the hero serves every monster.
chase = mw.flow(level, HERO, avoid=MONSTERS)
for monster, is_seen in zip(MONSTERS, mw.line_of_sight(level, HERO, MONSTERS), strict=True):
    route = chase.route(monster)
    print(
        f"The {'visible' if is_seen else 'hidden'} monster at {monster} steps to "
        f"{route.cells[1]}, {route.cost:g} points from the hero"
    )

# To flee, make every cell a goal that is worth more the further it is from the hero.
threat = mw.distances(level, HERO)
anywhere = np.isfinite(threat)
flee = mw.flow(level, anywhere, goal_costs=-1.2 * threat[anywhere])
print(f"A wounded goblin at (3, 5) flees to {flee.route((3, 5)).cells[-1]}")
