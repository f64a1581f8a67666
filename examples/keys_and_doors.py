"""Escape a castle in which each door (a capital) needs its key (the small letter).

The state is the cell and the keys in hand, so a corridor may be walked more than once.
"""

import mazeway as mw

CASTLE = """\
#############
#a..#...B..>#
###.#.#######
#...@...A..b#
#.#####.#####
#..c#...C...#
#############
""".splitlines()
TILES = {(row, col): tile for row, line in enumerate(CASTLE) for col, tile in enumerate(line)}
START = next(cell for cell, tile in TILES.items() if tile == "@")
FLOOR = mw.Grid(walls=[[tile == "#" for tile in line] for line in CASTLE])


def successors(state):
    here, keys = state
    for cell in FLOOR.neighbours(here):
        tile = TILES[cell]
        is_locked = tile.isupper() and tile.lower() not in keys
        if not is_locked:
            yield (cell, keys | {tile} if tile.islower() else keys), 1


way = mw.explore((START, frozenset()), successors, lambda state: TILES[state[0]] == ">")
letters = dict.fromkeys(TILES[cell] for cell, _ in way.states if TILES[cell].isalpha())
print("\n".join(CASTLE))
print(f"Out in {way.cost:g} steps, by way of {', '.join(letters)}")
