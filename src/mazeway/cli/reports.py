"""Routes and searches in words, in a table and as JSON."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cli.searches import Summary
from mazeway.grid import Grid
from mazeway.results import Route


def number(value: float) -> str:
    return f"{value:.10g}"


def cell_line(points: NDArray[Any]) -> str:
    """Cells or points as `--start` and `--start-xy` take them."""
    return " ".join(",".join(map(number, point)) for point in points.tolist())


def length(points: NDArray[Any]) -> float:
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())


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
        "path": route.path,
        "start": route.start,
        "goal": last_cell(route) if route.found else route.goals[0],
        "shape": route.grid.shape,
    }
    return result | {"goals": route.goals} if len(route.goals) > 1 else result


def maze_json(grid: Grid) -> dict[str, Any]:
    ends = {"shape": grid.shape, "start": grid.start, "goal": grid.goals[0]}
    thin_walls = {} if grid.exits is None else {"exits": grid.exits}
    return ends | {"walls": grid.walls.view(np.uint8)} | thin_walls


def search_json(summary: Summary) -> dict[str, Any]:
    method = {"algorithm": summary.algorithm, "order": summary.order} | summary.search.guide
    return method | route_json(summary.route) | {"visited": summary.visited}


def summary_table(summaries: Sequence[Summary]) -> str:
    rows = [["Algorithm", "Order", "Found", "Steps", "Cost", "Visits"]]
    for search, algorithm, order, route, _ in summaries:
        name = search.label if algorithm == search.algorithm.name else f"auto ({algorithm})"
        size = ["-", "-"] if route.steps is None else [str(route.steps), number(route.cost)]
        if order and "(" in order and "order" not in search.keywords and not route.grid.order:
            order = "default"  # as offsets, 26 moves would fill three lines
        rows.append([name, order or "-", "yes" if route else "no", *size, str(route.expanded)])
    return table(rows, "<<<>>>")


def table(rows: list[list[str]], alignments: str) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map("{:{}{}}".format, row, alignments, widths)) for row in rows)
