"""A grid as text that reads back."""

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps
from mazeway.grid import Grid
from mazeway.moves import DOWN, LEFT, RIGHT, UP

Characters = NDArray[np.uint8]


def to_text(grid: Grid) -> str:
    """The grid in `#` and `.`, or as wall art if it has thin walls, with `S` and `E`.

    A grid that holds more than text can, such as costs, is refused.
    """
    if lost := lost_in_text(grid):
        raise MazeError(
            f"saving this grid as text would lose its {' and '.join(lost)}; "
            "save it as a picture, or first drop them with grid.replace"
        )
    # With an endpoint missing, a gap in the border must not be read back as that endpoint.
    has_both = bool(grid.start and grid.goals)
    # A lone room has no doors, and filled in would look like a frame round three cells.
    exits = grid.exits if grid.shape != (1, 1) else None
    if exits is not None:
        cells = _pick(" #", grid.walls)
    else:
        in_doubt = not has_both and border_gaps(grid.walls)
        cells = _pick("01" if in_doubt else ".#", grid.walls)
    for goal in grid.goals:
        cells[goal] = ord("E")
    if grid.start is not None:
        cells[grid.start] = ord("S")
    if exits is not None:
        cells = _wall_art(cells, exits, gaps=has_both)
    return np.pad(cells, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()


def lost_in_text(grid: Grid) -> list[str]:
    """What the grid holds that text cannot."""
    ends = [grid.start, *grid.goals] if grid.start else grid.goals
    held = {
        "costs": grid.costs is not None and bool((grid.costs[~grid.walls] != 1).any()),
        "portals": bool(grid.portals),
        "joined edges (wrap)": grid.wrap,
        "choice of moves": grid.moves != 4,
        "goal under the start": grid.start in grid.goals,
        "wall under an endpoint": any(grid.walls[cell] for cell in ends),
    }
    return [name for name, present in held.items() if present]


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
