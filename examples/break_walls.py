"""Find the shortest way out when you may break through up to k walls.

Where you stand is not enough to know where you can go: the state also holds the hammer
blows that are left.
"""

import numpy as np

import mazeway as mw

DUNGEON = mw.parse("""\
S#...#...#.
.#.#.#.#.#.
.#.#.#.#...
.#.#.#.###.
...#...#..E
""")
RUBBLE = DUNGEON.replace(walls=np.zeros(DUNGEON.shape))  # the same map with every wall down
GOAL = DUNGEON.goals[0]


def successors(state):
    here, blows = state
    for cell in RUBBLE.neighbours(here):
        if not DUNGEON.walls[cell]:
            yield (cell, blows), 1
        elif blows:
            yield (cell, blows - 1), 1


def steps_through_walls(state):
    """Never more than the steps that remain, so the answer is still the shortest."""
    (row, col), _ = state
    return abs(row - GOAL[0]) + abs(col - GOAL[1])


print(mw.render(DUNGEON))
for blows in range(3):
    way = mw.explore(
        (DUNGEON.start, blows), successors, lambda state: state[0] == GOAL, steps_through_walls
    )
    broken = [cell for cell, _ in way.states if DUNGEON.walls[cell]]
    print(f"k={blows}: {way.cost:g} steps, breaking {broken}")
