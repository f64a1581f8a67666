"""`tour`: one route through many stops, in a cheap order."""

from __future__ import annotations

import math
from collections.abc import Set
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell, as_cells, as_flag
from mazeway.errors import MazeError
from mazeway.grid import Grid, Progress, checked_grid
from mazeway.grid.endpoints import open_cells, start_of
from mazeway.kernels.itinerary import LocalSearch, best_order
from mazeway.quantities import checked_progress
from mazeway.results import Route
from mazeway.search.batch import solve_many
from mazeway.search.fields import flow
from mazeway.search.matrix import distance_matrix
from mazeway.search.routes import solve
from mazeway.wording import setting

MOST_STOPS = 5_000  # their matrix takes 200 MB
MOST_EXACT_STOPS = 15
KICKS_A_STOP = 100
MOST_KICKS = 100_000


@dataclass(slots=True, eq=False, repr=False)
class Tour(Route):
    """A route through many stops."""

    order: list[int] = field(default_factory=list)
    """The stops as it visits them, each by its index in the list that was given."""


def tour(
    grid: Grid,
    start: ArrayLike | None,
    stops: ArrayLike,
    goal: ArrayLike | None = None,
    in_order: bool = False,
    progress: Progress | None = None,
) -> Tour:
    """One route from the start through every stop.

    >>> trip = tour(Grid(walls=[[0] * 9]), (0, 3), [(0, 8), (0, 1), (0, 5)])
    >>> trip.order, trip.cost
    ([1, 2, 0], 9.0)

    Up to 15 stops, the order is the cheapest there is. Beyond that it comes from a local search.
    If no route reaches them all, the result is false and its path is empty.

    Args:
        start: A cell, or None for the grid's own start.
        stops: Cells, or a boolean array of the grid's shape.
        goal: Where to end: the start again for a round trip, or the cheapest of several cells.
            By default the route ends at its last stop.
        in_order: Visit the stops in the order given.
        progress: Called now and then while the costs between stops are found, with the share done.
    """
    grid = checked_grid(grid).copy()
    in_order, progress = as_flag(in_order, "in_order"), checked_progress(progress)
    first = start_of(grid, start)
    goals = [] if goal is None else grid.endpoints(first, goal)[1]
    if isinstance(stops, Set) and not in_order:
        stops = as_cells(stops, "stops", grid.shape)
    cells = np.atleast_2d(open_cells(grid, grid.board, stops, "stops"))
    order = list(range(len(cells)))
    if not in_order and len(cells) > 1:
        order = cheap_order(stop_costs(grid, first, cells, goals, progress))

    points = np.array([first, *cells[order]], np.int32)
    legs = list(solve_many(grid, points[:-1], points[1:]))
    legs += [solve(grid, points[-1], goals)] if goals else []
    found = all(legs)
    path = np.concatenate([points[:1], *(leg.path[1:] for leg in legs)]) if found else points[:0]
    cost, expanded = math.fsum(leg.cost for leg in legs), sum(leg.expanded for leg in legs)
    goals = goals or [tuple(points[-1].tolist())]
    return Tour(found, path, cost, expanded, grid, first, goals, stops=points[1:], order=order)


def stop_costs(
    grid: Grid, start: Cell, stops: NDArray[np.int64], goals: list[Cell], progress: Progress | None
) -> NDArray[np.float64]:
    """The matrix of costs between the start, the stops and, last, the end of the tour."""
    if len(stops) > MOST_STOPS:
        raise MazeError(
            f"a tour puts at most {MOST_STOPS:,} stops in order, and there are {len(stops):,}; "
            f"split them into areas, or order them yourself and add {setting('in_order', True)}"
        )
    points = np.array([start, *stops])
    costs = np.pad(distance_matrix(grid, points, progress=progress), (0, 1))
    if goals:  # without one, it costs nothing to end anywhere
        costs[:-1, -1] = flow(grid, goals).distances[tuple(points.T)]
    return costs


def cheap_order(costs: NDArray[np.float64]) -> list[int]:
    """The stops, numbered from 0, between the first row of the matrix and the last."""
    stops = len(costs) - 2
    order = first_order(costs)
    if np.isfinite(costs[order[:-1], order[1:]]).all():
        is_few, kicks = stops <= MOST_EXACT_STOPS, min(KICKS_A_STOP * stops, MOST_KICKS)
        order = best_order(costs) if is_few else LocalSearch(costs, order).improved(kicks)
    return [point - 1 for point in order[1:-1]]


def first_order(costs: NDArray[np.float64]) -> list[int]:
    """A first order: always go to the nearest of the stops that can reach the most others.

    With one-way moves, a stop that leads to another reaches all that the other does, and so must
    come first. Hence if this order has no route, no order has.
    """
    reach = np.isfinite(costs[:, 1:-1]).sum(axis=1)
    order, left = [0], np.arange(1, len(costs) - 1)
    while len(left):
        choices = left[reach[left] == reach[left].max()]
        order.append(int(choices[costs[order[-1], choices].argmin()]))
        left = left[left != order[-1]]
    return [*order, len(costs) - 1]
