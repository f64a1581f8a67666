"""Cross a frozen lake in the fewest pushes. You slide until a rock or the shore stops you.

The state is only a cell, but a move is a whole slide, and you must come to rest on the goal.
"""

from itertools import pairwise

import mazeway as mw

LAKE = mw.parse("""\
S...#....
........#
.#.......
.......E.
#......#.
...#.....
.....#...
""")
ROWS, COLS = LAKE.shape
PUSHES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def slide(cell, push):
    down, right = PUSHES[push]
    while True:
        ahead = cell[0] + down, cell[1] + right
        if not (0 <= ahead[0] < ROWS and 0 <= ahead[1] < COLS) or LAKE.walls[ahead]:
            return cell
        cell = ahead


way = mw.explore(
    LAKE.start,
    successors=lambda cell: [(slide(cell, push), 1) for push in PUSHES],
    is_goal=lambda cell: cell in LAKE.goals,
)
pushes = [
    next(push for push in PUSHES if slide(here, push) == there)
    for here, there in pairwise(way.states)
]
print(mw.render(LAKE))
print(f"{way.cost:g} pushes: {', '.join(pushes)}")
