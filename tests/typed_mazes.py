"""Mazes as people type them, with random symbols, headers and separators, and the right answers."""

import json
import random
from dataclasses import dataclass

import numpy as np
from drawn_mazes import carve

import mazeway as mw
from mazeway.wording import AmbiguityError

WALLS = "####XX**%%11@WB█+xO=0"
FLOORS = "....    000-_oO1"
MARKERS = ["SE", "SG", "SF", "AB", "se", "23", "o*", "@$", "PX", "IO", "MC", "RT", "^!", "SD", "K9"]
TITLES = ["Maze {n}", "Level {n}\n", "# maze number {n}", "The labyrinth\n=============", "{n}"]
FOOTERS = ["\nGood luck!", "Solved in {n} steps", "0 0"]


@dataclass
class Typed:
    text: str
    walls: np.ndarray
    ends: set
    """The start and the goal. Where nothing tells them apart, either way round is right."""


def typed_maze(seed):
    rng = random.Random(seed)
    walls, ends, marked = _layout(rng)
    while True:
        wall, floor, markers = rng.choice(WALLS), rng.choice(FLOORS), rng.choice(MARKERS)
        is_enclosed = walls[0].mean() > 0.7
        # On open ground nothing but habit shows the wall, so those mazes follow it.
        is_fair = is_enclosed or (wall != "0" and floor != "1")
        if is_fair and len({wall, floor, *markers}) == 4:
            break
    cells = np.where(walls, wall, floor)
    for cell, marker in zip(ends[:marked], markers, strict=False):
        cells[cell] = marker
    form = rng.choice(["", "", "", "", " ", ",", ", ", ";", "\t", "json", "python", "strings"])
    if form == floor == " " and not is_enclosed:
        form = ""  # Nothing would show which spaces are cells.
    if form == "json":
        text = json.dumps({"name": "demo", "maze": cells.tolist()}, indent=rng.choice([None, 2]))
    elif form == "python":
        text = "maze = [\n" + "".join(f"    {row},\n" for row in cells.tolist()) + "]\n"
    elif form == "strings":
        text = json.dumps(["".join(row) for row in cells], indent=1)
    else:
        rows = [form.join(row) for row in cells]
        is_written = not marked and walls[0].all()
        text = "\n".join(_surrounded(rows, walls.shape, ends if is_written else [], rng))
    if not marked and walls[0].all() and form in ("json", "python", "strings"):
        return typed_maze(rng.random())
    return Typed(text.replace("\n", rng.choice(["\n", "\n", "\r\n"])), walls, set(ends))


def _layout(rng):
    """The walls, the endpoints, and how many of those get a marker."""
    rows, cols, seed = rng.randint(3, 12), rng.randint(3, 12), rng.randrange(2**30)
    kind = rng.choice(["openings", "one opening", "markers", "markers", "written", "open ground"])
    if kind == "open ground":
        walls = np.random.default_rng(seed).random((rows + 3, cols + 3)) < 0.25
        walls[0, ::2] = False
        ends = [(0, 0), (rows + 2, rng.randint(1, cols))]
        walls[tuple(np.transpose(ends))] = False
        return walls, ends, 2
    walls = carve(rows, cols, seed, loops=rng.choice([0, 0.1]))
    first, last = 2 * rng.randrange(cols) + 1, 2 * rng.randrange(cols) + 1
    top = 0 if kind == "openings" else 1
    bottom = 2 * rows - ("opening" not in kind)
    walls[top, first] = walls[bottom, last] = False
    marked = {"openings": rng.choice([0, 2]), "one opening": 1, "markers": 2, "written": 0}[kind]
    return walls, [(top, first), (bottom, last)], marked


def _surrounded(rows, shape, written, rng):
    size = shape if (is_row_first := rng.random() < 0.5) else shape[::-1]
    above, below = [], []
    if written or rng.random() < 0.4:
        above.append(rng.choice([" ", " ", "\n", ","]).join(map(str, size)))
    base = rng.choice([0, 0, 1])
    for role, cell in zip(("Start", "Goal"), written, strict=False):
        first, second = np.add(cell if is_row_first else cell[::-1], base)
        above.append(f"{role}: ({first}, {second})" if len(rows) % 4 == 1 else f"{first} {second}")
    title, footer = (rng.choice(each).format(n=rng.randint(1, 40)) for each in (TITLES, FOOTERS))
    if rng.random() < 0.4 and (above or not title.isdigit()):
        above.insert(0, title)
    if rng.random() < 0.2 and (footer != "0 0" or any(line[0].isdigit() for line in above)):
        below.append(footer)
    return [*above, *rows, *below, *[""] * rng.randint(0, 2)]


def outcome(typed):
    """right; helped, if an error's offer gives the right maze; refused; or wrong."""
    try:
        return "right" if _is_right(typed, {}) else "wrong"
    except AmbiguityError as error:
        offers = error.offers
    except mw.MazeError:
        return "refused"
    for keywords in offers:
        try:
            if _is_right(typed, keywords):
                return "helped"
        except mw.MazeError:
            continue
    return "refused"


def _is_right(typed, keywords):
    grid = mw.parse(typed.text, **keywords)
    start, goals = grid.endpoints()
    is_plain = grid.exits is None and grid.costs is None
    return is_plain and np.array_equal(grid.walls, typed.walls) and {start, *goals} == typed.ends
