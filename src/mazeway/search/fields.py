"""Searches that describe many cells at once: distances, flows, move ranges and regions."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell, is_number, refuse_set
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.grid.arrays import one_or_each
from mazeway.grid.endpoints import start_of
from mazeway.kernels import fields
from mazeway.kernels.dispatch import search
from mazeway.kernels.regions import label_regions
from mazeway.kernels.runs.run import Run
from mazeway.quantities import MAX_COST, ROUNDING, as_cost, checked_progress, cost_limit
from mazeway.results import Route

Numbers = NDArray[np.intc]
Costs = NDArray[np.float64]


def distances(
    grid: Grid,
    sources: ArrayLike | None = None,
    max_cost: float | None = None,
    progress: Progress | None = None,
    *,
    source_costs: ArrayLike | None = None,
    avoid: ArrayLike | None = None,
) -> Costs:
    """Each cell's cost from the nearest source; inf where it is unreached or past `max_cost`.

    >>> distances(Grid(walls=[[0, 0, 0, 0]]), (0, 0), max_cost=2).tolist()
    [[0.0, 1.0, 2.0, inf]]

    Args:
        sources: One cell, many or a mask; by default the grid's start.
        source_costs: What each source costs to begin with. It may be negative.
        avoid: Cells that are blocked for this query alone. The sources are exempt.
    """
    grid = checked_grid(grid).copy()
    if sources is None:
        sources = start_of(grid, None)
    cells, costs = checked_sources(grid, sources, source_costs, "source")
    with field_run(grid, cells, costs, max_cost, avoid, progress) as run:
        return whole_field(run, costs)


def reachable(
    grid: Grid, start: ArrayLike | None, max_cost: float, avoid: ArrayLike | None = None
) -> tuple[NDArray[np.int32], Costs]:
    """The cells within `max_cost` of the start, in reading order, and the cost of each.

    >>> cells, costs = reachable(Grid(walls=[[0, 0, 0, 0]]), (0, 1), 1)
    >>> cells.tolist(), costs.tolist()
    ([[0, 0], [0, 1], [0, 2]], [1.0, 0.0, 1.0])

    The time follows the size of the answer, not of the grid.
    """
    grid = checked_grid(grid).copy()
    first = start_of(grid, start)
    limit = as_cost(max_cost, "max_cost", allow_inf=True)
    with field_run(grid, grid.board.indices(first), None, limit, avoid, None) as run:
        search(run, "field")
        numbers, costs = fields.reached(run)
    return grid.board.cells(numbers), costs


@dataclass(frozen=True, eq=False, repr=False)
class Flow:
    """The cheapest way from every cell to the nearest goal, on the grid as it was."""

    grid: Grid
    distances: Costs
    """The cost from each cell to its nearest goal, plus any goal cost; inf without a route."""
    _goals: Numbers
    _goal_costs: Costs | None
    _tree: tuple[Any, Any]
    _avoided: NDArray[np.int32] | None
    _max_cost: float

    @cached_property
    def goals(self) -> list[Cell]:
        return list(map(self.grid.board.cell, dict.fromkeys(self._goals.tolist())))

    @cached_property
    def goal_index(self) -> NDArray[np.int32]:
        """For each cell, the index of the goal that it goes to, among those given; or -1."""
        board, labels = self.grid.board, np.full(self.grid.shape, -1, np.intc)
        order = np.arange(len(self._goals))
        if self._goal_costs is not None:
            order = np.argsort(self._goal_costs, kind="stable")
        order = order[fields.is_source(self._tree, self._goals[order])][::-1]  # the best is last
        labels[*board.cells(self._goals[order]).T] = order
        labels[np.isinf(self.distances)] = -1
        fields.spread_labels(board, self._tree, self.distances, labels.ravel())
        labels.flags.writeable = False
        return labels

    def route(self, cell: ArrayLike) -> Route:
        """The route from a cell, in time proportional to its length.

        The cell may be avoided. If diagonals must keep off corners, and the grid has a rule, mean
        pricing or its own list of moves, such a cell takes a new search.
        """
        grid, board = self.grid, self.grid.board
        start = board.cell(grid.number(cell, "start"))
        if not board.open_cell(start):
            raise grid.wall_error("start", start)
        first, cost = start, self.distances.item(start)
        if cost == math.inf and self._avoided is not None:
            if may_round_own_corner(grid) and (is_own := (self._avoided == start).all(1)).any():
                return replace(
                    self._avoiding(self._avoided[~is_own]).route(start),
                    grid=grid,
                    avoided=self._avoided,
                )
            first, cost = self._step_out(start)
        path = fields.way_to_source(board, self._tree, board.number(first) * (cost < math.inf))
        if len(path) and self._goal_costs is not None:
            cost -= self.distances.item(*path[-1])
        if len(path) and first != start:
            path = np.vstack([np.array(start, np.intc), path])
        return Route(len(path) > 0, path, cost, 0, grid, start, self.goals, self._avoided)

    def __repr__(self) -> str:
        return f"Flow(shape={self.grid.shape}, goals={len(self._goals)})"

    def _avoiding(self, cells: NDArray[np.int32]) -> Flow:
        goals = self.grid.board.cells(self._goals)
        return flow(
            self.grid, goals, goal_costs=self._goal_costs, max_cost=self._max_cost, avoid=cells
        )

    def _step_out(self, start: Cell) -> tuple[Cell, float]:
        """The best first move for a unit that stands on an avoided cell, and its whole cost."""
        exempt = np.append(self._goals, self.grid.board.indices(start))
        with self.grid.avoiding(self.grid.board, self._avoided, exempt) as board:
            links = self.grid.links(start, board)
        totals = [(cost + self.distances.item(cell), cell) for cell, cost in links.items()]
        cost, cell = min(totals, default=(math.inf, start))
        return cell, cost if cost <= self._max_cost else math.inf


def may_round_own_corner(grid: Grid) -> bool:
    """Whether a cheapest route can take a diagonal past the cell that it began in.

    A field has no such diagonal beside an avoided cell. With the usual moves and prices, none is
    missed: a move from the start itself ends at the same cell, and costs no more.
    """
    movement = grid.movement
    is_usual = not isinstance(movement.moves, tuple) and grid.pricing == "enter"
    if is_usual and True not in grid.board.rules:
        return False
    return movement.corners != "always" and movement.has_diagonals


def flow(
    grid: Grid,
    goals: ArrayLike | None = None,
    progress: Progress | None = None,
    *,
    goal_costs: ArrayLike | None = None,
    max_cost: float | None = None,
    avoid: ArrayLike | None = None,
) -> Flow:
    """One search on reversed moves, whose `route(cell)` then serves any number of agents.

    >>> flow(Grid(walls=[[0, 0, 0]]), (0, 0)).route((0, 2)).cells
    [(0, 2), (0, 1), (0, 0)]

    Args:
        goals: One cell, many or a mask; by default the grid's own.
        goal_costs: What it costs to end at each goal. It may be negative.
        max_cost: Cells that are further than this have no route.
        avoid: Cells that no route may enter. The goals are exempt.
    """
    grid = checked_grid(grid).copy()
    cells, costs = checked_sources(grid, grid.goals if goals is None else goals, goal_costs, "goal")
    avoided = None if avoid is None else grid.board.cells(grid.numbers(avoid, "avoid"))
    with field_run(grid, cells, costs, max_cost, avoided, progress) as run:
        run.backward = True
        field = whole_field(run, costs)
        field.flags.writeable = False  # `route` relies on it
        limit = run.max_cost + (0 if costs is None else costs.min())
        return Flow(grid, field, cells, costs, fields.tree_of(run), avoided, limit)


def regions(grid: Grid, progress: Progress | None = None) -> NDArray[np.int32]:
    """A label for each connected region, from 1 in reading order; 0 on walls.

    >>> regions(Grid(walls=[[0, 1, 0]])).tolist()
    [[1, 0, 2]]

    The direction of one-way moves is ignored.
    """
    return label_regions(Run(checked_grid(grid).board, progress=checked_progress(progress)))


def checked_sources(grid: Grid, given: Any, costs: Any, what: str) -> tuple[Numbers, Costs | None]:
    """The numbers of open cells, as given, and what each costs to begin with."""
    cells = grid.numbers(given, what)
    if not len(cells):
        raise MazeError(f"give at least one {what}")
    if wall := grid.board.first_blocked(cells):
        raise grid.wall_error(what, grid.board.cell(wall))
    if costs is None:
        return cells, None
    refuse_set(given, f"{what}s")
    costs = one_or_each(costs, f"{what}_costs", len(cells)).astype(np.float64, copy=False)
    if not (costs.min() >= -MAX_COST and costs.max() <= MAX_COST):
        bad = costs[~(abs(costs) <= MAX_COST)][0]
        raise MazeError(f"{what}_costs must be finite, not {bad}; leave that {what} out")
    return cells, costs


@contextmanager
def field_run(
    grid: Grid, cells: Numbers, costs: Costs | None, max_cost: Any, avoid: Any, progress: Any
) -> Iterator[Run]:
    """A run from the sources. Their costs are shifted so that the lowest is 0, as kernels need."""
    if len(cells) > 1 and not (cells[1:] > cells[:-1]).all():
        order = np.argsort(cells) if costs is None else np.lexsort((costs, cells))
        order = order[np.diff(cells[order], prepend=0) != 0]  # the cheapest of any repeats
        cells, costs = cells[order], None if costs is None else costs[order]
    with grid.avoiding(grid.board, avoid, cells) as board:
        run = Run(board, progress=checked_progress(progress))
        if costs is None:
            run.max_cost = cost_limit(max_cost)
        elif max_cost is not None:
            is_negative = is_number(max_cost) and max_cost < 0
            limit = -as_cost(-max_cost, "-max_cost") if is_negative else cost_limit(max_cost)
            run.max_cost = (limit - costs.min()) * ROUNDING
        run.set_sources(cells, None if costs is None else costs - costs.min())
        yield run


def whole_field(run: Run, costs: Costs | None) -> Costs:
    field = fields.whole_field(run)
    if costs is not None:
        field += costs.min()
    return field
