"""Routes and searches in words, in a table and as JSON."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeway.results import Route, Trace


class Summary(NamedTuple):
    """What the table needs of a search. A trace has it too."""

    algorithm: str
    order: str | None
    route: Route


def number(value: float) -> str:
    return f"{value:.10g}"


def cell_line(points: NDArray[Any]) -> str:
    """Cells or points as `--start` and `--start-xy` take them."""
    return " ".join(f"{number(first)},{number(second)}" for first, second in points.tolist())


def length(points: NDArray[Any]) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum())


def last_cell(route: Route) -> tuple[int, ...]:
    return tuple(route.path[-1].tolist())


def outcome(route: Route, bound: str) -> str:
    """One sentence on the result of a search. `bound` names the limit that it kept to, if any."""
    size = f"{route.steps} step{'' if route.steps == 1 else 's'}, cost {number(route.cost)}"
    if route.found:
        return f"Route from {route.start} to {last_cell(route)}: {size}"
    goals = route.goals[0] if len(route.goals) == 1 else f"any of {len(route.goals)} goals"
    failure = f"No route from {route.start} to {goals}" + (f" within {bound}" if bound else "")
    if route.steps is None:
        return failure
    return f"{failure}; the nearest cell is {last_cell(route)}: {size}"


def route_json(route: Route) -> dict[str, Any]:
    result = {
        "found": route.found,
        "steps": route.steps,
        "cost": None if route.steps is None else route.cost,
        "path": route.path.tolist(),
        "start": route.start,
        "goal": last_cell(route) if route.found else route.goals[0],
        "shape": route.grid.shape,
    }
    return result | {"goals": route.goals} if len(route.goals) > 1 else result


def trace_json(trace: Trace) -> dict[str, Any]:
    search = {"algorithm": trace.algorithm, "order": trace.order}
    return search | route_json(trace.route) | {"visited": trace.visited.tolist()}


def summary_table(searches: Sequence[Summary | Trace]) -> str:
    rows = [["Algorithm", "Order", "Found", "Steps", "Cost", "Visits"]]
    for search in searches:
        route = search.route
        size = ["-", "-"] if route.steps is None else [str(route.steps), number(route.cost)]
        found = "yes" if route.found else "no"
        rows.append([search.algorithm, search.order or "-", found, *size, str(route.expanded)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map("{:{}{}}".format, row, "<<<>>>", widths)) for row in rows)
