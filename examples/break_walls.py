"""Find the shortest way out when you may break through up to k walls.

Where you stand is not enough to know where you can go: the state also holds the hammer
blows that are left.
"""

import mazeway as mw

DUNGEON = mw.parse("""\
S#...#...#.
.#.#.#.#.#.
.#.#.#.#...
.#.#.#.###.
...#...#..E
""")
ROWS, COLS = DUNGEON.shape
GOAL = DUNGEON.goals[0]


def successors(state):
    (row, col), blows = state
    for cell in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= cell[0] < ROWS and 0 <= cell[1] < COLS:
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
