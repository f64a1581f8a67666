"""Whether a search kept its promise on one maze."""

from collections import Counter

from mazeway.cells import Cell
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.search.own import Function, name_of, search_with, takes_cost
from mazeway.search.own.failures import Failure, OwnSearchError
from mazeway.search.routes import solve
from mazeway.views.captions import counted

PROMISES = {"any": "a route", "shortest": "a shortest route", "cheapest": "a cheapest route"}

FEW_VISITS = 5
"""A search that visits a cell once for each way into it, and once more, is not repeating itself."""


def broken_promise(
    function: Function, promise: str, grid: Grid, most_visits: int, patience: float
) -> OwnSearchError | None:
    """What went wrong, if anything. `most_visits` is how often one cell may be visited."""
    try:
        search = search_with(function, grid, patience=patience)
    except OwnSearchError as error:
        return error
    route, name = search.route, name_of(function)
    cell, times = most_visited(search.visits, route.start)
    if times > most_visits:
        reason = (
            f"{name} expands cells again and again: it asked {times:,} times for the neighbours "
            f"of {cell}. Mark a cell as seen when it joins the frontier, or pass over a cell that "
            "has been visited"
        )
        return OwnSearchError(Failure.REPEATED_VISITS, reason, route.cells)
    return worse_than_promised(function, promise, route, solve(grid))


def most_visited(visits: list[Cell], start: Cell) -> tuple[Cell, int]:
    """Each visit to the start begins a new round, as in iterative deepening, for the others."""
    rounds = 0
    counts: Counter[tuple[Cell, int]] = Counter({(start, 0): 0})
    for cell in visits:
        rounds += cell == start
        counts[cell, 0 if cell == start else rounds] += 1
    [((cell, _), times)] = counts.most_common(1)
    return cell, times


def worse_than_promised(
    function: Function, promise: str, route: Route, best: Route
) -> OwnSearchError | None:
    name, steps = name_of(function), counted(best.steps or 0, "step")
    if best and not route:
        reason = f"{name} found no route, but there is one of {steps}"
        if best.steps == 0:
            reason = f"{name} found no route when the start is the goal. The route is then [start]"
        return OwnSearchError(Failure.MISSED_ROUTE, reason)
    if promise == "any" or route.cost <= best.cost:
        return None
    if promise == "shortest":
        reason = f"{name} returned a route of {route.steps} steps, but the shortest has {steps}"
        return OwnSearchError(Failure.NOT_SHORTEST, reason, route.cells)
    reason = (
        f"{name} returned a route that costs {route.cost:g}, but the cheapest costs {best.cost:g}"
    )
    if not takes_cost(function):
        reason += ". To know what a move costs, take a fourth parameter, cost(cell, neighbour)"
    return OwnSearchError(Failure.NOT_CHEAPEST, reason, route.cells)
