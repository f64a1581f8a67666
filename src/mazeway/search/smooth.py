"""Straight lines at any angle: `line_of_sight`, and `smooth` to turn a route into them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import as_cells
from mazeway.errors import MazeError
from mazeway.grid import Grid, checked_grid
from mazeway.kernels.sight import Smoother, are_clear, is_clear
from mazeway.results import Route
from mazeway.wording import option, setting

SQUARE_MOVES = (4, 8, 6, 18, 26)


def line_of_sight(grid: Grid, a: ArrayLike, b: ArrayLike) -> Any:
    """Whether the straight line from the centre of one cell to that of another is clear.

    >>> pillar = Grid(walls=[[0, 0, 0], [0, 1, 0]])
    >>> line_of_sight(pillar, (0, 0), (0, 2)), line_of_sight(pillar, (1, 0), (0, 2))
    (True, False)

    Walls and thin walls stop it, and so does a wall at either end. If it touches only the corner
    of a wall, the grid's `corners` decides, as for a diagonal move. With many cells (or a mask)
    as `a` or `b`, the answer is an array of booleans.
    """
    board = checked_grid(grid).board
    if needs := needs_for_lines(grid):
        raise MazeError(f"line_of_sight needs {' and '.join(needs)}")
    if (one := board.number(a)) and (other := board.number(b)):
        return is_clear(board, one, other)
    ends = [as_cells(cells, name, grid.shape) for cells, name in ((a, "a"), (b, "b"))]
    ones, others = map(board.indices, ends)
    if len(ones) != len(others) and 1 not in (len(ones), len(others)):
        raise MazeError(
            f"a has {len(ones)} cells but b has {len(others)}; give as many of each, or one cell "
            "as either"
        )
    clear = are_clear(board, *map(np.array, np.broadcast_arrays(ones, others)))
    return bool(clear[0]) if len(clear) == 1 and is_one_cell(a) and is_one_cell(b) else clear


def smooth(grid: Grid, route: Route) -> NDArray[np.int32]:
    """The cells of a route at which it must bend, with its ends and any stops: a row for each.

    >>> from mazeway import parse, solve
    >>> grid = parse("S##\\n.##\\n..G")
    >>> smooth(grid, solve(grid)).tolist()
    [[0, 0], [2, 0], [2, 2]]

    Each is in `line_of_sight` of the next. Where costs differ, a line replaces a part of the route
    only if it costs no more and enters no dearer cell. The waypoints are cells of the route, so
    another any-angle way may be cheaper. Without a route, there are no waypoints.
    """
    grid = checked_grid(grid).copy()
    check_smoothable(grid)
    if not isinstance(route, Route):
        raise MazeError(f"smooth needs a Route, as solve returns, not {type(route).__name__}")
    cells = grid.numbers(route.path, "the route's cell")
    path = np.array(route.path, np.int32, order="C").reshape(-1, len(grid.shape))
    if not len(path):
        return path
    exempt = cells if route.avoided is None else np.append(cells, grid.numbers(route.goals, "goal"))
    with grid.avoiding(grid.board, route.avoided, exempt) as board:
        smoother = Smoother(board, path)
        if (blocked := smoother.first_blocked()) is not None:
            raise MazeError(
                f"the route touches a wall of this grid at {tuple(path[blocked].tolist())}; "
                "solve on the grid as it is now, and smooth that route"
            )
        stops = [] if route.stops is None else grid.numbers(route.stops, "stop").tolist()
        kept = smoother.waypoints([*arrivals(cells, stops), len(path) - 1])
    waypoints: NDArray[np.int32] = path[kept]
    return waypoints


def check_smoothable(grid: Grid) -> None:
    if needs := needs_for_lines(grid) + ["no portals"] * bool(grid.portals):
        raise MazeError(
            f"{option('smooth')} needs {' and '.join(needs)}; on this grid, follow the route's path"
        )


def needs_for_lines(grid: Grid) -> list[str]:
    """What the grid would need for a straight line to mean a way across it, in words."""
    movement, needs = grid.movement, []
    if movement.moves not in SQUARE_MOVES:
        is_flat = movement.dimensions == 2
        needs.append(
            setting("moves", 4) + " or 8" if is_flat else setting("moves", 6) + ", 18 or 26"
        )
    if movement.wrap:
        needs.append("no wrap")
    if True in grid.board.rules:
        needs.append("no rule for each move")
    return needs


def is_one_cell(cells: Any) -> bool:
    return np.ndim(cells) == 1


def arrivals(cells: NDArray[np.intc], stops: list[int]) -> list[int]:
    """Where along a path it calls at each of a tour's stops."""
    path, positions = cells.tolist() if stops else [], [0]
    for stop in stops:
        positions.append(path.index(stop, positions[-1]))
    return positions
