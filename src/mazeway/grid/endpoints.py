"""A search's start and goals: the defaults, and the errors. These are methods of `Grid`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from mazeway import wording
from mazeway.cells import Cell, form_of
from mazeway.errors import MazeError
from mazeway.kernels.model.board import Board

if TYPE_CHECKING:
    from mazeway.grid import Grid


def endpoints(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    nearest: bool = False,
    board: Board | None = None,
) -> tuple[Cell, list[Cell]]:
    """The start and the goals of a search, with defaults filled in, checked.

    Pass the `board` that will be searched: another thread may update the grid meanwhile.
    """
    board = board or grid.board
    start = grid.start if start is None else start
    goal = (grid._goals or None) if goal is None else goal
    first, last = start, goal
    if start is None or goal is None:
        if grid.source.needs_endpoints:
            raise missing_error(grid, ["start"] * (start is None) + ["goal"] * (goal is None))
        corners = (0,) * len(grid.shape), tuple(side - 1 for side in grid.shape)
        usual = grid.source.default_endpoints or corners
        first, last = usual[0] if start is None else start, usual[1] if goal is None else goal
    source = board.cell(grid.number(first, "start"))
    goals = list(map(board.cell, dict.fromkeys(grid.numbers(last, "goal").tolist())))
    if not goals:
        raise MazeError("goal is empty; give at least one cell")
    if not board.open_cell(source):
        raise grid.wall_error("start", source, assumed=start is None)
    for cell in () if nearest else goals:
        if not board.open_cell(cell):
            raise grid.wall_error("goal", cell, assumed=goal is None)
    return source, goals


def missing_error(grid: Grid, ends: list[str]) -> MazeError:
    ways = " and ".join(wording.setting(end, (0,) * len(grid.shape)) for end in ends)
    problem = f"this map has no {' or '.join(ends)}; give {form_of(len(grid.shape))}, as in {ways}"
    if grid.resolution:
        is_command = wording.option("start") != "start"
        way = f"{wording.option(ends[0] + '_xy')} X,Y" if is_command else "grid.to_cell(x, y)"
        problem += f", or a point of the world with {way}"
    return MazeError("; ".join(filter(None, [problem, grid.source.endpoint_hint])))


def wall_error(grid: Grid, what: str, cell: Cell, assumed: bool = False) -> MazeError:
    """The error for an endpoint on a wall."""
    problem = f"{what} {cell} is on a wall; choose an open cell, as {form_of(len(cell))}"
    if frame := grid.source.frame:
        x, y = grid.to_world(cell)
        problem = (
            f"{what} {cell} is on a wall, at x={x:g}, y={y:g} {frame.unit}; choose an open cell"
        )
    if assumed:
        problem = f"no {what} is marked, and the corner {cell} is a wall; give a {what}"
    return MazeError("; ".join(filter(None, [problem, grid.source.wall_hint])))
