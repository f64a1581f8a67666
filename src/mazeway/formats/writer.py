"""A grid as text that reads back."""

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps
from mazeway.grid import Grid
from mazeway.moves import DOWN, LEFT, RIGHT, UP, move_order, order_text
from mazeway.wording import setting

Characters = NDArray[np.uint8]

# The entries of a grid's description that text may hold. It loses any other that is set.
_KEPT = {"walls", "exits", "start", "goal", "order"}
_NOUNS = {
    "moves": "choice of moves",
    "wrap": "joined edges (wrap)",
    "allowed_moves": "rule for each move",
    "move_costs": "rule for each move",
    "frame": "place in the world",
}
_GOAL_UNDER_START, _WALL_UNDER_END = "goal under the start", "wall under an endpoint"


def to_text(grid: Grid) -> str:
    """The grid in `#` and `.`, or as wall art if it has thin walls, with `S` and `E`.

    A grid that holds more than text can, such as costs, is refused.
    """
    if lost := lost_in_text(grid):
        raise MazeError(
            f"saving this grid as text would lose its {' and '.join(lost)}; save it as .npz, "
            f"which keeps everything{_plain_maze_advice(grid, lost)}"
        )
    order = "" if grid.order is None else f"order: {_order_letters(grid)}\n"
    return (_levels(grid) if len(grid.shape) == 3 else _flat(grid)) + order


def lost_in_text(grid: Grid) -> list[str]:
    """What the grid holds that text cannot."""
    held = grid.description()
    plain = Grid(walls=np.zeros((1,) * len(grid.shape), bool)).description()
    harmless = set(_KEPT)
    if held["moves"] == plain["moves"]:  # there are no diagonals
        harmless |= {"corners", "diagonal_cost"}
    if held["costs"] is not None and np.isin(held["costs"], (1, np.inf)).all():
        harmless.add("costs")
    lost = [
        _NOUNS.get(name, name.replace("_", " "))
        for name, value in held.items()
        if name not in harmless and (isinstance(value, np.ndarray) or value != plain[name])
    ]
    walls, ends = grid.walls, [grid.start, *grid.goals] if grid.start else grid.goals
    lost += ["order"] * (grid.order is not None and not _order_letters(grid).isalpha())
    lost += [_GOAL_UNDER_START] * (grid.start in grid.goals)
    lost += [_WALL_UNDER_END] * any(walls[cell] for cell in ends)
    return list(dict.fromkeys(lost))


def _plain_maze_advice(grid: Grid, lost: list[str]) -> str:
    if setting("walls", 1) != "walls=1":  # only a user of the library can follow it
        return ""
    kept = ["walls=grid.walls", *["exits=grid.exits"] * (grid.exits is not None)]
    if _GOAL_UNDER_START not in lost and _WALL_UNDER_END not in lost:
        kept += ["start=grid.start", "goal=grid.goals"]
    return f", or save the plain maze: Grid({', '.join(kept)})"


def _order_letters(grid: Grid) -> str:
    if isinstance(grid.order, str):
        return grid.order
    return order_text(grid.movement, move_order(grid.movement, grid.order, ""))


def _flat(grid: Grid) -> str:
    # With an endpoint missing, a gap in the border must not be read back as that endpoint.
    has_both = bool(grid.start and grid.goals)
    # A lone room has no doors, and filled in would look like a frame round three cells.
    if grid.exits is not None and grid.shape != (1, 1):
        return _lines(_wall_art(_marked(grid, " #"), grid.exits, gaps=has_both))
    return _lines(_marked(grid, "01" if not has_both and border_gaps(grid.walls) else ".#"))


def _levels(grid: Grid) -> str:
    return " ".join(map(str, grid.shape)) + "\n" + "\n".join(map(_lines, _marked(grid, ".#")))


def _marked(grid: Grid, open_and_wall: str) -> Characters:
    cells = _pick(open_and_wall, grid.walls)
    for goal in grid.goals:
        cells[goal] = ord("E")
    if grid.start is not None:
        cells[grid.start] = ord("S")
    return cells


def _lines(cells: Characters) -> str:
    return np.pad(cells, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()


def _pick(characters: str, choices: NDArray[np.bool_ | np.uint8]) -> Characters:
    picked: Characters = np.frombuffer(characters.encode(), np.uint8)[choices.view(np.uint8)]
    return picked


def _wall_art(cells: Characters, exits: NDArray[np.uint8], gaps: bool) -> Characters:
    rows, cols = cells.shape
    art = np.full((2 * rows + 1, 4 * cols + 1), ord(" "), np.uint8)
    above = _ways_through(exits, DOWN, UP, gaps)
    for offset in (1, 2, 3):
        art[::2, offset::4] = _pick("-v^ " if offset == 2 else "-   ", above)
        art[1::2, offset::4] = cells if offset == 2 else _pick(" #", cells == ord("#"))
    art[1::2, ::4] = _pick("|>< ", _ways_through(exits.T, RIGHT, LEFT, gaps).T)
    art[::2, ::4] = ord("+")
    return art


def _ways_through(exits: NDArray[np.uint8], on: int, back: int, gaps: bool) -> NDArray[np.uint8]:
    """For each boundary between rows: 0 shut, 1 onward only, 2 back only, 3 open."""
    onward, backward = ((exits & way != 0).view(np.uint8) for way in (on, back))
    inner = onward[:-1] + 2 * backward[1:]
    border = np.uint8(3 * gaps)
    return np.concatenate([backward[:1] * border, inner, onward[-1:] * border])
