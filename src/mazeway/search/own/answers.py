"""From what a user's function returned to a path that is known to be legal."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import pairwise
from typing import Any

from mazeway.cells import Cell, is_iterable, is_sequence, whole_number
from mazeway.grid import Grid
from mazeway.search.own.failures import Failure, OwnSearchError


def unrolled(answer: Any) -> Any:
    """A deque, an array or `reversed(path)` as a list. What has no order stays as it is."""
    has_order = is_iterable(answer) and not isinstance(answer, str | Mapping | Set)
    return list(answer) if has_order and not isinstance(answer, tuple) else answer


def as_path(name: str, answer: Any, dimensions: int) -> list[Cell]:
    """The cells of an unrolled answer. None and an empty list both mean that there is no route."""
    if answer is None:
        return []
    if is_sequence(answer):
        cells: list[Any] = [
            tuple(map(whole_number, cell)) if is_sequence(cell) else () for cell in answer
        ]
        if all(len(cell) == dimensions and None not in cell for cell in cells):
            return cells
    raise OwnSearchError(
        Failure.NOT_A_ROUTE,
        f"{name} returned {answer!r:.80}, which is not a list of cells. Return the cells from the "
        "start to the goal, or None if there is no route",
    )


def check_path(
    name: str,
    path: list[Cell],
    grid: Grid,
    ends: tuple[Cell, Cell],
    neighbours: Callable[[Cell], Iterable[Cell]],
) -> None:
    """Refuse a path that does not lead from the start to the goal by legal moves."""
    start, goal = ends
    if path[0] != start:
        is_backwards = (path[0], path[-1]) == (goal, start)
        advice = "It runs backwards; reverse it" if is_backwards else "Put the start first"
        reason = f"{name} returned a route that begins at {path[0]}, not at the start {start}"
        raise OwnSearchError(Failure.MISSING_START, f"{reason}. {advice}", path)
    for cell, following in pairwise(path):
        if following not in neighbours(cell):
            reason = f"{name} returned a route that {illegal_step(grid, cell, following)}"
            raise OwnSearchError(Failure.ILLEGAL_STEP, reason, path)
    if path[-1] != goal:
        reason = f"{name} returned a route that ends at {path[-1]}, not at the goal {goal}"
        advice = "Put the goal last, or return None if there is no route"
        raise OwnSearchError(Failure.MISSING_GOAL, f"{reason}. {advice}", path)


def illegal_step(grid: Grid, cell: Cell, following: Cell) -> str:
    step = f"from {cell} to {following}"
    advice = "Step only to the cells that neighbours gives"
    if following == cell:
        return f"has {cell} twice in a row. List each cell once"
    if not all(0 <= part < size for part, size in zip(following, grid.shape, strict=True)):
        return f"steps {step}, which is outside the maze. {advice}"
    offset = tuple(to - at for at, to in zip(cell, following, strict=True))
    if grid.walls[following] or offset in grid.movement.offsets:
        return f"steps through a wall, {step}. {advice}"
    return (
        f"jumps {step}, which is not its neighbour. Return only the cells of the route, "
        "not every cell that was visited"
    )
