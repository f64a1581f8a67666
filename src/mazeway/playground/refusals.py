"""Why a search cannot run, in the page's words, and a change of settings that gets past it."""

from typing import Any

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playground.wording import LABELS
from mazeway.search.algorithms import ALGORITHMS, Algorithm

Remedy = dict[str, Any]
"""A button's `label`, and what it changes: the maze's `rules`, or the search's `wish`."""


class RefusalError(MazeError):
    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


def settling_for_nearest(algorithm: Algorithm) -> Remedy:
    if "nearest" in algorithm.options:
        return {"label": LABELS["nearest"], "wish": {"nearest": True}}
    wish = {"algorithm": "dijkstra", "nearest": True}
    return {"label": f"{LABELS['nearest']}, with Dijkstra", "wish": wish}


def check_endpoints(grid: Grid, drawn: Grid, algorithm: Algorithm, options: dict[str, Any]) -> None:
    """`grid` is the `drawn` maze with its walls grown by the agent's radius."""
    goals = [] if options.get("nearest") else drawn.goals
    for letter, cell in [("S", drawn.start), *(("E", goal) for goal in goals)]:
        if cell is None or not grid.walls[cell]:
            continue
        problem = f"{letter} is too near a wall: move it, or lower “{LABELS['radius']}”"
        if drawn.walls[cell]:
            problem = f"{letter} is on a wall: move it, or erase the wall"
        raise RefusalError(problem, settling_for_nearest(algorithm) if letter == "E" else None)


def check_agent(grid: Grid) -> None:
    if grid.exits is not None or grid.moves == "hex":
        lacks = "hex moves" if grid.exits is None else "thin walls"
        raise MazeError(
            f"“{LABELS['radius']}” and “{LABELS['soft_cost']}” do not work with {lacks}; clear them"
        )


def of_search(error: MazeError, grid: Grid, algorithm: Algorithm) -> MazeError:
    """Only jump point search asks anything of the maze."""
    if algorithm is not ALGORITHMS["jps"]:
        return error
    if needs := grid.irregularities():
        remedy = {"label": "Use A*", "wish": {"algorithm": "astar"}}
        return RefusalError(f"{algorithm.title} needs {' and '.join(needs)}", remedy)
    if grid.moves != 8:
        remedy = {"label": "Use 8-way moves", "rules": {"moves": 8}}
        return RefusalError(f"{algorithm.title} needs 8-way moves", remedy)
    return error


def of_smoothing(error: MazeError) -> MazeError:
    remedy = {"label": "Do not smooth", "wish": {"smooth": False}}
    return RefusalError(str(error).partition(";")[0], remedy)
