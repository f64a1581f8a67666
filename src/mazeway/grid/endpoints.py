"""A search's start and goals: their defaults, and the errors about them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway import wording
from mazeway.cells import Cell, as_cells, as_inside, form_of, is_sequence, refuse_set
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


def start_of(grid: Grid, start: ArrayLike | None) -> Cell:
    """The start of a search that has no goal, with its default filled in, checked."""
    any_cell = (0,) * len(grid.shape)
    return endpoints(grid, start, any_cell, nearest=True)[0]


def open_cells(grid: Grid, board: Board, given: Any, name: str) -> NDArray[np.int64]:
    """Open cells in the order given, a row for each. A single cell stays a 1D array."""
    refuse_set(given, name)
    given = list(given) if isinstance(given, Iterator) else given
    is_single = is_sequence(given) and len(given) > 0 and np.isscalar(given[0])
    try:
        cells = as_cells(given, name, grid.shape)
    except MazeError:
        for i, cell in enumerate(given if is_sequence(given) and not is_single else ()):
            as_inside(cell, f"{name}[{i}]", grid.shape)
        raise
    for i in np.flatnonzero(board.walls[*cells.T])[:1]:
        raise grid.wall_error(name if is_single else f"{name}[{i}]", tuple(cells[i].tolist()))
    return cells[0] if is_single else cells


def missing_error(grid: Grid, ends: list[str]) -> MazeError:
    ways = " and ".join(map(wording.option, ends))
    problem = f"this map has no {' or '.join(ends)}; give {ways} as {form_of(len(grid.shape))}"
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
